import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { point } from '../entities/fields.ts';
import { metresBetween, nearest, type Point } from '../geo/points.ts';
import { type KnownAddress, splitAddress } from './addresses.ts';

export const GEO_WARNINGS = [
  'not_enough_information',
  'postcode_missing',
  'address_not_found',
  'coordinates_imprecise',
  'postcode_conflict',
  'coordinates_unresolved',
] as const;
export type GeoWarning = (typeof GEO_WARNINGS)[number];

/** The best that is known of where an address is. */
export const placementReply = named(
  'Placement',
  z.object({
    location: point().nullable(),
    /** The postcode on record for it. The one that was typed stays until a person chooses. */
    postal_code: z.string().nullable(),
    warnings: z.array(z.enum(GEO_WARNINGS)),
    /** The house is not on record, and the geocoder has not answered for it yet. */
    can_ask: z.boolean().optional(),
  }),
);
export type Placement = z.output<typeof placementReply>;

/** What two spellings of one address have in common. Any may be empty. */
export interface AddressKeys {
  house: string;
  street: string;
  postcode: string;
}

export type PinnedAddress = AddressKeys & KnownAddress & { location: Point };
export type WrittenAddress = Partial<
  Record<'address_line_1' | 'address_line_2' | 'postal_code', string | null>
>;

const IN_FULL = new Map(
  Object.entries({
    ...{
      rd: 'road',
      st: 'street',
      ave: 'avenue',
      av: 'avenue',
      dr: 'drive',
      cl: 'close',
      ln: 'lane',
      ct: 'court',
    },
    ...{
      cres: 'crescent',
      pl: 'place',
      sq: 'square',
      terr: 'terrace',
      gdns: 'gardens',
      blvd: 'boulevard',
      bd: 'boulevard',
    },
  }),
);

export const inFull = (word: string): string => IN_FULL.get(word) ?? word.replace(/str$/, 'strasse');

export const wordsOf = (text: string | null | undefined): string[] =>
  (text ?? '')
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .replace(/[\p{M}'’]/gu, '')
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Of `Flat 2, 12 Park Rd, Newport`, only `12 Park Rd` counts. */
export function keysOf({ address_line_1, postal_code }: WrittenAddress): AddressKeys {
  const line = (address_line_1 ?? '').trim();
  const numbered = line.split(/,\s*/).findLast((part) => /^\d\S*\s+\p{L}/u.test(part));
  const parts = splitAddress((numbered ?? line).replace(/^(\d+) (\p{L}) (?=\S+ \S)/u, '$1$2 '));
  const street = wordsOf(parts.street).map(inFull).join('');
  return {
    house: street && `${wordsOf(parts.number).join('-')} ${street}`,
    street,
    postcode: wordsOf(postal_code).join(''),
  };
}

export const pinnedOf = (known: readonly KnownAddress[]): PinnedAddress[] =>
  known.flatMap(({ location, ...each }) => (location ? [{ ...keysOf(each), ...each, location }] : []));

/** Farther apart than this, two streets of one name are two streets. */
const SAME_STREET_METRES = 3000;

const areNear = (a: PinnedAddress, b: PinnedAddress): boolean =>
  metresBetween(a.location, b.location) < SAME_STREET_METRES;
const districtOf = ({ postcode }: AddressKeys): string => postcode.slice(0, -3);

function nearestDoor(street: readonly PinnedAddress[], { house }: AddressKeys): PinnedAddress | undefined {
  const door = Number.parseInt(house, 10);
  return nearest(street, (each) => Math.abs(Number.parseInt(each.house, 10) - door)) ?? street[0];
}

/**
 * Picks the house itself, or else its nearest neighbour in its street, or else its postcode. Of equals, the first
 * in `known` wins. A street of the same name in another part of town is never picked.
 */
export function placeByKeys(known: readonly PinnedAddress[], typed: AddressKeys): Placement {
  const inPostcode = typed.postcode ? known.filter(({ postcode }) => postcode === typed.postcode) : [];
  const centre = inPostcode.find(({ street }) => !street) ?? inPostcode[0];
  const named = typed.street ? known.filter(({ street }) => street === typed.street) : [];
  // A street without numbers is no house, although a house may have only a name.
  const houses = named.filter(({ house }) => house === typed.house);
  const house =
    houses.find(({ postcode }) => postcode === typed.postcode && postcode) ??
    houses.find((each) => !centre || areNear(each, centre));
  const isPlausible = (each: PinnedAddress): boolean =>
    centre
      ? areNear(each, centre)
      : !typed.postcode || !each.postcode || districtOf(each) === districtOf(typed);
  const best =
    house ??
    nearestDoor(
      inPostcode.filter(({ street }) => street === typed.street),
      typed,
    ) ??
    nearestDoor(named.filter(isPlausible), typed) ??
    centre;
  const isAmbiguous =
    best &&
    !typed.postcode &&
    (house ? houses : named).some((each) => each.postcode !== best.postcode && !areNear(each, best));
  const onRecord = isAmbiguous ? undefined : (house ?? houses[0]);
  const holds: Record<GeoWarning, unknown> = {
    not_enough_information: !/^\S/.test(typed.house),
    postcode_missing: !typed.postcode,
    address_not_found: !best,
    coordinates_imprecise: best && !house && !isAmbiguous,
    postcode_conflict: typed.postcode && onRecord?.postcode && onRecord.postcode !== typed.postcode,
    coordinates_unresolved: isAmbiguous,
  };
  return {
    location: best && !isAmbiguous ? best.location : null,
    postal_code: onRecord?.postal_code ?? null,
    warnings: GEO_WARNINGS.filter((warning) => holds[warning]),
  };
}

/** Whether the house itself was found, under the postcode given. */
export const isExact = ({ location, warnings }: Placement): boolean =>
  location !== null && !warnings.includes('coordinates_imprecise') && !warnings.includes('postcode_conflict');
