import { groupBy, valueAt } from '../../domain/collections/lists.ts';
import { isUnderWay } from '../../domain/orders/lifecycle.ts';
import { instantAt } from '../../domain/time/instants.ts';
import { FOR_A_LIVE_RUN, FOR_A_ROUND } from './aims.ts';
import { cheapestInsertion, routeCost } from './cheapestInsertion.ts';
import { type Start, type Stop, visitOf, walkRoute } from './routeTiming.ts';

/** More are placed as a batch is, since timing the whole route for each try would hold requests up for seconds. */
const MOST_ORDERS_AFRESH = 100;

/** The same stops in a good order, whatever order they were given. Orders that are under way stay in front. */
export function sequenceAfresh<S extends Stop>(start: Start, route: readonly S[]): S[] {
  const underWay = new Set(route.filter(isUnderWay).map((stop) => stop.order_id));
  const byDeadline = route.toSorted(
    (a, b) => a.deadline_at.localeCompare(b.deadline_at) || a.order_id - b.order_id,
  );
  const others = new Set(byDeadline.map((stop) => stop.order_id).filter((id) => !underWay.has(id)));
  let fresh = route.filter((stop) => underWay.has(stop.order_id));
  if (others.size > MOST_ORDERS_AFRESH) {
    const byOrder = groupBy(route, (stop) => stop.order_id);
    return withOrders(
      start,
      fresh,
      [...others].map((id) => valueAt(byOrder, id)),
    );
  }
  for (const id of others)
    fresh = cheapestInsertion(
      start,
      fresh,
      route.filter((stop) => stop.order_id === id),
      FOR_A_LIVE_RUN,
    );
  return fresh;
}

/** Takes each order out in turn and puts it back where it costs least, so the round never gets worse. */
export function improveSequence<S extends Stop>(start: Start, route: readonly S[]): S[] {
  const costOf = (stops: readonly S[]): number => routeCost(start, stops.map(visitOf), FOR_A_ROUND);
  const underWay = new Set(route.filter(isUnderWay).map((stop) => stop.order_id));
  const movable = [...new Set(route.map((stop) => stop.order_id))].filter((id) => !underWay.has(id));
  // Each turn grows with the square of the round's length, and requests wait for it.
  const turns = Math.min(3 * movable.length, Math.ceil(3_000_000 / route.length ** 2));
  let stops = [...route];
  for (let turn = 0; turn < turns; turn++) {
    const isMoved = (stop: S): boolean => stop.order_id === movable[turn % movable.length];
    const others = stops.filter((stop) => !isMoved(stop));
    const tried = cheapestInsertion(start, others, stops.filter(isMoved), FOR_A_ROUND);
    if (costOf(tried) < costOf(stops)) stops = tried;
  }
  return stops;
}

/** On a longer route, an order of a batch is tried only among these last stops. */
const OPEN_STOPS = 16;

/** The route with each order's stops in their cheapest places, one order after another. */
export function withOrders<S extends Stop>(start: Start, route: readonly S[], orders: readonly S[][]): S[] {
  let stops = [...route];
  const visits = new Map([...route, ...orders.flat()].map((stop) => [stop, visitOf(stop)]));
  for (const added of orders) {
    const settled = orders.length > 1 ? stops.slice(0, -OPEN_STOPS) : [];
    const at = instantAt(
      walkRoute(
        start,
        settled.map((stop) => valueAt(visits, stop)),
      ) * 1000,
    );
    const from = { ...start, at, location: settled.at(-1)?.location ?? start.location };
    stops = [...settled, ...cheapestInsertion(from, stops.slice(settled.length), added, FOR_A_LIVE_RUN)];
  }
  return stops;
}

/** Applies `sequence` to each load of a planned route by itself, as the vehicle may not hold two. */
export function loadByLoad<S extends Stop>(
  start: Start,
  route: readonly S[],
  sequence: (start: Start, stops: readonly S[]) => S[],
): S[] {
  const lastOf = new Map(route.map((stop, place) => [stop.order_id, place]));
  const collected = new Set(route.filter(({ kind }) => kind === 'pickup').map(({ order_id }) => order_id));
  const done: S[] = [];
  let emptyAfter = route.findLastIndex(({ order_id }) => !collected.has(order_id));
  for (const [place, stop] of route.entries()) {
    emptyAfter = Math.max(emptyAfter, valueAt(lastOf, stop.order_id));
    if (place < emptyAfter) continue;
    const at = instantAt(walkRoute(start, done.map(visitOf)) * 1000);
    const from = { ...start, at, location: done.at(-1)?.location ?? start.location };
    done.push(...sequence(from, route.slice(done.length, place + 1)));
  }
  return done;
}
