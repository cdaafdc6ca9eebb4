import { isUnderWay } from '../../domain/orders/lifecycle.ts';
import type { Aim } from './aims.ts';
import type { Start, Stop, Visit } from './routeTiming.ts';
import { seconds, visitOf, walkRoute } from './routeTiming.ts';

/** No visit lowers the cost, so counting stops at `limit`. */
export function routeCost(
  start: Start,
  visits: readonly Visit[],
  { costOf }: Aim,
  now = seconds(start.at),
  limit = Number.POSITIVE_INFINITY,
): number {
  let cost = 0;
  walkRoute(start, visits, (visit, begins, travel) => {
    cost += costOf(visit, begins, travel, now);
    return cost >= limit && 'stop';
  });
  return cost;
}

/** Each way that `aim` tries to put `added`, in its order, among `visits` from `first` on. */
function* ways<V extends Visit>(
  visits: readonly V[],
  [next, ...rest]: readonly V[],
  first: number,
  aim: Aim,
): Generator<readonly V[]> {
  if (!next) return yield visits;
  for (const place of aim.placesFor(visits, first, next.stop, rest.length === 0))
    yield* ways(visits.toSpliced(place, 0, next), rest, Math.max(place, first) + 1, aim);
}

/**
 * The route with one order's stops in their cheapest places. The stops that were there keep their order, and a
 * driver is not turned round: nothing goes before the stop that they are making.
 */
export function cheapestInsertion<S extends Stop>(
  start: Start,
  route: readonly S[],
  added: readonly S[],
  aim: Aim,
): S[] {
  const now = seconds(start.at);
  let best: readonly Visit<S>[] = [];
  let least = Number.POSITIVE_INFINITY;
  for (const way of ways(route.map(visitOf), added.map(visitOf), route.findLastIndex(isUnderWay) + 1, aim)) {
    const cost = routeCost(start, way, aim, now, least);
    if (cost < least) [best, least] = [way, cost];
  }
  return best.map(({ stop }) => stop);
}
