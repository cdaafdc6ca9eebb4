import { hasEnded, needsDriver } from '../../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { tellingOthersToStop } from '../drivers/tellToStop.ts';
import { logEvent, type PhoneReport } from '../events/events.ts';
import { carrierOf, handCarriedParcels, siteHolder } from '../goods/custody.ts';
import { pendingDepotLegs } from '../goods/depotLeg.ts';
import { jobsOf, mainJob, pendingHandovers, pendingJobs } from '../goods/jobs.ts';
import { noteLeftAtDepot } from '../goods/leftAtDepot.ts';
import { sendGoodsBack } from '../goods/sendGoodsBack.ts';
import { finishJobs, releaseJobs } from '../goods/writeJobs.ts';
import { catchUp } from '../moves/catchUp.ts';
import { moveOrder } from '../moves/moveOrders.ts';
import { changeOrder } from '../orders/orderRows.ts';
import type { Change } from '../runs/change.ts';
import { changing } from '../runs/change.ts';
import { giveJobs } from '../runs/giveJobs.ts';
import { scanIn } from './scanIn.ts';

async function takeBack(
  change: Change,
  order: OrderRow,
  jobs: Job[],
  leg: Job,
  report: PhoneReport,
): Promise<OrderRow> {
  await finishJobs(change, [leg], leg.user_id, report.occurred_at ?? change.now);
  await handCarriedParcels(change, order.id, siteHolder(leg.place_id));

  const isHeld = order.status === 'on_hold';
  if (isHeld) await releaseJobs(change, [mainJob(jobs, 'pickup'), mainJob(jobs, 'delivery')], 'pending');
  const returned = await changeOrder(change, order.id, {
    live: !hasEnded(order.status),
    ...(isHeld && {
      user_id: null,
      run_id: null,
      status_before_hold: 'open',
      eta_at: null,
      pickup_eta_at: null,
    }),
  });
  await logEvent(change, order.id, { ...report, event_type: 'returned', job_id: leg.id });
  if (hasEnded(order.status)) await noteLeftAtDepot(change, order.id, jobs);
  return returned;
}

/** The return leg is done. An order on hold stays so, with no driver, until the office decides what comes next. */
export async function returnGoods(work: Work, order: OrderRow, report: PhoneReport = {}): Promise<OrderRow> {
  const jobs = await jobsOf(work, order.id);
  const [leg] = pendingJobs(jobs, 'return');
  if (!leg) throw conflict('nothing_to_return');
  const carrier = await carrierOf(work, order.id);
  if (carrier && pendingHandovers(jobs).length > 0) return returnUnasked(work, order, carrier, report);
  if (hasEnded(order.status) || !pendingDepotLegs(order, jobs).includes(leg))
    return changing(work, (change) => takeBack(change, order, jobs, leg, report));

  const warehouse = work.db.selectFrom('places').selectAll().where('id', '=', leg.place_id);
  return scanIn(work, await warehouse.executeTakeFirstOrThrow(), order, report);
}

/** Makes the return the driver's: the one that they name, the one that there is, or a new one. */
async function claimReturn(
  change: Change,
  order: OrderRow,
  driverId: number,
  jobId?: number | null,
): Promise<void> {
  const jobs = await jobsOf(change, order.id);
  const pending = pendingJobs(jobs, 'return');
  // A driver knows nothing of a warehouse that another was sent to.
  const unknown = pendingDepotLegs(order, jobs).filter(
    ({ user_id }) => change.actor?.role === 'driver' && user_id !== driverId,
  );
  const leg =
    jobs.find(({ id, kind, status }) => id === jobId && kind === 'return' && status !== 'done') ??
    pending.find((each) => !unknown.includes(each));
  const others = pending.filter((each) => each !== leg);
  await releaseJobs(change, [...pendingHandovers(jobs), ...others], 'cancelled');
  if (!leg) return sendGoodsBack(change, [order]);
  if (leg.status === 'pending' && leg.user_id === driverId) return;
  await releaseJobs(change, [leg], 'pending');
  await giveJobs(change, [{ order, driverId, jobs: [{ ...leg, user_id: null }] }]);
}

/**
 * The driver who held the goods has handed them back, though their route had no such stop. Their own order goes on
 * hold. A driver who was to deliver it in their place collects it at the pickup, and one who was only to take it back is told to stop.
 */
export function returnUnasked(
  work: Work,
  order: OrderRow,
  driverId: number,
  report: PhoneReport = {},
): Promise<OrderRow> {
  return changing(work, (change) =>
    tellingOthersToStop(change, order, driverId, async () => {
      const wasToStartOver = mainJob(await jobsOf(change, order.id), 'pickup').status === 'pending';
      const isLive = needsDriver(order.status);
      await claimReturn(change, order, driverId, report.job_id);
      const isAtDepot = pendingDepotLegs(order, await jobsOf(change, order.id)).length > 0;
      const isToHold = isLive && order.user_id === driverId && !isAtDepot;
      const held = isToHold ? await moveOrder(change, order, 'on_hold', { details: { late: true } }) : order;
      const returned = await returnGoods(change, held, report);
      if (!needsDriver(returned.status)) return returned;
      if (!wasToStartOver)
        return moveOrder(change, returned, 'assigned', { forced: true, details: { late: true } });
      // The next driver's leg to a warehouse was called off with the other returns.
      if (returned.via_place_id)
        await catchUp(change, [
          { order: returned, to: returned.status, driverId: returned.user_id, at: change.now },
        ]);
      return returned;
    }),
  );
}
