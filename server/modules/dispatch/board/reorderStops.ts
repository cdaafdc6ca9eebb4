import { type Reordering, sequenceFault } from '../../../../domain/dispatch/board.ts';
import type { RouteStop } from '../../../../domain/dispatch/runs.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { hasArrived } from '../../../planning/routeTiming.ts';
import { lockDriver } from '../../lifecycle/drivers/driverState.ts';
import { retimeRoute } from '../../lifecycle/runs/retimeRoute.ts';
import { saveChosenSequence } from '../../lifecycle/runs/sequenceStops.ts';
import { routeOf } from '../../lifecycle/runs/stops.ts';
import { inScope } from '../../platform/records/scope.ts';
import { conflict, invalid, type Refusal } from '../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { refuseUnseenDriver } from './planAssignment.ts';
import { boardRoutes } from './readBoard.ts';

/** Names whoever reordered the stops or, if stops came or went, last moved one of those orders. */
async function whoChanged(
  { db, actor }: Reading,
  route: readonly RouteStop[],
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
    .where('id', 'in', db.selectFrom('jobs').select('order_id').where(isAnyOf('id', cameOrWent)));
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

/** The whole route in its new order. Stops that the reader may not see keep their places. */
export async function reordered(
  reading: Reading,
  route: readonly RouteStop[],
  { driver_id, job_ids, seen_job_ids }: Reordering,
): Promise<RouteStop[]> {
  const [visible] = await boardRoutes(reading, [driver_id]);
  const current = visible?.stops.map(({ job_id }) => job_id) ?? [];
  if (current.join() !== seen_job_ids.join()) throw await whoChanged(reading, route, current, seen_job_ids);
  if (job_ids.toSorted().join() !== current.toSorted().join()) throw invalid({ job_ids: 'not_the_route' });

  const moved = job_ids.flatMap((id) => route.find(({ job_id }) => job_id === id) ?? []);
  const after = route.map((stop) => moved[current.indexOf(stop.job_id)] ?? stop);
  const fault = sequenceFault(route, after);
  if (fault) throw conflict(`board_${fault}`);
  if (route[0] && hasArrived(route[0]) && after[0] !== route[0]) throw conflict('board_at_stop');
  return after;
}

export async function reorderStops(work: Work, reordering: Reordering): Promise<void> {
  const driverId = reordering.driver_id;
  await refuseUnseenDriver(work, driverId);
  await lockDriver(work, driverId);
  await saveChosenSequence(work, await reordered(work, await routeOf(work, driverId), reordering));
  await retimeRoute(work, driverId);
}
