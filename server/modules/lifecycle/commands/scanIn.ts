import type { Place } from '../../../../domain/entities/place.ts';
import { takesOrdersOf } from '../../../../domain/firm/takesOrdersOf.ts';
import { canMove, hasEnded, isToCollect } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { logEvent, type PhoneReport } from '../events/events.ts';
import { carrierOf, handParcelsTo, siteHolder } from '../goods/custody.ts';
import { jobAt, loadingSeconds } from '../goods/depotLeg.ts';
import { jobsOf, mainJob, pendingJobs } from '../goods/jobs.ts';
import { addJob, finishJobs, releaseJobs } from '../goods/writeJobs.ts';
import { moveOrder } from '../moves/moveOrders.ts';
import { changing } from '../runs/change.ts';

export function refuseStranger(warehouse: Place, order: OrderRow): void {
  if (hasEnded(order.status)) throw conflict('order_ended');
  if (!takesOrdersOf(warehouse, { id: order.company_id, city_id: order.city_id }))
    throw conflict('warehouse_not_shared');
}

/** The order becomes a pre-order here. Its first pickup stays as history, and the warehouse is its pickup from now on. */
export async function scanIn(
  work: Work,
  warehouse: Place,
  order: OrderRow,
  report: PhoneReport = {},
): Promise<OrderRow> {
  refuseStranger(warehouse, order);
  const jobs = await jobsOf(work, order.id);
  const pickup = mainJob(jobs, 'pickup');
  const carrier = await carrierOf(work, order.id);
  // A parcel that has not left keeps its place on its route.
  const hasStayed = !carrier && (order.status === 'queued' || isToCollect(order.status));
  if (hasStayed && pickup.place_id === warehouse.id) return order;
  return changing(work, async (change) => {
    await finishJobs(change, pendingJobs(jobs, 'return'), carrier, report.occurred_at ?? work.now);
    await releaseJobs(change, pendingJobs(jobs, 'pickup'), 'cancelled');
    await change.db.updateTable('jobs').set({ main: false }).where('id', '=', pickup.id).execute();
    const service_seconds = await loadingSeconds(change, order, warehouse.id);
    await addJob(change, {
      ...jobAt(warehouse),
      order_id: order.id,
      kind: 'pickup',
      main: true,
      service_seconds,
    });
    await handParcelsTo(change, order.id, siteHolder(warehouse.id));
    await logEvent(change, order.id, {
      ...report,
      event_type: 'scanned_in',
      details: { place_name: warehouse.name },
    });
    const changes = { via_place_id: null, assign_policy: 'queued', marketplace: false } as const;
    return moveOrder(change, order, 'queued', { forced: !canMove(order, 'queued'), changes });
  });
}
