import { metresBetween } from '../../domain/geo/points.ts';
import { deliveryCost, ROAD_WEIGHT } from './costs.ts';
import type { Stop, Visit } from './routeTiming.ts';
import { isSameVisit } from './routeTiming.ts';

/** What a search for the cheapest place on a route tries to keep small, and where it looks. */
export interface Aim {
  /** What one visit adds to a route's cost. All times are in seconds. */
  costOf: (visit: Visit, begins: number, travel: number, now: number) => number;
  /** The places to try for `stop`, from `first` on. Of two that cost the same, the one named first wins. */
  placesFor: (route: readonly Visit[], first: number, stop: Stop, isLast: boolean) => number[];
}

/** Several orders from one counter take one visit, which no other stop may split. */
function splitsVisit(route: readonly Visit[], place: number, stop: Stop): boolean {
  const following = route[place]?.stop;
  return !!following && isSameVisit(route[place - 1]?.stop, following) && !isSameVisit(stop, following);
}

function earliestFirst(route: readonly Visit[], first: number, stop: Stop): number[] {
  const places: number[] = [];
  for (let place = first; place <= route.length; place++)
    if (!splitsVisit(route, place, stop)) places.push(place);
  return places;
}

/** Trying every pair of places grows with the cube of a route's length. On a longer one, only these last stops are tried. */
const MOST_LIVE_PLACES = 24;

/** Customers are waiting for their orders now. */
export const FOR_A_LIVE_RUN: Aim = {
  costOf: ({ stop, deadline }, begins, travel, now) =>
    ROAD_WEIGHT * travel + (stop.kind === 'delivery' ? deliveryCost(begins, now, deadline) : 0),
  placesFor: (route, first, stop) =>
    earliestFirst(route, Math.max(first, route.length - MOST_LIVE_PLACES), stop).reverse(),
};

/** On a round, a second late weighs as much as this many on the road. */
const LATE_WEIGHT = 5;

/** A vehicle turns back for a parcel within its next few stops, or else after its last. */
const TURNING_PLACES = 10;

export const secondsLate = ({ stop, deadline }: Visit, begins: number): number =>
  stop.kind === 'delivery' ? Math.max(0, begins - deadline) : 0;

/** Each try times the whole round, so one of thousands of stops is tried only here and there. */
const MOST_STOPS_TIMED = 400_000;

/** All of `places`, or on a very long round those that follow the stops nearest to `stop`. */
function likeliest(route: readonly Visit[], places: number[], { location }: Stop): number[] {
  const most = Math.ceil(MOST_STOPS_TIMED / (route.length + 1));
  if (places.length <= most) return places;
  const away = (place: number): number => {
    const before = route[place - 1]?.stop.location;
    return before && location ? metresBetween(before, location) : 0;
  };
  return places.toSorted((a, b) => away(a) - away(b)).slice(0, most);
}

/** Only driving and lateness count. A pickup joins a visit that is still to be made to the same door. */
export const FOR_A_ROUND: Aim = {
  costOf: (visit, begins, travel) => travel + LATE_WEIGHT * secondsLate(visit, begins),
  placesFor(route, first, stop, isLast) {
    const visit = route.findLastIndex((each) => isSameVisit(each.stop, stop));
    if (visit >= 0) return [visit + 1];
    const places = earliestFirst(route, first, stop);
    return isLast
      ? likeliest(route, places.reverse(), stop)
      : [...places.slice(0, TURNING_PLACES), route.length];
  },
};
