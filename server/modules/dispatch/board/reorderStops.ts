import { idsOf, nth } from '../../../../domain/collections/lists.ts';
import type { Reordering } from '../../../../domain/dispatch/board.ts';
import type { RouteStop } from '../../../../domain/dispatch/runs.ts';
import { sequenceFault } from '../../../../domain/dispatch/sequenceFault.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { hasArrived, type Start } from '../../../planning/routeTiming.ts';
import { improveSequence, loadByLoad } from '../../../planning/sequencing.ts';
import { lockDriver } from '../../lifecycle/drivers/driverState.ts';
import { startOfRun } from '../../lifecycle/drivers/whereabouts.ts';
import { lockOpenRun, lockOrdersOn, lockRunsOf } from '../../lifecycle/runs/lockRun.ts';
import { saveChosenSequence } from '../../lifecycle/runs/sequenceStops.ts';
import { openStopsOf, routeOf } from '../../lifecycle/runs/stops.ts';
import { inScope } from '../../platform/records/scope.ts';
import { conflict, invalid, type Refusal } from '../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { refuseUndoingReload } from '../runs/runLoad.ts';
import { refuseUnseenDriver } from './planAssignment.ts';
import { boardRoutes } from './readBoard.ts';

/** Which of a stop's ids a request names it by. */
type StopKey = 'id' | 'job_id';

/** The stops that are left of one driver's route, or of one run. */
interface OpenRoute {
  stops: readonly RouteStop[];
  key: StopKey;
  /** Of the stops that the caller may see, in their order. */
  visibleIds: number[];
}

const REFUSAL_OF = { pickup_first: 'board_pickup_first', runs_mixed: 'board_runs_mixed' };
const FIELD_OF = { id: 'stop_ids', job_id: 'job_ids' };

/** Names whoever reordered the stops or, if stops came or went, last moved one of those orders. */
async function whoChanged(
  { db, actor }: Reading,
  route: readonly RouteStop[],
  key: StopKey,
  current: number[],
  seen: number[],
): Promise<Refusal> {
  const cameOrWent = [...current, ...seen].filter((id) => current.includes(id) !== seen.includes(id));
  const runIds = route.map(({ run_id }) => run_id);
  const reorderer = db
    .selectFrom('runs')
    .select('reordered_by as by')
    .where(isAnyOf('id', runIds))
    .where('reordered_by', 'is not', null);
  const orders = db
    .selectFrom('orders')
    .select('id')
    .where(inScope(actor, 'orders'))
    .where('id', 'in', db.selectFrom('stops').select('order_id').where(isAnyOf(key, cameOrWent)));
  const mover = db
    .selectFrom('order_events')
    .select('actor_name as by')
    .where('order_id', 'in', orders)
    .where('order_status', 'is not', null)
    .orderBy('id', 'desc')
    .limit(1);
  const by = (await (cameOrWent.length > 0 ? mover : reorderer).executeTakeFirst())?.by;
  return by ? conflict('board_route_changed', { by }) : conflict('board_route_dispatched');
}

/**
 * The whole route with its visible stops in the order of `ids`. The others keep their places. `seenIds` is the order
 * that the caller saw, so that of two who reorder at once, the second is told who was first.
 */
async function reordered(
  reading: Reading,
  { stops, key, visibleIds }: OpenRoute,
  ids: number[],
  seenIds = visibleIds,
): Promise<RouteStop[]> {
  if (visibleIds.join() !== seenIds.join()) throw await whoChanged(reading, stops, key, visibleIds, seenIds);
  if (ids.toSorted().join() !== visibleIds.toSorted().join())
    throw invalid({ [FIELD_OF[key]]: 'not_the_route' });

  const byId = new Map(stops.map((stop) => [stop[key], stop]));
  const takesPlaceOf = new Map(visibleIds.map((id, place) => [id, byId.get(nth(ids, place))]));
  const after = stops.map((stop) => takesPlaceOf.get(stop[key]) ?? stop);
  const fault = sequenceFault(stops, after);
  if (fault) throw conflict(REFUSAL_OF[fault]);
  if (stops[0] && hasArrived(stops[0]) && after[0] !== stops[0]) throw conflict('board_at_stop');
  await refuseUndoingReload(reading, stops, after);
  return after;
}

/** The one command that gives stops the order that a person chose. Done stops never move. */
async function reorderStops(work: Work, route: OpenRoute, ids: number[], seenIds?: number[]): Promise<void> {
  await saveChosenSequence(work, await reordered(work, route, ids, seenIds));
}

async function driverRoute(
  reading: Reading,
  driverId: number,
  stops: readonly RouteStop[],
): Promise<OpenRoute> {
  const [visible] = await boardRoutes(reading, [driverId]);
  return { stops, key: 'job_id', visibleIds: visible?.stops.map(({ job_id }) => job_id) ?? [] };
}

/** What `reorderDriverStops` would make of `stops`, which are the driver's. */
export async function tryReordering(
  reading: Reading,
  stops: readonly RouteStop[],
  { driver_id, job_ids, seen_job_ids }: Reordering,
): Promise<RouteStop[]> {
  return reordered(reading, await driverRoute(reading, driver_id, stops), job_ids, seen_job_ids);
}

export async function reorderDriverStops(
  work: Work,
  { driver_id, job_ids, seen_job_ids }: Reordering,
): Promise<void> {
  await refuseUnseenDriver(work, driver_id);
  await lockDriver(work, driver_id);
  await lockRunsOf(work, driver_id);
  await reorderStops(
    work,
    await driverRoute(work, driver_id, await routeOf(work, driver_id)),
    job_ids,
    seen_job_ids,
  );
}

/** Without `stopIds`, a better order is searched for. */
export async function reorderRunStops(
  work: Work,
  runId: number,
  stopIds?: number[] | null,
  seenIds?: number[] | null,
): Promise<void> {
  await lockOrdersOn(work, runId);
  const run = await lockOpenRun(work, runId);
  const stops = await openStopsOf(work, runId);
  const improved = (start: Start): RouteStop[] =>
    run.kind === 'planned' ? loadByLoad(start, stops, improveSequence) : improveSequence(start, stops);
  const ids = stopIds ?? idsOf(improved(await startOfRun(work, run)));
  await reorderStops(work, { stops, key: 'id', visibleIds: idsOf(stops) }, ids, seenIds ?? undefined);
}
