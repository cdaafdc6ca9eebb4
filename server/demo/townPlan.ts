import { range } from '../../domain/collections/lists.ts';

// The generated town is planned on a square grid of blocks, which `onEarth` then bends.

/** Blocks east and north of the town's centre. */
export type GridPoint = [x: number, y: number];

interface Plot {
  name?: string;
  layer: string;
  class: string;
  from: GridPoint;
  to: GridPoint;
}

export const EAST = 23;
export const NORTH = 15;
const BLOCK_METRES = 125;
const CENTRE = { lat: 52.3, lng: -1.2 };
const METRES_A_DEGREE = 111_195;

/** As GeoJSON has it: longitude first. */
export function onEarth([x, y]: GridPoint): [lng: number, lat: number] {
  const east = x + 0.16 * y + 1.3 * Math.sin(y / 4.6 + 0.6) + 0.5 * Math.sin(x / 3.1 + y / 6);
  const north = y - 0.07 * x + 1.2 * Math.sin(x / 5.4 + 2.8) + 0.4 * Math.sin(y / 2.7 - x / 7);
  const degrees = BLOCK_METRES / METRES_A_DEGREE;
  const lng = CENTRE.lng + (east * degrees) / Math.cos((CENTRE.lat * Math.PI) / 180);
  return [Number(lng.toFixed(6)), Number((CENTRE.lat + north * degrees).toFixed(6))];
}

/** The river's northing at `x`. */
export const riverAt = (x: number): number => -3.2 + 2.3 * Math.sin(x / 4.4 + 3.6) + 0.12 * x;

export const isOnRiver = ([x, y]: GridPoint): boolean => Math.abs(y - riverAt(x)) < 0.8;

/** How far the town reaches in the direction of `angle`, as a share of its greatest extent. */
export const reachAt = (angle: number): number =>
  0.88 + 0.07 * Math.sin(3 * angle + 1) + 0.05 * Math.sin(7 * angle);

export const isInTown = ([x, y]: GridPoint): boolean =>
  Math.hypot(x / EAST, y / NORTH) < reachAt(Math.atan2(y / NORTH, x / EAST));

export const PLOTS: Plot[] = [
  { layer: 'landuse', class: 'retail', from: [-3, -1], to: [4, 3] },
  { layer: 'landuse', class: 'industrial', from: [8, -10], to: [14, -6] },
  { layer: 'park', class: 'park', name: 'Abbey Park', from: [-12, 3], to: [-8, 6] },
  { layer: 'park', class: 'park', name: 'Jubilee Gardens', from: [3, 7], to: [6, 10] },
  { layer: 'park', class: 'park', name: 'The Common', from: [-6, -11], to: [-2, -8] },
  { layer: 'park', class: 'park', from: [11, 4], to: [13, 6] },
  { layer: 'park', class: 'park', from: [-17, -6], to: [-15, -4] },
  { layer: 'park', class: 'park', from: [-4, 4], to: [-3, 5] },
];

export const isInPark = ([x, y]: GridPoint): boolean =>
  PLOTS.some(
    ({ layer, from, to }) => layer === 'park' && x > from[0] && x < to[0] && y > from[1] && y < to[1],
  );

export function outlineOf({ from: [west, south], to: [east, north] }: Plot): GridPoint[] {
  return [
    ...range(west, east).map((x): GridPoint => [x, south]),
    ...range(south, north).map((y): GridPoint => [east, y]),
    ...range(west, east).map((x): GridPoint => [west + east - x, north]),
    ...range(south, north).map((y): GridPoint => [west, south + north - y]),
  ];
}

export const DISTRICTS: [name: string, at: GridPoint][] = [
  ['Old Town', [2, 4.5]],
  ['Westfield', [-16, 4]],
  ['Northgate', [-4, 9.5]],
  ['Millbrook', [15, 3]],
  ['Southbank', [3, -9]],
  ['Tanners Green', [-11, -7]],
  ['The Wharf', [11, -7.5]],
];
