import { setImmediate } from 'node:timers/promises';
import { metresBetween, type Point } from '../../../../domain/geo/points.ts';
import { DETOUR, estimateSeconds, secondsFor } from '../../../../domain/geo/travel.ts';
import { newMatrix, type Travel } from '../../../planning/routes/problem.ts';
import type { MatrixOptions, TravelTimes } from './travelTimes.ts';

const ROWS_A_TURN = 20;

/** Its distances allow for the detour of roads, as a vehicle's range must. */
async function estimateMatrix(
  points: readonly Point[],
  speed: number,
  options: MatrixOptions = {},
): Promise<Travel> {
  const size = points.length;
  const [durations, distances] = [newMatrix(size), newMatrix(size)];
  for (const [a, from] of points.entries()) {
    for (let b = 0; b < a; b++) {
      const metres = metresBetween(from, points[b] as Point);
      durations[a * size + b] = durations[b * size + a] = secondsFor(metres, speed);
      distances[a * size + b] = distances[b * size + a] = Math.round(metres * DETOUR);
    }
    if (a % ROWS_A_TURN > 0) continue;
    // A large matrix takes a second or two, and requests must not wait for it.
    await setImmediate();
    options.signal?.throwIfAborted();
    options.onProgress?.((a / size) ** 2);
  }
  return { size, durations, distances };
}

/** Travel times from the straight line, at a speed in km/h. */
export const estimate = (speed: number): TravelTimes => ({
  source: 'estimate',
  matrix: (points, options) => estimateMatrix(points, speed, options),
  leg: async (from, to) => ({
    seconds: estimateSeconds(from, to, speed),
    metres: Math.round(metresBetween(from, to)),
  }),
  shape: async (points) => ({ points: [...points], estimated: true }),
});
