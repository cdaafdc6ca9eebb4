import type { RouteStop } from '../../domain/dispatch/runs.ts';
import type { Point } from '../../domain/geo/points.ts';
import { collectAt } from '../../domain/orders/collection.ts';
import { type Instant, instantAt } from '../../domain/time/instants.ts';
import type { Timing } from './timing.ts';

export interface Start {
  /** With no known position, the driver is taken to be at the first stop. */
  location: Point | null;
  at: Instant;
  timing: Timing;
}

/** What timing needs of a stop, which may be one that is only being considered. */
export type Stop = Pick<
  RouteStop,
  | 'order_id'
  | 'order_status'
  | 'kind'
  | 'location'
  | 'service_seconds'
  | 'window_start_at'
  | 'ready_at'
  | 'job_at'
  | 'deadline_at'
  | 'distance'
> &
  Partial<Pick<RouteStop, 'break_seconds'>>;

/** A stop with its times as numbers, for trying it in many places. */
export interface Visit<S extends Stop = Stop> {
  stop: S;
  opens: number;
  deadline: number;
}

export const seconds = (instant: Instant): number => Date.parse(instant) / 1000;

export function visitOf<S extends Stop>(stop: S): Visit<S> {
  const opens = stop.kind === 'pickup' ? collectAt(stop, stop.window_start_at) : stop.window_start_at;
  return { stop, opens: opens ? seconds(opens) : 0, deadline: seconds(stop.deadline_at) };
}

export const hasArrived = (stop: Stop): boolean => stop.order_status === `${stop.kind}_arrived`;

/** Several orders from one counter take one visit. */
export const isSameVisit = (a: Stop | undefined, b: Stop): boolean =>
  a?.kind === 'pickup' &&
  b.kind === 'pickup' &&
  a.location?.lat === b.location?.lat &&
  a.location?.lng === b.location?.lng;

/**
 * Tells `onVisit` when each visit can begin, and gives the time that the last one ends. A driver who is early waits.
 * `onVisit` may end the walk by giving `'stop'`.
 */
export function walkRoute(
  start: Start,
  visits: readonly Visit[],
  onVisit?: (visit: Visit, begins: number, travel: number) => unknown,
): number {
  let here = start.location;
  let free = seconds(start.at);
  let begins = free;
  let previous: Stop | undefined;
  for (const visit of visits) {
    const { stop } = visit;
    const isThere = !previous && hasArrived(stop);
    const travel =
      here && stop.location && !isThere ? start.timing.tripSeconds(here, stop.location, free) : 0;
    const reached = free + (stop.break_seconds ?? 0) + travel;
    begins = Math.max(isSameVisit(previous, stop) ? begins : reached, visit.opens);
    if (onVisit?.(visit, begins, travel) === 'stop') break;
    free = Math.max(free, begins + start.timing.doorSeconds(stop));
    here = stop.location ?? here;
    previous = stop;
  }
  return free;
}

export function arrivalTimes(start: Start, stops: readonly Stop[]): Instant[] {
  const arrivals: Instant[] = [];
  walkRoute(start, stops.map(visitOf), (_visit, begins) =>
    arrivals.push(instantAt(Math.round(begins * 1000))),
  );
  return arrivals;
}
