import { idsOf } from '../../../../domain/collections/lists.ts';
import type { RouteStop } from '../../../../domain/dispatch/runs.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import { collectAt } from '../../../../domain/orders/collection.ts';
import { canMove, hasEnded, isToCollect, isWaiting } from '../../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { earlier } from '../../../../domain/time/instants.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { FOR_A_ROUND } from '../../../planning/aims.ts';
import { cheapestInsertion } from '../../../planning/cheapestInsertion.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { startOfRun } from '../drivers/whereabouts.ts';
import { logEvent } from '../events/events.ts';
import { carrierOf } from '../goods/custody.ts';
import { onwardJob } from '../goods/depotLeg.ts';
import { jobsOf, mainJob, pendingJobs } from '../goods/jobs.ts';
import { releaseJobs } from '../goods/writeJobs.ts';
import { ensurePickup } from '../moves/catchUp.ts';
import { moveOrder } from '../moves/moveOrders.ts';
import { changeOrder, lockOrder } from '../orders/orderRows.ts';
import type { Change } from '../runs/change.ts';
import { changing } from '../runs/change.ts';
import { asNewStop } from '../runs/giveJobs.ts';
import { lockOpenRun } from '../runs/lockRun.ts';
import { runDay, tellTimes } from '../runs/release.ts';
import { openStopsOf, stopsOfRun } from '../runs/stops.ts';
import { appendStops, closeStops, saveSequence } from '../runs/writeStops.ts';
import { resetOrder } from './resetOrders.ts';
import { resumePolicies } from './resumePolicies.ts';

async function refuseMisfit(work: Work, run: Run, order: OrderRow): Promise<void> {
  if (hasEnded(order.status)) throw conflict('order_ended');
  if (!order.located) throw conflict('not_located');
  if (order.city_id !== run.city_id) throw conflict('run_elsewhere');
  if (run.destination_policy === 'multi') return;
  const drop = mainJob(await jobsOf(work, order.id), 'delivery');
  const doorOf = (visit: Pick<RouteStop, 'address_line_1' | 'postal_code'>): string =>
    `${visit.address_line_1} ${visit.postal_code}`.toLowerCase();
  const drops = (await stopsOfRun(work, run.id)).filter(({ kind }) => kind === 'delivery');
  if (drops.some((stop) => doorOf(stop) !== doorOf(drop))) throw conflict('run_single_destination');
}

/** The pickups that the order needs on this run. Its driver may hold the goods already. */
async function pickupsFor(change: Change, { user_id }: Run, order: OrderRow): Promise<Job[]> {
  const jobs = await jobsOf(change, order.id);
  if (!user_id) return [mainJob(jobs, 'pickup')];
  if ((await carrierOf(change, order.id)) === user_id) return [];
  return pendingJobs(await ensurePickup(change, order, jobs, user_id), 'pickup');
}

async function placeOnRun(change: Change, run: Run, order: OrderRow): Promise<void> {
  const pickups = await pickupsFor(change, run, order);
  const visits = [...pickups, await onwardJob(change, order, await jobsOf(change, order.id))];
  await closeStops(change, idsOf(visits), 'removed', change.now);
  await appendStops(
    change,
    visits.map((job) => ({ run_id: run.id, job })),
  );

  const stops = await openStopsOf(change, run.id);
  const added = stops.filter((stop) => stop.order_id === order.id).map(asNewStop);
  const others = stops.filter((stop) => stop.order_id !== order.id);
  await saveSequence(change, cheapestInsertion(await startOfRun(change, run), others, added, FOR_A_ROUND));
}

/** Puts the order's stops in their cheapest places, taking it from any other run. Goods on another vehicle are fetched from it. */
export async function putOnRun(
  work: Work,
  run: Run,
  given: OrderRow,
  driver_name?: string,
): Promise<OrderRow> {
  await refuseMisfit(work, run, given);
  const driverId = run.user_id;
  return changing(work, async (change) => {
    const order = driverId ? given : await resetOrder(change, given, 'queued');
    await placeOnRun(change, run, order);
    await logEvent(change, order.id, { event_type: 'added_to_run', details: { run_id: run.id } });
    if (!driverId) return changeOrder(change, order.id, { run_id: run.id });
    const assigned = await moveOrder(change, order, 'assigned', {
      driverId,
      forced: !canMove(order, 'assigned'),
      details: { driver_name },
    });
    await tellTimes(change, run.id);
    return assigned;
  });
}

/** A route that is built by hand is for the day of its first order. */
async function withDayOf(work: Work, run: Run, order: OrderRow): Promise<Run> {
  if (run.kind === 'live' || run.stop_count > 0) return run;
  const own = await runDay(work, run.city_id, null, order.day);
  if (own.day === run.day) return run;
  const day = own.released_at ? own : await runDay(work, run.city_id, collectAt(order), order.day);
  await work.db.updateTable('runs').set(day).where('id', '=', run.id).execute();
  return { ...run, ...day };
}

/** Scanning a parcel twice changes nothing, and a scan never takes one from another run or driver. */
export async function addToRun(work: Work, runId: number, order: OrderRow): Promise<OrderRow> {
  const run = await lockOpenRun(work, runId);
  if (order.run_id === runId) return order;
  if (hasEnded(order.status)) throw conflict('order_ended');
  if (order.run_id) throw conflict('on_another_run', { number: order.number, run: order.run_id });
  if (!isWaiting(order.status)) throw conflict('not_a_pre_order');
  return putOnRun(work, await withDayOf(work, run, order), order);
}

async function takeOff(work: Work, run: Run, order: OrderRow): Promise<OrderRow> {
  const isCarried = (await carrierOf(work, order.id)) !== null;
  if (order.status !== 'queued' || isCarried) {
    const to = run.kind === 'planned' ? 'queued' : 'open';
    return moveOrder(work, order, to, { forced: !canMove(order, to) || isCarried });
  }
  const jobs = pendingJobs(await jobsOf(work, order.id), 'pickup', 'delivery', 'return');
  return changing(work, async (change) => {
    await releaseJobs(change, jobs, 'pending');
    return changeOrder(change, order.id, { run_id: null });
  });
}

/** The order waits again. If it was on board, the driver takes it back first. */
export async function removeFromRun(work: Work, runId: number, orderId: number): Promise<OrderRow> {
  const order = await lockOrder(work, orderId);
  const run = await lockOpenRun(work, runId);
  if (hasEnded(order.status)) throw conflict('order_ended');
  if (order.run_id !== runId) throw conflict('not_on_run');
  await logEvent(work, orderId, { event_type: 'removed_from_run', details: { run_id: runId } });
  await takeOff(work, run, order);
  if (run.kind === 'planned') await resumePolicies(work, [orderId]);
  return lockOrder(work, orderId);
}

/** A planned run is loaded in one go. An order that leaves it uncollected is ready then too, and not only as its window opens. */
export async function keepLoadingTime(work: Work, run: Run, order: OrderRow): Promise<OrderRow> {
  if (run.kind !== 'planned' || order.ready_at || !isToCollect(order.status)) return order;
  const ready_at = earlier(run.starts_at ?? run.created_at, order.job_at);
  return changing(work, (change) => changeOrder(change, order.id, { ready_at }));
}
