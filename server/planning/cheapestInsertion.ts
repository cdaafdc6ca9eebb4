import {
  isSameVisit,
  isUnderWay,
  type Start,
  type Stop,
  type Visit,
  visitOf,
  walkRoute,
} from './routeTiming.ts';

/** A second late weighs as much as this many on the road. */
const LATE_WEIGHT = 5;
/** A vehicle turns back for a parcel within its next few stops, or else after its last. */
const PICKUP_PLACES = 10;

export interface Insertion<S> {
  stops: S[];
  added_seconds: number;
  added_late_seconds: number;
  cost: number;
}

function measure(start: Start, visits: readonly Visit[]): { driving: number; late: number } {
  const total = { driving: 0, late: 0 };
  walkRoute(start, visits, ({ stop, deadline }, begins, travel) => {
    total.driving += travel;
    if (stop.kind === 'delivery') total.late += Math.max(0, begins - deadline);
  });
  return total;
}

/** A pickup joins a visit that is still to be made to the same door. Nothing else goes before the stop under way. */
function pickupPlaces(route: readonly Stop[], first: number, pickup: Stop): number[] {
  const visit = route.findLastIndex((stop) => isSameVisit(stop, pickup));
  if (visit >= 0) return [visit + 1];
  const places = Array.from({ length: route.length + 1 - first }, (_, step) => first + step);
  const between = places.filter((at) => !route[at] || !isSameVisit(route[at - 1], route[at] as Stop));
  return [...between.slice(0, PICKUP_PLACES), route.length];
}

/** One order's stops in the places that add least driving and lateness to a whole round. */
export function cheapestInsertion<S extends Stop>(
  start: Start,
  route: readonly S[],
  added: readonly S[],
): Insertion<S> {
  const visits = route.map(visitOf);
  const pickups = added.filter(({ kind }) => kind === 'pickup').map(visitOf);
  const onward = added.filter(({ kind }) => kind !== 'pickup').map(visitOf);
  const first = route.findLastIndex(isUnderWay) + 1;
  const before = measure(start, visits);
  let best: Insertion<S> = {
    stops: [],
    added_seconds: 0,
    added_late_seconds: 0,
    cost: Number.POSITIVE_INFINITY,
  };
  for (const from of pickups[0] ? pickupPlaces(route, first, pickups[0].stop) : [first]) {
    const loaded = visits.toSpliced(from, 0, ...pickups);
    for (let to = loaded.length; to >= Math.max(from, first) + pickups.length; to--) {
      const next = loaded[to];
      if (next && isSameVisit(loaded[to - 1]?.stop, next.stop)) continue;
      const way = loaded.toSpliced(to, 0, ...onward);
      const { driving, late } = measure(start, way);
      const [added_seconds, added_late_seconds] = [driving - before.driving, Math.round(late - before.late)];
      const cost = added_seconds + LATE_WEIGHT * added_late_seconds;
      if (cost < best.cost)
        best = { stops: way.map(({ stop }) => stop), added_seconds, added_late_seconds, cost };
    }
  }
  return best;
}

/** Takes each order out in turn and puts it back where it costs least, so the round never gets worse. */
export function improveSequence<S extends Stop>(start: Start, route: readonly S[]): S[] {
  const costOf = (stops: readonly S[]): number => {
    const { driving, late } = measure(start, stops.map(visitOf));
    return driving + LATE_WEIGHT * late;
  };
  const underWay = new Set(route.filter(isUnderWay).map((stop) => stop.order_id));
  const movable = [...new Set(route.map((stop) => stop.order_id))].filter((id) => !underWay.has(id));
  // Each turn grows with the square of the round's length, and requests wait for it.
  const turns = Math.min(3 * movable.length, Math.ceil(3_000_000 / route.length ** 2));
  let stops = [...route];
  for (let turn = 0; turn < turns; turn++) {
    const isMoved = (stop: S): boolean => stop.order_id === movable[turn % movable.length];
    const tried = cheapestInsertion(
      start,
      stops.filter((stop) => !isMoved(stop)),
      stops.filter(isMoved),
    ).stops;
    if (costOf(tried) < costOf(stops)) stops = tried;
  }
  return stops;
}
