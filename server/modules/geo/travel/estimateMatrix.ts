import { setImmediate } from 'node:timers/promises';
import { metresBetween, type Point } from '../../../../domain/geo/points.ts';
import { DETOUR, secondsFor } from '../../../../domain/geo/travel.ts';
import { newMatrix } from '../../../planning/routes/problem.ts';
import type { Matrix, MatrixOptions } from './fetchMatrix.ts';

const ROWS_A_TURN = 20;

/** The estimate between each two points, at a speed in km/h. */
export async function estimateMatrix(
  points: readonly Point[],
  speed: number,
  options: MatrixOptions = {},
): Promise<Matrix> {
  const size = points.length;
  const [durations, distances] = [newMatrix(size), newMatrix(size)];
  for (const [a, from] of points.entries()) {
    for (let b = 0; b < a; b++) {
      const metres = metresBetween(from, points[b] as Point) * DETOUR;
      durations[a * size + b] = durations[b * size + a] = secondsFor(metres, speed);
      distances[a * size + b] = distances[b * size + a] = Math.round(metres);
    }
    if (a % ROWS_A_TURN > 0) continue;
    // A large matrix takes a second or two, and requests must not wait for it.
    await setImmediate();
    options.signal?.throwIfAborted();
    options.onProgress?.((a / size) ** 2);
  }
  return { size, durations, distances };
}
