import { metresBetween, type Point } from './points.ts';

export interface Box {
  south: number;
  west: number;
  north: number;
  east: number;
}

export const METRES_A_DEGREE = 111_195;

export function boxAround({ lat, lng }: Point, metres = 0): Box {
  const up = metres / METRES_A_DEGREE;
  const across = up / Math.cos((lat * Math.PI) / 180);
  return { south: lat - up, west: lng - across, north: lat + up, east: lng + across };
}

/** Grows `box` until it holds the point. */
export function widen(box: Box, { lat, lng }: Point): Box {
  box.south = Math.min(box.south, lat);
  box.north = Math.max(box.north, lat);
  box.west = Math.min(box.west, lng);
  box.east = Math.max(box.east, lng);
  return box;
}

export const boxOf = (points: readonly [Point, ...Point[]]): Box =>
  points.reduce(widen, boxAround(points[0]));

export const boxHolds = ({ south, west, north, east }: Box, { lat, lng }: Point): boolean =>
  lat >= south && lat <= north && lng >= west && lng <= east;

export const metresOutside = ({ south, west, north, east }: Box, point: Point): number =>
  metresBetween(point, {
    lat: Math.min(Math.max(point.lat, south), north),
    lng: Math.min(Math.max(point.lng, west), east),
  });

export const middleOfBox = ({ south, west, north, east }: Box): Point => ({
  lat: (south + north) / 2,
  lng: (west + east) / 2,
});

export const metresAcross = ({ south, west, north, east }: Box): number =>
  metresBetween({ lat: south, lng: west }, { lat: north, lng: east });
