import * as z from 'zod';
import { choice, code, id, instant, line, optional, point } from '../../../domain/entities/fields.ts';
import { statusInput } from '../../../domain/orders/input.ts';
import { allowedMoves, hasReached, type OrderStatus } from '../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../db/tables/orders.ts';
import { conflict, invalid, notFound } from '../../problems.ts';
import { asSystem, type Work } from '../../work.ts';
import { phoneTime } from '../drivers/recordPositions.ts';
import { carrierOf } from '../orders/custody.ts';
import type { Report } from '../orders/events.ts';
import { forceStatus } from '../orders/forceStatus.ts';
import { jobsOf } from '../orders/jobs.ts';
import { moveOrder } from '../orders/moveOrder.ts';
import { lockOrder } from '../orders/orderRows.ts';
import { returnGoods } from '../orders/returnGoods.ts';
import { checkGeofence, type Step } from './geofence.ts';

export const eventInput = z.object({
  origin: optional(line()),
  event_type: choice(['status_change', 'returned']).default('status_change'),
  order_status: statusInput.optional(),
  job_id: optional(id()),
  occurred_at: optional(instant()),
  client_id: optional(code()),
  location: optional(point()),
});
type EventInput = z.output<typeof eventInput>;

function statusIn(event: EventInput): OrderStatus {
  if (!event.order_status) throw invalid({ order_status: 'required' });
  return event.order_status;
}

/** A driver takes their own steps and fails an attempt. Holding, resetting and cancelling are the office's. */
async function movesOpenToDriver(work: Work, order: OrderRow): Promise<OrderStatus[]> {
  const isHeldByOffice = order.status === 'on_hold' && (await carrierOf(work, order.id)) !== order.user_id;
  if (isHeldByOffice) return [];
  return allowedMoves(order).filter(
    (to) => hasReached(to, 'order_arrived') || (to === 'on_hold' && order.status === 'delivery_arrived'),
  );
}

async function takeStep(work: Work, driverId: number, step: Step, report: Report): Promise<OrderRow> {
  const { order, to } = step;
  if (order.status === to) return order;
  const allowed = await movesOpenToDriver(work, order);
  if (!allowed.includes(to))
    throw conflict('illegal_move', { from: order.status, to, allowed: allowed.join(', ') || '–' });
  return moveOrder(work, order, to, { report, details: await checkGeofence(work, driverId, step) });
}

async function wasHeardBefore(
  work: Work,
  order_id: number,
  client_id: string | null | undefined,
): Promise<boolean> {
  if (!client_id) return false;
  const heard = work.db
    .selectFrom('order_events')
    .select('id')
    .where((row) => row.and({ order_id, client_id }));
  return Boolean(await heard.executeTakeFirst());
}

/** A phone resends what it is unsure of, so an event heard before succeeds and changes nothing. */
export async function reportAsDriver(
  work: Work,
  driverId: number,
  orderId: number,
  event: EventInput,
): Promise<OrderRow> {
  const order = await lockOrder(asSystem(work), orderId);
  const jobs = await jobsOf(work, orderId);
  const hasJob = jobs.some((job) => job.user_id === driverId);
  if (order.user_id !== driverId && !hasJob) throw notFound('order_not_found');
  if (event.job_id && !jobs.some((job) => job.id === event.job_id))
    throw invalid({ job_id: 'no_such_record' });
  if (await wasHeardBefore(work, orderId, event.client_id)) return order;

  const report = {
    job_id: event.job_id,
    client_id: event.client_id,
    occurred_at: phoneTime(work, event.occurred_at, 'occurred_at'),
  };
  const isReturn = event.event_type === 'returned';
  const responsible = isReturn ? await carrierOf(work, orderId) : order.user_id;
  if (responsible !== driverId) throw conflict(isReturn ? 'nothing_to_return' : 'not_your_order');
  if (isReturn) return returnGoods(work, order, report);
  return takeStep(
    work,
    driverId,
    { order, jobs, to: statusIn(event), at: report.occurred_at, location: event.location },
    report,
  );
}

export async function reportAsOffice(work: Work, orderId: number, event: EventInput): Promise<OrderRow> {
  if (event.event_type === 'returned') return returnGoods(work, await lockOrder(work, orderId));
  return forceStatus(work, orderId, statusIn(event));
}
