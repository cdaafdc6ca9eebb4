export interface Point {
  lat: number;
  lng: number;
}

export const METRES_PER_MILE = 1609.344;
export const DISTANCE_UNITS = ['miles', 'km'] as const;
export type DistanceUnit = (typeof DISTANCE_UNITS)[number];
export const metresPer = (unit: string): number => (unit === 'km' ? 1000 : METRES_PER_MILE);

const EARTH_RADIUS = 6_371_008.8;

const radians = (degrees: number): number => (degrees * Math.PI) / 180;

/** Great-circle distance. */
export function metresBetween(a: Point, b: Point): number {
  const northward = Math.sin(radians(b.lat - a.lat) / 2) ** 2;
  const eastward = Math.sin(radians(b.lng - a.lng) / 2) ** 2;
  const haversine = northward + Math.cos(radians(a.lat)) * Math.cos(radians(b.lat)) * eastward;
  return 2 * EARTH_RADIUS * Math.asin(Math.min(1, Math.sqrt(haversine)));
}

export const partWay = (from: Point, to: Point, share: number): Point => ({
  lat: from.lat + (to.lat - from.lat) * share,
  lng: from.lng + (to.lng - from.lng) * share,
});

const SPOTS_A_DEGREE = 1e5;
const SPOTS_A_ROW = 360 * SPOTS_A_DEGREE + 1;

/** One number for all the points within about a metre of each other. */
export const spotOf = ({ lat, lng }: Point): number =>
  Math.round((lat + 90) * SPOTS_A_DEGREE) * SPOTS_A_ROW + Math.round((lng + 180) * SPOTS_A_DEGREE);

export const pointAt = (spot: number): Point => ({
  lat: Math.floor(spot / SPOTS_A_ROW) / SPOTS_A_DEGREE - 90,
  lng: (spot % SPOTS_A_ROW) / SPOTS_A_DEGREE - 180,
});

/** The first of those that `metres` puts nearest. */
export function nearest<T>(all: readonly T[], metres: (each: T) => number): T | undefined {
  let best: T | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const each of all) {
    const away = metres(each);
    if (away < least) [best, least] = [each, away];
  }
  return best;
}
