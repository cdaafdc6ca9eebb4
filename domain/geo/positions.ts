import { type Instant, secondsBetween } from '../time/instants.ts';
import { metresBetween, type Point } from './points.ts';

const JUMP_METRES = 500;
const JUMP_METRES_A_SECOND = 200 / 3.6;

export type Fix = Point & { recorded_at: Instant };

/** Over 500 m, and over 200 km/h. */
export function isImpossibleJump(from: Fix, to: Fix): boolean {
  const metres = metresBetween(from, to);
  return (
    metres > JUMP_METRES &&
    metres > JUMP_METRES_A_SECOND * Math.abs(secondsBetween(from.recorded_at, to.recorded_at))
  );
}
