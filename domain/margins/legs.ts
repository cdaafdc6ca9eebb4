import { groupBy } from '../collections/lists.ts';
import { metresBetween, type Point } from '../geo/points.ts';
import { DETOUR } from '../geo/travel.ts';

/** In seconds since 1970, as are all times here. */
export type Span = [from: number, to: number];

export const DAY_SECONDS = 86_400;
/** Work that was reported with no time passing still bears an hour that has no other. */
export const A_MOMENT = 1 / 1024;

/** One that was made, however it went, or that was called off with the driver on their way. */
export interface WorkedStop {
  driver_id: number;
  run_id: number;
  run_started: number;
  closed: number;
  /** Null if they did not get there. */
  location: Point | null;
}

/** The way to a stop, and the time at it. */
export interface Leg<S extends WorkedStop = WorkedStop> {
  stop: S;
  span: Span;
  /** Stops that were made together at one place have equal parts of one span. */
  part: number;
  metres: number;
}

export const overlap = (a: Span, b: Span): number => Math.max(0, Math.min(a[1], b[1]) - Math.max(a[0], b[0]));

const isSamePlace = (a: Point | null, b: Point | null): boolean =>
  a !== null && a.lat === b?.lat && a.lng === b.lng;

function visitsOf<S extends WorkedStop>(stops: readonly S[]): [S, ...S[]][] {
  const visits: [S, ...S[]][] = [];
  for (const stop of stops) {
    const last = visits.at(-1);
    if (last && isSamePlace(last[0].location, stop.location)) last.push(stop);
    else visits.push([stop]);
  }
  return visits;
}

/** One driver's legs that touch `day`. `stops` are all of theirs on those routes, as they were made. */
export function legsOf<S extends WorkedStop>(stops: readonly S[], day: Span): Leg<S>[] {
  const isToday = (time: number): boolean => time >= day[0] && time < day[1];
  const legs: Leg<S>[] = [];
  let latest: S | undefined;
  for (const route of groupBy(stops, ({ run_id }) => run_id).values()) {
    let began = route[0].run_started;
    // The way from one route's end to the next one's start is the next one's.
    let here = latest && isToday(latest.closed) ? latest.location : null;
    for (const visit of visitsOf(route)) {
      latest = visit.at(-1) ?? visit[0];
      const { closed, location } = latest;
      const from = Math.max(Math.min(began, closed - A_MOMENT), closed - DAY_SECONDS);
      const span: Span = closed > route[0].run_started ? [from, closed] : [closed, closed + A_MOMENT];
      const metres = here && location && isToday(closed) ? DETOUR * metresBetween(here, location) : 0;
      const part = 1 / visit.length;
      if (span[0] < day[1] && closed >= day[0])
        for (const stop of visit) legs.push({ stop, span, part, metres: metres * part });
      [began, here] = [closed, location ?? here];
    }
  }
  return legs;
}
