import { deliveryCost, ROAD_WEIGHT } from './costs.ts';
import {
  isSameVisit,
  isUnderWay,
  type Start,
  type Stop,
  seconds,
  type Visit,
  visitOf,
  walkRoute,
} from './routeTiming.ts';

/** Trying every pair of places grows with the cube of a route's length. On a longer one, only these last stops are tried. */
const MOST_PLACES = 24;

function routeCost(start: Start, visits: readonly Visit[]): number {
  const now = seconds(start.at);
  let cost = 0;
  walkRoute(start, visits, ({ stop, deadline }, begins, travel) => {
    cost += ROAD_WEIGHT * travel + (stop.kind === 'delivery' ? deliveryCost(begins, now, deadline) : 0);
  });
  return cost;
}

/** A driver is not turned round: nothing goes before the stop that they are making. */
const firstFreePlace = (visits: readonly Visit[]): number =>
  visits.findLastIndex(({ stop }) => isUnderWay(stop)) + 1;

/** Every way to put `added`, in its order, among `visits` from `first` on. The latest places come first, so they win a tie. */
function* ways<V extends Visit>(
  visits: readonly V[],
  [next, ...rest]: readonly V[],
  first: number,
): Generator<readonly V[]> {
  if (!next) return yield visits;
  for (let place = visits.length; place >= first; place--) {
    const following = visits[place];
    const splitsVisit =
      following &&
      isSameVisit(visits[place - 1]?.stop, following.stop) &&
      !isSameVisit(next.stop, following.stop);
    if (!splitsVisit) yield* ways(visits.toSpliced(place, 0, next), rest, place + 1);
  }
}

/** The route with one order's stops in their cheapest places. The stops that were there keep their order. */
export function withStops<S extends Stop>(start: Start, route: readonly S[], added: readonly S[]): S[] {
  const visits = route.map(visitOf);
  const first = Math.max(firstFreePlace(visits), visits.length - MOST_PLACES);
  let best: readonly Visit<S>[] = [];
  let least = Number.POSITIVE_INFINITY;
  for (const way of ways(visits, added.map(visitOf), first)) {
    const cost = routeCost(start, way);
    if (cost < least) [best, least] = [way, cost];
  }
  return best.map(({ stop }) => stop);
}

/** The same stops in a good order, whatever order they were given. Orders that are under way stay in front. */
export function sequenceAfresh<S extends Stop>(start: Start, route: readonly S[]): S[] {
  const underWay = new Set(route.filter(isUnderWay).map((stop) => stop.order_id));
  const byDeadline = route.toSorted(
    (a, b) => a.deadline_at.localeCompare(b.deadline_at) || a.order_id - b.order_id,
  );
  const others = new Set(byDeadline.map((stop) => stop.order_id).filter((id) => !underWay.has(id)));
  let fresh = route.filter((stop) => underWay.has(stop.order_id));
  for (const id of others)
    fresh = withStops(
      start,
      fresh,
      route.filter((stop) => stop.order_id === id),
    );
  return fresh;
}
