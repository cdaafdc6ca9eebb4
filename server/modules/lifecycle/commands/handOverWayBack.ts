import type { Obstacle } from '../../../../domain/dispatch/reasons.ts';
import { needsDriver } from '../../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import type { PhoneReport } from '../events/events.ts';
import { logEvent } from '../events/events.ts';
import { addHandoverLeg } from '../goods/arrangeHandover.ts';
import { driverHolder, handCarriedParcels } from '../goods/custody.ts';
import { pendingWaysBack } from '../goods/depotLeg.ts';
import { jobsOf, mainJob, pendingHandovers, pendingJobs } from '../goods/jobs.ts';
import { sendGoodsBack } from '../goods/sendGoodsBack.ts';
import { finishJobs, releaseJobs } from '../goods/writeJobs.ts';
import { changeOrder } from '../orders/orderRows.ts';
import { changing } from '../runs/change.ts';
import { giveJobs } from '../runs/giveJobs.ts';

// Goods that are not on their way to the customer change drivers with no change of status: the order is on hold, has
// ended or waits. The next driver fetches them, and makes the return.

/** The leg on which this driver is to fetch such goods. */
export const wayBackLegOf = (order: OrderRow, jobs: readonly Job[], driverId: number): Job | undefined =>
  needsDriver(order.status) || pendingJobs(jobs, 'return').length === 0
    ? undefined
    : pendingHandovers(jobs).find(({ user_id }) => user_id === driverId);

/** It was put on hold on its way, so it goes with its goods. One that had started over has a driver of its own, or none. */
const isHeldOnItsWay = (order: OrderRow, jobs: readonly Job[]): boolean =>
  order.status === 'on_hold' && mainJob(jobs, 'pickup').status !== 'pending';

/** The taker may be the carrier, who then makes the return themselves after all. */
export function handOverWayBack(
  work: Work,
  order: OrderRow,
  carrier: number,
  takerId: number,
  rulesPassed: Obstacle[] = [],
): Promise<OrderRow> {
  return changing(work, async (change) => {
    const before = await jobsOf(change, order.id);
    const isHeld = isHeldOnItsWay(order, before);
    await releaseJobs(change, pendingHandovers(before), 'cancelled');
    if (isHeld) await releaseJobs(change, pendingJobs(before, 'delivery'), 'pending');
    await sendGoodsBack(change, [order]);
    const legs =
      takerId === carrier ? [] : [await addHandoverLeg(change, order, carrier, takerId, rulesPassed)];
    const jobs = [...legs, ...pendingJobs(await jobsOf(change, order.id), 'return')];
    const run_id = (await giveJobs(change, [{ order, jobs, driverId: takerId }])).get(order.id);
    const status_before_hold = takerId === carrier ? 'pickup_done' : 'assigned';
    return changeOrder(change, order.id, isHeld ? { user_id: takerId, run_id, status_before_hold } : {});
  });
}

export function collectWayBack(
  work: Work,
  order: OrderRow,
  leg: Job,
  driverId: number,
  report: PhoneReport,
): Promise<OrderRow> {
  return changing(work, async (change) => {
    await finishJobs(change, [leg], driverId, report.occurred_at ?? change.now);
    await handCarriedParcels(change, order.id, driverHolder(driverId));
    await logEvent(change, order.id, { ...report, event_type: 'handover_collected', job_id: leg.id });
    const isHeld = isHeldOnItsWay(order, await jobsOf(change, order.id));
    return changeOrder(change, order.id, isHeld ? { status_before_hold: 'pickup_done' } : {});
  });
}

/** An order that started over waits for its goods at the pickup. Now its next driver is to fetch them from their carrier. */
export function callOffWayBack(work: Work, order: OrderRow): Promise<void> {
  return changing(work, async (change) => {
    const jobs = await jobsOf(change, order.id);
    const waysBack = pendingWaysBack(order, jobs);
    if (waysBack.length > 0)
      await releaseJobs(change, [...waysBack, ...pendingJobs(jobs, 'pickup')], 'cancelled');
  });
}
