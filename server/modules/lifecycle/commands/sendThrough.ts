import type { Place } from '../../../../domain/entities/place.ts';
import { hasReached, needsDriver } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { logEvent } from '../events/events.ts';
import { pendingDepotLegs } from '../goods/depotLeg.ts';
import { jobsOf, mainJob } from '../goods/jobs.ts';
import { releaseJobs } from '../goods/writeJobs.ts';
import { catchUp } from '../moves/catchUp.ts';
import { changeOrder, lockOrder } from '../orders/orderRows.ts';
import { changing } from '../runs/change.ts';
import { resetOrder } from './resetOrders.ts';
import { refuseStranger } from './scanIn.ts';

/** Whoever collects the order takes it to the warehouse, and not to the customer. */
export async function sendThrough(work: Work, warehouse: Place, orderId: number): Promise<OrderRow> {
  const before = await lockOrder(work, orderId);
  refuseStranger(warehouse, before);
  const jobs = await jobsOf(work, orderId);
  const isTooLate = hasReached(before.status, 'delivery_started') || before.status === 'on_hold';
  if (isTooLate || mainJob(jobs, 'pickup').place_id === warehouse.id) throw conflict('cannot_send_through');

  return changing(work, async (change) => {
    await releaseJobs(change, pendingDepotLegs(before, jobs), 'cancelled');
    const order = await changeOrder(change, orderId, { via_place_id: warehouse.id });
    await logEvent(change, orderId, { event_type: 'sent_through', details: { place_name: warehouse.name } });
    if (order.status === 'queued') return resetOrder(change, order, 'auto');
    if (!needsDriver(order.status)) return order;

    await releaseJobs(change, [mainJob(jobs, 'delivery')], 'pending');
    const runIds = await catchUp(change, [
      { order, to: order.status, driverId: order.user_id, at: work.now },
    ]);
    return changeOrder(change, orderId, { run_id: runIds.get(orderId) ?? null, eta_at: null });
  });
}
