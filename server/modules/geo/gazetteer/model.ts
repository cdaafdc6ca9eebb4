import type { Box } from '../../../../domain/geo/boxes.ts';
import type { Point } from '../../../../domain/geo/points.ts';
import type { KeyIndex, SlipIndex } from './keyIndex.ts';

/** A street, or a named place such as a hospital or a farm. Two streets of one name are two of these. */
export interface Named {
  name: string;
  point: Point;
  /** The town or village, which tells namesakes apart. */
  locality: string | null;
  /** A place's own. A street has that of a house on it or near it. */
  postcode: string | null;
  /** A place's number and street, if it has them. */
  line?: string | null;
  /** Only a street has these: where it runs, and its first house and the one after its last. */
  box?: Box;
  houses?: [from: number, to: number];
}

/** One way to call a street or place. */
export interface Spelling {
  named: number;
  /** Those of its `NameKey`, with spaces between. */
  kinds: string;
}

export interface HouseNumber {
  /** As it is shown. */
  label: string;
  /** As it is compared: `55b`, `10-14`, `unit7`. */
  key: string;
  /** Its first number, or 0. */
  door: number;
  /** It lies within a range such as `10-14`, and is not on the map itself. */
  isImplied: boolean;
}

export interface Postcode {
  label: string;
  box: Box;
}

/** A map's addresses. It is plain data, and the houses are columns of numbers, so a million take about 20 MB. */
export interface Gazetteer {
  country: string;
  centre: Point;
  named: Named[];
  spellings: Spelling[];
  /** Both give spellings: by their cores, and by all of their letters. */
  cores: SlipIndex;
  letters: SlipIndex;
  /** Gives `named`, by each word of each name. */
  words: KeyIndex;
  /** By street, and then by door. `number` and `postcode` are places in the lists below, or -1. */
  houses: Record<'lat' | 'lng' | 'number' | 'postcode', Int32Array>;
  numbers: HouseNumber[];
  postcodes: Postcode[];
  postcodeKeys: KeyIndex;
  postcodeShapes: Set<string>;
  districts: Map<string, Box>;
  /** Towns, suburbs and counties, by all of their letters. */
  localities: SlipIndex;
  localityBoxes: Box[];
}

/** Coordinates are kept as whole numbers, as OpenStreetMap keeps them. */
export const PER_DEGREE = 1e7;

export interface House extends HouseNumber {
  point: Point;
  postcode: string | null;
}

export function houseAt({ houses, numbers, postcodes }: Gazetteer, at: number): House {
  return {
    ...(numbers[houses.number[at] as number] as HouseNumber),
    point: { lat: (houses.lat[at] as number) / PER_DEGREE, lng: (houses.lng[at] as number) / PER_DEGREE },
    postcode: postcodes[houses.postcode[at] as number]?.label ?? null,
  };
}

/** Those of the street's houses that have such a number. */
export function housesOn(
  gazetteer: Gazetteer,
  { houses: [from, to] = [0, 0] }: Named,
  isWanted: (number: HouseNumber) => boolean,
): House[] {
  const found: House[] = [];
  for (let at = from; at < to; at++)
    if (isWanted(gazetteer.numbers[gazetteer.houses.number[at] as number] as HouseNumber))
      found.push(houseAt(gazetteer, at));
  return found;
}
