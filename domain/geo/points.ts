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
