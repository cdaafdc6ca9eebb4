import { sum } from '../../../../domain/collections/lists.ts';
import type { DraftMove, DraftRoute, RouteOutline } from '../../../../domain/dispatch/drafts.ts';
import { isUsed, keepingOnly, orderIdsOn } from '../../../../domain/dispatch/outlines.ts';
import { asDriver } from './crew.ts';
import type { PlanModel } from './PlanModel.ts';
import { placeOrders } from './placeOrders.ts';
import { draftRoute } from './timeRoute.ts';

export const nextNumber = (routes: readonly RouteOutline[]): number =>
  1 + Math.max(0, ...routes.map(({ number }) => number));

/** One more van, or each shift of the rota that has no route yet. */
function newRoutes(model: PlanModel, day: string, routes: readonly RouteOutline[]): RouteOutline[] {
  const first = nextNumber(routes);
  if (!model.facts.terms.plan_for_rota) return [{ number: first, visits: [] }];
  return model
    .spareCrew(day, routes)
    .map(({ shift_id }, index) => ({ number: first + index, visits: [], shift_id }));
}

export function without(routes: readonly RouteOutline[], ids: readonly number[]): RouteOutline[] {
  const moving = new Set(ids);
  return routes.map((route) => keepingOnly(route, (id) => !moving.has(id)));
}

type Travelled = Pick<DraftRoute, 'distance' | 'driving_seconds'>;

/** What the whole plan gains or loses with these orders on each route, and on a new one. */
export async function draftMoves(
  model: PlanModel,
  routes: readonly RouteOutline[],
  ids: readonly [number, ...number[]],
  signal?: AbortSignal,
): Promise<DraftMove[]> {
  const timed = (route: RouteOutline): Travelled =>
    isUsed(route) ? draftRoute(model, route) : { distance: 0, driving_seconds: 0 };
  const day = model.dayOf(model.order(ids[0]));
  const targets = without([...routes, ...newRoutes(model, day, routes)], ids);
  const [now, emptied] = [routes.map(timed), targets.map(timed)];

  const moves: DraftMove[] = [];
  for (const [route, target] of targets.entries()) {
    const filled = await placeOrders(model, target, ids, signal);
    const after = draftRoute(model, filled);
    const added = (name: keyof Travelled): number =>
      sum(emptied.with(route, after).map((each) => each[name])) - sum(now.map((each) => each[name]));
    const member = model.crewOf(target);
    moves.push({
      route,
      number: target.number,
      ...(member && asDriver(member)),
      order_ids: orderIdsOn(filled),
      added_metres: added('distance'),
      added_seconds: added('driving_seconds'),
      faults: after.faults,
    });
  }
  return moves;
}
