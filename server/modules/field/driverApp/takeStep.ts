import type { StatedReason } from '../../../../domain/orders/events.ts';
import { allowedMoves, hasReached, type OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { keepBack } from '../../lifecycle/commands/keepBack.ts';
import type { PhoneReport } from '../../lifecycle/events/events.ts';
import { carrierOf, driverHolder, parcelsToDeliver } from '../../lifecycle/goods/custody.ts';
import { pendingJobs } from '../../lifecycle/goods/jobs.ts';
import { moveOrder } from '../../lifecycle/moves/moveOrders.ts';
import { makeNext } from '../../lifecycle/runs/followDriver.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { demandProofs } from '../proofs/constraints.ts';
import { checkGeofence, type StepAtStop } from './geofence.ts';

export interface DriverStep extends StepAtStop {
  report: PhoneReport;
  /** Why an attempt failed, or a part was not delivered. */
  details: StatedReason;
  undeliveredIds: number[];
  /** It was taken with no signal, before or after the office moved the order. */
  isLate?: boolean;
}

/** A driver takes their own steps and fails an attempt. Holding, resetting and cancelling are the office's. */
async function movesOpenToDriver(work: Work, order: OrderRow): Promise<OrderStatus[]> {
  const isHeldByOffice = order.status === 'on_hold' && (await carrierOf(work, order.id)) !== order.user_id;
  if (isHeldByOffice) return [];
  return allowedMoves(order).filter(
    (to) => hasReached(to, 'order_arrived') || (to === 'on_hold' && order.status === 'delivery_arrived'),
  );
}

async function refuseUndeliverable(work: Work, { order, to, undeliveredIds }: DriverStep): Promise<void> {
  const parcels = await parcelsToDeliver(work, order.id);
  const own = parcels.filter(({ id }) => undeliveredIds.includes(id));
  if (to !== 'delivery_done' || own.length < new Set(undeliveredIds).size)
    throw invalid({ undelivered_parcel_ids: 'no_such_record' });
  if (own.length === parcels.length) throw invalid({ undelivered_parcel_ids: 'nothing_delivered' });
}

/** Every check comes before any change, so that a caller can catch a refusal and go on in the same transaction. */
export async function takeStep(work: Work, driverId: number, step: DriverStep): Promise<OrderRow> {
  const { order, jobs, to, report, undeliveredIds } = step;
  if (order.status === to) return order;
  const allowed = await movesOpenToDriver(work, order);
  if (!allowed.includes(to))
    throw conflict('illegal_move', { from: order.status, to, allowed: allowed.join(', ') || '–' });
  if (undeliveredIds.length > 0) await refuseUndeliverable(work, step);
  const finishing = to === 'delivery_done' ? 'delivery' : to === 'pickup_done' && 'pickup';
  const [job] = finishing ? pendingJobs(jobs, finishing) : [];
  if (job) await demandProofs(work, order, job, undeliveredIds);

  const details = { ...step.details, ...(await checkGeofence(work, driverId, step)) };
  await makeNext(work, order, to);
  const moved = await moveOrder(work, order, to, { report, details, isLate: step.isLate });
  return undeliveredIds.length > 0
    ? keepBack(work, moved, driverHolder(driverId), undeliveredIds, { ...report, details: step.details })
    : moved;
}
