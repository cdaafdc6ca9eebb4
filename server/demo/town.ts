import { metresBetween, type Point } from '../../domain/geo/points.ts';

export interface Address {
  address_line_1: string;
  postal_code: string;
  location: Point;
}

export interface Shop extends Address {
  /** OpenStreetMap's word for it, such as `bakery`. */
  kind: string;
}

export interface Shape {
  type: 'Feature';
  properties: { layer: string; class?: string | null; name?: string | null };
  geometry: { type: string; coordinates: unknown };
}

/** Where the demo plays: generated, or read from a folder. */
export interface Town {
  name: string;
  addresses: Address[];
  shops: Shop[];
  /** The map's background, in drawing order. Drivers move along its `road` layer. */
  shapes: Shape[];
  attribution: string;
  /** Reads its `.osm.pbf`. With one, the firm has roads and addresses from that, and drivers move along them instead. */
  readMap?: () => AsyncIterable<Buffer>;
}

/** The median of each coordinate, which a few outlying farms do not pull away. */
export function middleOf(places: readonly Address[]): Point {
  const median = (axis: keyof Point): number =>
    places.map(({ location }) => location[axis]).sort((a, b) => a - b)[places.length >> 1] ?? 0;
  return { lat: median('lat'), lng: median('lng') };
}

export const nearestTo = <T extends { location: Point }>(point: Point, places: readonly T[]): T =>
  places.reduce((near, each) =>
    metresBetween(each.location, point) < metresBetween(near.location, point) ? each : near,
  );
