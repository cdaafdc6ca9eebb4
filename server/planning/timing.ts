import type { Motion } from '../../domain/geo/pace.ts';
import type { Point } from '../../domain/geo/points.ts';
import type { Leg } from '../../domain/geo/roads.ts';
import { estimateSeconds } from '../../domain/geo/travel.ts';
import type { JobKind } from '../../domain/orders/parts.ts';

/** How long things take for one vehicle. */
export interface Timing {
  /** What the router says, where that is known. */
  legOf: (from: Point, to: Point) => Leg | undefined;
  /** `at` is when it sets off, in seconds since 1970. */
  tripSeconds: (from: Point, to: Point, at: number) => number;
  doorSeconds: (stop: { kind: JobKind; service_seconds: number }) => number;
}

export const tripSeconds = ({ slowdown, speed }: Motion, from: Point, to: Point, leg?: Leg): number =>
  leg ? Math.round(leg.seconds * slowdown) : estimateSeconds(from, to, speed);
