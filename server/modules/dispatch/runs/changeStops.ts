import { sequenceFault } from '../../../../domain/dispatch/board.ts';
import type { RouteStop } from '../../../../domain/dispatch/runs.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import { speedOf } from '../../../../domain/geo/travel.ts';
import { canMove, hasEnded, isWaiting } from '../../../../domain/orders/lifecycle.ts';
import { later } from '../../../../domain/time/instants.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { cheapestInsertion, improveSequence } from '../../../planning/cheapestInsertion.ts';
import { hasArrived, type Start } from '../../../planning/routeTiming.ts';
import { resetOrder } from '../../lifecycle/commands/resetOrder.ts';
import { logEvent } from '../../lifecycle/events/events.ts';
import { carrierOf } from '../../lifecycle/goods/custody.ts';
import { jobsOf, mainJob, pendingJobs, releaseJobs } from '../../lifecycle/goods/jobs.ts';
import { ensurePickup, onwardJob } from '../../lifecycle/moves/followMove.ts';
import { moveOrder } from '../../lifecycle/moves/moveOrder.ts';
import { lockOrder, saveOrder } from '../../lifecycle/orders/orderRows.ts';
import { lockOpenRun } from '../../lifecycle/runs/lockRun.ts';
import { startOf } from '../../lifecycle/runs/retimeRoute.ts';
import { saveChosenSequence, saveSequence } from '../../lifecycle/runs/sequenceStops.ts';
import { settleRun, settleRunsOf } from '../../lifecycle/runs/settleRun.ts';
import { appendStop, closeStops, stopsOfRun } from '../../lifecycle/runs/stops.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../platform/work/work.ts';

export async function openStopsOf(reading: Reading, runId: number): Promise<RouteStop[]> {
  return (await stopsOfRun(reading, runId)).filter(({ done_at }) => !done_at);
}

export async function startOfRun(
  reading: Reading,
  { user_id, starts_at }: Pick<Run, 'user_id' | 'starts_at'>,
): Promise<Start> {
  if (user_id) return startOf(reading, user_id);
  return {
    location: null,
    at: later(reading.now, starts_at ?? reading.now),
    speed: speedOf({ transport_type: 'van', speed: null }),
  };
}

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

/** Puts the order's stops in their cheapest places, taking it from any other run. Goods on another vehicle are fetched from it. */
export async function putOnRun(
  work: Work,
  run: Run,
  given: OrderRow,
  driverName?: string,
): Promise<OrderRow> {
  await refuseMisfit(work, run, given);
  const driverId = run.user_id;
  const order = driverId ? given : await resetOrder(work, given, 'queued');
  if (driverId) await ensurePickup(work, order, driverId);
  const jobs = await jobsOf(work, order.id);
  const visits = [...pendingJobs(jobs, 'pickup'), await onwardJob(work, order, jobs)];
  await closeStops(
    work,
    visits.map(({ id }) => id),
    'removed',
    work.now,
  );
  for (const job of visits) await appendStop(work, run.id, job);
  // Its status still tells of the run that it comes from.
  const stops = await openStopsOf(work, run.id);
  const added = stops
    .filter((stop) => stop.order_id === order.id)
    .map((stop): RouteStop => ({ ...stop, order_status: 'assigned' }));
  const others = stops.filter((stop) => stop.order_id !== order.id);
  await saveSequence(work, cheapestInsertion(await startOfRun(work, run), others, added).stops);
  await logEvent(work, order.id, { event_type: 'added_to_run', details: { run_id: run.id } });
  if (driverId)
    return moveOrder(work, order, 'assigned', {
      driverId,
      forced: !canMove(order, 'assigned'),
      details: { driver_name: driverName },
    });
  const planned = await saveOrder(work, order.id, { run_id: run.id });
  await settleRunsOf(work, order.id);
  return planned;
}

/** Scanning a parcel twice changes nothing, and a scan never takes one from another run or driver. */
export async function addToRun(work: Work, runId: number, order: OrderRow): Promise<OrderRow> {
  const run = await lockOpenRun(work, runId);
  if (order.run_id === runId) return order;
  if (hasEnded(order.status)) throw conflict('order_ended');
  if (order.run_id) throw conflict('on_another_run', { number: order.number, run: order.run_id });
  if (!isWaiting(order.status)) throw conflict('not_a_pre_order');
  return putOnRun(work, run, order);
}

/** The order waits as a pre-order again. If it was on board, the driver takes it back first. */
export async function removeFromRun(work: Work, runId: number, orderId: number): Promise<OrderRow> {
  const order = await lockOrder(work, orderId);
  const run = await lockOpenRun(work, runId);
  if (hasEnded(order.status)) throw conflict('order_ended');
  if (order.run_id !== runId) throw conflict('not_on_run');
  await logEvent(work, orderId, { event_type: 'removed_from_run', details: { run_id: runId } });
  if (order.status !== 'queued') {
    const to = run.kind === 'planned' ? 'queued' : 'open';
    return moveOrder(work, order, to, {
      forced: !canMove(order, to) || Boolean(await carrierOf(work, orderId)),
    });
  }
  await releaseJobs(
    work,
    pendingJobs(await jobsOf(work, orderId), 'pickup', 'delivery', 'return'),
    'pending',
  );
  const removed = await saveOrder(work, orderId, { run_id: null });
  await settleRun(work, runId);
  return removed;
}

/** Gives the open stops the order of `stopIds`, or without them a better one. Done stops never move. */
export async function resequenceRun(work: Work, runId: number, stopIds?: number[] | null): Promise<void> {
  const run = await lockOpenRun(work, runId);
  const stops = await openStopsOf(work, runId);
  const after = stopIds
    ? [...new Set(stopIds)].flatMap((id) => stops.find((stop) => stop.id === id) ?? [])
    : improveSequence(await startOfRun(work, run), stops);
  if (after.length !== stops.length || (stopIds && stopIds.length !== stops.length))
    throw invalid({ stop_ids: 'not_the_route' });
  const fault = sequenceFault(stops, after);
  if (fault) throw conflict(`board_${fault}`);
  if (stops[0] && hasArrived(stops[0]) && after[0]?.id !== stops[0].id) throw conflict('board_at_stop');
  await saveChosenSequence(work, after);
  await settleRun(work, runId);
}
