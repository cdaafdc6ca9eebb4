// What addresses are found by, and how OpenStreetMap's tags say it.

import type { Point } from '../../../../domain/geo/points.ts';
import type { Tags } from './readBlocks.ts';

export interface MappedAddress extends Point {
  street?: string;
  number?: string;
  postcode?: string;
  town?: string;
  /** Its suburb, county or state. */
  regions?: string[];
}

/** The first name is the usual one. */
export type MappedPlace = MappedAddress & { names: string[] };

export interface MappedRoad {
  names: string[];
  points: Point[];
}

export interface Settlement extends Point {
  names: string[];
  /** How far one of its kind reaches. */
  metres: number;
  isTown: boolean;
}

export interface MapContents {
  addresses: MappedAddress[];
  roads: MappedRoad[];
  places: MappedPlace[];
  settlements: Settlement[];
}

const TOWN_METRES = new Map(Object.entries({ city: 12_000, town: 4000, village: 1500, hamlet: 600 }));
const QUARTER_METRES = new Map(
  Object.entries({ borough: 4000, suburb: 1000, quarter: 800, neighbourhood: 500, locality: 500 }),
);
const REGION_TAGS = ['suburb', 'district', 'county', 'province', 'state'].map((name) => `addr:${name}`);
const PLACE_TAGS = [
  'amenity',
  'shop',
  'tourism',
  'office',
  'leisure',
  'craft',
  'healthcare',
  'building',
  'landuse',
  'aeroway',
];
const OTHER_NAME = /^(name:[a-z]{2}|alt_name|official_name|short_name)$/;
/** A famous place has its name in a hundred languages. */
const MOST_NAMES = 6;
const LONGEST_TAG = 255;

const first = (value?: string): string | undefined =>
  value?.split(';')[0]?.trim().slice(0, LONGEST_TAG) || undefined;

/** A name in two languages, `A / B`, also goes by each. */
export function namesIn(tags: Tags): string[] {
  if (!tags.name) return [];
  const others = Object.keys(tags).flatMap((key) =>
    OTHER_NAME.test(key) ? (tags[key] ?? '').split(';') : [],
  );
  const halves = tags.name.split(/ [/-] /);
  return [...new Set([tags.name, ...halves, ...others].flatMap((name) => first(name) ?? []))].slice(
    0,
    MOST_NAMES,
  );
}

export function addressIn(tags: Tags, point: Point): MappedAddress | undefined {
  const [number, postcode] = [tags['addr:housenumber']?.slice(0, LONGEST_TAG), first(tags['addr:postcode'])];
  const street = first(tags['addr:street'] ?? tags['addr:place']);
  if (!number && !postcode && !street) return undefined;
  const regions = REGION_TAGS.flatMap((key) => first(tags[key]) ?? []);
  const town = first(tags['addr:city'] ?? tags['addr:town'] ?? tags['addr:village']);
  return {
    lat: point.lat,
    lng: point.lng,
    number,
    street,
    postcode,
    town,
    regions: regions.length > 0 ? regions : undefined,
  };
}

/** The names that a parcel could be sent to it by: its own, and its house's. */
export function placeNamesIn(tags: Tags): string[][] {
  const isPlace =
    tags.railway === 'station' || tags.place === 'farm' || PLACE_TAGS.some((key) => key in tags);
  const number = tags['addr:housenumber'];
  const house = first(tags['addr:housename'] ?? (number && !/\d/.test(number) ? number : undefined));
  return [isPlace ? namesIn(tags) : [], house && house !== tags.name ? [house] : []].filter(
    (names) => names.length > 0,
  );
}

export function settlementIn(tags: Tags, point: Point): Settlement | undefined {
  const { place = '' } = tags;
  const metres = TOWN_METRES.get(place) ?? QUARTER_METRES.get(place);
  return metres && tags.name
    ? { ...point, metres, names: namesIn(tags), isTown: TOWN_METRES.has(place) }
    : undefined;
}
