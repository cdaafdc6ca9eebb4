import { metresBetween, type Point } from '../../domain/geo.ts';
import type { Candidate } from './eligibility.ts';

/** The `v1_ranking` strategy. Drivers who could be anywhere come last. */
export function nearestFirst(drivers: readonly Candidate[], pickup: Point): Candidate[] {
  const metresAway = ({ location }: Candidate): number =>
    location ? metresBetween(location, pickup) : Number.MAX_SAFE_INTEGER;
  return drivers.toSorted((a, b) => metresAway(a) - metresAway(b) || a.id - b.id);
}
