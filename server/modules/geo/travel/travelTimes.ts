import type { Point } from '../../../../domain/geo/points.ts';
import type { Leg, RoadShape, TravelSource } from '../../../../domain/geo/roads.ts';
import type { Travel } from '../../../planning/routes/problem.ts';

export interface MatrixOptions {
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?: (done: number) => void;
}

/** A router's calls wait on the network, so never make one inside a transaction. They fail with `RouterDown`. */
export interface TravelTimes {
  source: TravelSource;
  /** Place `n` is `points[n]`. A pair with no way between is `UNREACHABLE`. */
  matrix(points: readonly Point[], options?: MatrixOptions): Promise<Travel>;
  /** Null if there is no way. */
  leg(from: Point, to: Point): Promise<Leg | null>;
  shape(points: readonly Point[]): Promise<RoadShape>;
}
