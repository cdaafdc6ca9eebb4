import type { Point } from '../../domain/geo.ts';
import { addSeconds, type Instant, later } from '../../domain/instants.ts';
import type { RouteStop } from '../../domain/runs.ts';
import { estimateSeconds } from '../../domain/travel.ts';

interface Start {
  /** With no known position, the driver is taken to be at the first stop. */
  location: Point | null;
  at: Instant;
  speed: number;
}

type Visit = Pick<RouteStop, 'location' | 'service_seconds' | 'window_start_at'>;

/** When each visit can begin, if they are made in this order. A driver who is early waits for the window. */
export function arrivalTimes(start: Start, visits: readonly Visit[]): Instant[] {
  let { location: here, at: free } = start;
  return visits.map((visit) => {
    const travel = here && visit.location ? estimateSeconds(here, visit.location, start.speed) : 0;
    const begins = later(addSeconds(free, travel), visit.window_start_at ?? free);
    here = visit.location ?? here;
    free = addSeconds(begins, visit.service_seconds);
    return begins;
  });
}
