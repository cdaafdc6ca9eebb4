import { groupBy, range } from '../../../../domain/collections/lists.ts';
import type { RouteOutline } from '../../../../domain/dispatch/drafts.ts';
import { isUsed, oneLoad } from '../../../../domain/dispatch/outlines.ts';
import { spotOf } from '../../../../domain/geo/points.ts';
import type { PlanOptions } from '../../geo/planner/planRoutes.ts';
import type { Reading } from '../../platform/work/work.ts';
import { nextNumber } from './draftMoves.ts';
import { doorsOf, patternsFor, whoKnowsTheWay } from './habits.ts';
import type { PlanModel } from './PlanModel.ts';
import { type DayResult, type DaySearch, searchDay } from './searchDay.ts';

const MOST_VANS = 500;

/** The empty routes that a plan may add to `routes`: the earliest fit shifts of the rota, or else vans that are alike. */
export function spareRoutes(
  model: PlanModel,
  day: string,
  routes: readonly RouteOutline[],
  orderIds: readonly number[],
  first = nextNumber(routes),
): RouteOutline[] {
  const { plan_for_rota, num_of_runs } = model.facts.terms;
  const most = Math.max(0, (num_of_runs ?? MOST_VANS) - routes.length);
  if (!plan_for_rota)
    return range(1, Math.min(most, orderIds.length)).map((index) => ({
      number: first + index - 1,
      visits: [],
    }));
  return model
    .spareCrew(day, routes)
    .filter((member) => model.mayGoOut(member) && orderIds.some((id) => member.carries.has(id)))
    .slice(0, most)
    .map(({ shift_id }, index) => ({ number: first + index, visits: [], shift_id }));
}

/** Gives each pattern's doors to its own driver, or else to a route that no other pattern wants. */
async function fromPatterns(reading: Reading, model: PlanModel, search: DaySearch): Promise<RouteOutline[]> {
  const patterns = await patternsFor(reading, model.facts.scope, search.day);
  const routes = [...search.routes];
  if (patterns.length === 0) return routes;
  const doors = await doorsOf(
    reading,
    patterns.map(({ run_id }) => run_id),
  );
  const atDoor = groupBy(search.orderIds, (id) => spotOf(model.order(id).location ?? { lat: 0, lng: 0 }));
  const driverOf = (route: RouteOutline): number | undefined => model.crewOf(route)?.user_id;

  for (const { run_id, user_id, route_alias } of patterns) {
    const spots = [...new Set(doors.get(run_id)?.map(({ location }) => spotOf(location)))];
    const ids = spots.flatMap((spot) => atDoor.get(spot) ?? []);
    const free = routes.filter((route) => !isUsed(route));
    const taker =
      free.find((route) => driverOf(route) === user_id) ??
      free.find((route) => patterns.every((other) => other.user_id !== driverOf(route)));
    if (!taker || ids.length === 0) continue;
    routes[routes.indexOf(taker)] = { ...taker, route_alias, visits: oneLoad(ids) };
    for (const spot of spots) atDoor.delete(spot);
  }
  return routes;
}

/** A search that starts from the day's patterns, with a liking for the driver who knows each neighbourhood. */
export async function freshSearch(reading: Reading, model: PlanModel, search: DaySearch): Promise<DaySearch> {
  const driverIds = search.routes.flatMap((route) => model.crewOf(route)?.user_id ?? []);
  const orders = search.orderIds.map((id) => model.order(id));
  return {
    ...search,
    routes: await fromPatterns(reading, model, search),
    knowers: await whoKnowsTheWay(reading, driverIds, orders),
  };
}

/** With no rota and no number of routes, even shares are among the fewest vans that can do the work. */
export async function planDay(model: PlanModel, search: DaySearch, options: PlanOptions): Promise<DayResult> {
  const { plan_for_rota, num_of_runs } = model.facts.terms;
  if (!search.balance || plan_for_rota || num_of_runs !== null) return searchDay(model, search, options);
  const fewest = await searchDay(model, { ...search, balance: false }, options);
  const needed = new Set(fewest.routes.filter(isUsed).map(({ number }) => number));
  if (needed.size < 2) return fewest;
  const routes = search.routes.filter(({ number }) => needed.has(number));
  const even = await searchDay(model, { ...search, routes }, options);
  if (even.unplanned.length > fewest.unplanned.length) return fewest;
  return { ...even, routes: [...even.routes, ...fewest.routes.filter((route) => !isUsed(route))] };
}
