import { type Reordering, sequenceFault } from '../../../domain/board.ts';
import type { RouteStop } from '../../../domain/runs.ts';
import { hasArrived } from '../../planning/routeTiming.ts';
import { conflict, invalid } from '../../problems.ts';
import type { Reading, Work } from '../../work.ts';
import { lockDriver } from '../drivers/driverState.ts';
import { retimeRoute } from '../runs/retimeRoute.ts';
import { saveSequence } from '../runs/sequenceStops.ts';
import { routeOf } from '../runs/stops.ts';
import { refuseUnseenDriver } from './planAssignment.ts';
import { boardRoutes } from './readBoard.ts';

/** The whole route in its new order. Stops that the reader may not see keep their places. */
export async function reordered(
  reading: Reading,
  route: readonly RouteStop[],
  { driver_id, job_ids, seen_job_ids }: Reordering,
): Promise<RouteStop[]> {
  const [visible] = await boardRoutes(reading, [driver_id]);
  const current = visible?.stops.map(({ job_id }) => job_id) ?? [];
  if (current.join() !== seen_job_ids.join()) throw conflict('board_route_changed');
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
  await saveSequence(work, await reordered(work, await routeOf(work, driverId), reordering));
  await retimeRoute(work, driverId);
}
