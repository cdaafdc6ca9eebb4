import { seededRandom } from '../../../domain/collections/random.ts';
import { CENTRE } from '../../support/firm.ts';

/** Points spread over a square of 16 km, the same each time. */
export function scatter(seed) {
  const random = seededRandom(seed);
  return () => ({ lat: CENTRE.lat + (random() - 0.5) * 0.144, lng: CENTRE.lng + (random() - 0.5) * 0.232 });
}

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
