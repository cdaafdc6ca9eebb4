import { range } from '../../../../domain/collections/lists.ts';
import type { DraftMove, RouteOutline } from '../../../../domain/dispatch/planning.ts';
import type { Route } from '../../../planning/routes/plan.ts';
import { paced } from '../../platform/work/stoppable.ts';
import type { Reading } from '../../platform/work/work.ts';
import { type DraftInput, loadPlanInputs, stillWaiting } from './draftPlan.ts';
import type { WarehousePlanner } from './WarehousePlanner.ts';

const lateness = ({ steps }: Route): number => steps.reduce((sum, { late }) => sum + late, 0);

async function cheapestPlace(
  planner: WarehousePlanner,
  { order_ids: ids, shift_id }: RouteOutline,
  orderId: number,
  signal?: AbortSignal,
): Promise<Route> {
  const time = planner.timer({ order_ids: [...ids, orderId], shift_id });
  let best = time([orderId, ...ids]);
  for await (const at of paced(range(1, ids.length), signal)) {
    const route = time(ids.toSpliced(at, 0, orderId));
    if ((lateness(route) - lateness(best) || route.cost - best.cost) < 0) best = route;
  }
  return best;
}

/** One more van, or each shift of the rota that has no route yet. */
function newRoutes(planner: WarehousePlanner, routes: RouteOutline[]): RouteOutline[] {
  if (!planner.rota) return [{ order_ids: [] }];
  return planner.shiftsBeside(routes).map(({ shift_id }) => ({ order_ids: [], shift_id }));
}

/** What the whole plan gains or loses with the order on each route, and on a new one. */
export async function draftMoves(
  reading: Reading,
  id: number,
  input: DraftInput & { order_id: number },
): Promise<DraftMove[]> {
  const { planner } = await loadPlanInputs(reading, id, input);
  const { order_id } = input;
  if (!planner.has(order_id)) return [];
  const drafted = stillWaiting(planner, input.routes);
  const timed = (route: RouteOutline): Pick<Route, 'distance' | 'driving'> =>
    route.order_ids.length > 0 ? planner.timer(route)(route.order_ids) : { distance: 0, driving: 0 };
  const without = (route: RouteOutline): RouteOutline => ({
    ...route,
    order_ids: route.order_ids.filter((each) => each !== order_id),
  });
  const home = drafted.find(({ order_ids }) => order_ids.includes(order_id)) ?? { order_ids: [] };
  const [homeBefore, homeAfter] = [timed(home), timed(without(home))];

  const outlines = [...drafted, ...newRoutes(planner, drafted)].map(without);
  const moves: DraftMove[] = [];
  for await (const [route, outline] of paced(outlines.entries(), reading.signal)) {
    const [before, after] = [timed(outline), await cheapestPlace(planner, outline, order_id, reading.signal)];
    const added = (name: 'distance' | 'driving'): number =>
      after[name] - before[name] + homeAfter[name] - homeBefore[name];
    moves.push({
      route,
      ...planner.driverOf(outline),
      order_ids: after.visits.map(({ order }) => order),
      added_metres: added('distance'),
      added_seconds: added('driving'),
      faults: [...new Set(after.violations.map(({ rule }) => rule))],
    });
  }
  return moves;
}
