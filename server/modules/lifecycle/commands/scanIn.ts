import { sql } from 'kysely';
import type { Place } from '../../../../domain/entities/place.ts';
import {
  canMove,
  hasEnded,
  hasReached,
  isToCollect,
  needsDriver,
} from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { inScope } from '../../platform/records/scope.ts';
import { conflict, notFound } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { logEvent, type Report } from '../events/events.ts';
import { carrierOf, handParcelsTo, siteHolder } from '../goods/custody.ts';
import { dropDepotLeg, jobAt } from '../goods/depotLeg.ts';
import { finishJobs, jobsOf, mainJob, pendingJobs, releaseJobs } from '../goods/jobs.ts';
import { followMove } from '../moves/followMove.ts';
import { moveOrder } from '../moves/moveOrder.ts';
import { lockOrder, saveOrder } from '../orders/orderRows.ts';
import { settleRunsOf } from '../runs/settleRun.ts';
import { resetOrder } from './resetOrder.ts';

/** By a parcel's barcode or the order's number. A merchant may use a barcode again, so a live order comes first. */
export async function lockScanned(work: Work, code: string): Promise<OrderRow> {
  const found = await work.db
    .selectFrom('orders')
    .select(['id', 'live'])
    .where(
      sql<boolean>`id in (select order_id from parcels where barcode in (${code}, ${code.toUpperCase()})
        union select id from orders where number = ${code.toUpperCase()})`,
    )
    .where(inScope(work.actor, 'orders'))
    .orderBy('live', 'desc')
    .limit(2)
    .execute();
  if (!found[0]) throw notFound('unknown_barcode');
  if (found[1]?.live) throw conflict('ambiguous_barcode');
  return lockOrder(work, found[0].id);
}

function refuseStranger(warehouse: Place, order: OrderRow): void {
  if (hasEnded(order.status)) throw conflict('order_ended');
  const isWelcome = warehouse.shared
    ? order.city_id === warehouse.city_id
    : order.company_id === warehouse.company_id;
  if (!isWelcome) throw conflict('warehouse_not_shared');
}

/** The order becomes a pre-order here. Its first pickup stays as history, and the warehouse is its pickup from now on. */
export async function scanIn(
  work: Work,
  warehouse: Place,
  order: OrderRow,
  report: Report = {},
): Promise<OrderRow> {
  refuseStranger(warehouse, order);
  const jobs = await jobsOf(work, order.id);
  const pickup = mainJob(jobs, 'pickup');
  const carrier = await carrierOf(work, order.id);
  // A parcel that has not left keeps its place on its route.
  const hasStayed = order.status === 'queued' || (isToCollect(order.status) && !carrier);
  if (hasStayed && pickup.place_id === warehouse.id) return order;
  await finishJobs(work, pendingJobs(jobs, 'return'), carrier, report.occurred_at ?? work.now);
  await releaseJobs(work, pendingJobs(jobs, 'pickup'), 'cancelled');
  await work.db.updateTable('jobs').set({ main: false }).where('id', '=', pickup.id).execute();
  const { service_seconds } = pickup;
  await work.db
    .insertInto('jobs')
    .values({ ...jobAt(warehouse), order_id: order.id, kind: 'pickup', main: true, service_seconds })
    .execute();
  await handParcelsTo(work, order.id, siteHolder(warehouse.id));
  await logEvent(work, order.id, {
    ...report,
    event_type: 'scanned_in',
    details: { place_name: warehouse.name },
  });
  const changes = { via_place_id: null, assign_policy: 'queued', marketplace: false } as const;
  return moveOrder(work, order, 'queued', { forced: !canMove(order, 'queued'), changes });
}

/** Whoever collects the order takes it to the warehouse, and not to the customer. */
export async function sendThrough(work: Work, warehouse: Place, orderId: number): Promise<OrderRow> {
  const before = await lockOrder(work, orderId);
  refuseStranger(warehouse, before);
  const jobs = await jobsOf(work, orderId);
  const isTooLate = hasReached(before.status, 'delivery_started') || before.status === 'on_hold';
  if (isTooLate || mainJob(jobs, 'pickup').place_id === warehouse.id) throw conflict('cannot_send_through');
  await dropDepotLeg(work, before);
  const order = await saveOrder(work, orderId, { via_place_id: warehouse.id });
  await logEvent(work, orderId, { event_type: 'sent_through', details: { place_name: warehouse.name } });
  if (order.status === 'queued') return resetOrder(work, order, 'auto');
  if (!needsDriver(order.status)) return order;
  await releaseJobs(work, [mainJob(jobs, 'delivery')], 'pending');
  const run_id = await followMove(work, order, { to: order.status, driverId: order.user_id, at: work.now });
  await settleRunsOf(work, orderId);
  return saveOrder(work, orderId, { run_id });
}
