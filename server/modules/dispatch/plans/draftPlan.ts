import { idsOf } from '../../../../domain/collections/lists.ts';
import type { Draft, RouteOutline, Unplanned } from '../../../../domain/dispatch/drafts.ts';
import { isUsed, orderIdsOn } from '../../../../domain/dispatch/outlines.ts';
import type { PlanOrder } from '../../../../domain/dispatch/planning.ts';
import type { PlanOptions } from '../../geo/planner/planRoutes.ts';
import type { Reading } from '../../platform/work/work.ts';
import { nextNumber } from './draftMoves.ts';
import type { OnProgress } from './loadModel.ts';
import type { PlanModel } from './PlanModel.ts';
import { freshSearch, planDay, spareRoutes } from './planDay.ts';
import { draftRoute } from './timeRoute.ts';
import { whatWouldFit } from './whatWouldFit.ts';

export const searchOptions = ({ signal }: Reading, onProgress?: OnProgress): PlanOptions => ({
  signal,
  onProgress: ({ done }) => onProgress?.({ stage: 'search', done }),
});

/** Times the routes. An order that is on none has its reason from `leftOut`, or else is `untried`. */
export function draftOf(
  model: PlanModel,
  routes: readonly RouteOutline[],
  leftOut: readonly Unplanned[] = [],
  untried = 'by_hand',
): Draft {
  const { orders, depot, scope } = model.facts;
  const planned = new Set(routes.flatMap(orderIdsOn));
  const known = new Map(leftOut.map((each) => [each.order_id, each]));
  const why = ({ id, location }: PlanOrder): Unplanned =>
    location
      ? (known.get(id) ?? { order_id: id, reason: untried })
      : { order_id: id, reason: 'not_located', remedy: { kind: 'pin', amount: 0 } };
  return {
    depot: depot?.location ?? null,
    time_zone: scope.time_zone,
    estimated: model.roads.estimated,
    orders: [...orders],
    routes: routes.filter(isUsed).map((route) => draftRoute(model, route)),
    unplanned: orders.filter(({ id }) => !planned.has(id)).map(why),
  };
}

/** Plans each day's orders that are not on the `kept` routes, which come first. No route spans two days. */
export async function draftPlan(
  reading: Reading,
  model: PlanModel,
  kept: readonly RouteOutline[],
  onProgress?: OnProgress,
): Promise<Draft> {
  const routes = kept.filter(isUsed);
  const taken = new Set(routes.flatMap(orderIdsOn));
  const leftOut: Unplanned[] = [];
  for (const day of model.days) {
    const orderIds = idsOf(model.ordersOn(day)).filter((id) => !taken.has(id));
    const ofDay = routes.filter((route) => model.dayOfRoute(route) === day);
    // A night shift may have been given a route on the day before.
    const spare = spareRoutes(model, day, ofDay, orderIds, nextNumber(routes)).filter(
      ({ shift_id }) => !shift_id || routes.every((route) => route.shift_id !== shift_id),
    );
    const search = await freshSearch(reading, model, {
      day,
      orderIds,
      routes: spare,
      balance: model.facts.terms.balance,
    });
    const found = await planDay(model, search, searchOptions(reading, onProgress));
    routes.push(...found.routes.filter(isUsed));
    leftOut.push(...(await whatWouldFit(model, day, found, reading.signal)));
  }
  return draftOf(model, routes, leftOut);
}
