import { METRES_PER_MILE, metresBetween, type Point } from '../geo.ts';

/** An address line in the two parts that the position picker asks for. */
export interface StreetAddress {
  number: string;
  street: string;
}

export type GeoWarning =
  | 'not_enough_information'
  | 'postcode_missing'
  | 'address_not_found'
  | 'coordinates_imprecise'
  | 'postcode_conflict';

/** The best that is known of where an address is. */
export interface Placement {
  location: Point | null;
  /** The postcode on record for it. The one that was typed stays until a person chooses. */
  postal_code: string | null;
  warnings: GeoWarning[];
}

export interface KnownAddress {
  address_line_1: string | null;
  postal_code: string | null;
  location: Point | null;
}

const NUMBER_COMES_FIRST = ['GB', 'IE', 'FR', 'LU', 'US', 'CA', 'AU', 'NZ', 'ZA', 'IN', 'SG', 'HK'];

export const joinAddress = ({ number, street }: StreetAddress, country = 'GB'): string =>
  (NUMBER_COMES_FIRST.includes(country) ? [number.trim(), street.trim()] : [street.trim(), number.trim()])
    .join(' ')
    .trim();

export function splitAddress(line: string): StreetAddress {
  const { number = '', street = line } =
    (
      /^(?<number>\d[^\s,]*)[\s,]+(?<street>.+)$/.exec(line) ??
      /^(?<street>.*[^\s,])[\s,]+(?<number>\d\S*)$/.exec(line)
    )?.groups ?? {};
  return { number, street };
}

const plain = (text: string | null | undefined): string =>
  (text ?? '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

const isSame = (a: string | null | undefined, b: string | null | undefined): boolean => plain(a) === plain(b);

/** Picks the house itself, or else its nearest neighbour in its street, or else one with its postcode. */
export function placeAmong(
  known: readonly KnownAddress[],
  typed: StreetAddress & { postal_code: string },
): Placement {
  const [street, postcode] = [plain(typed.street), plain(typed.postal_code)];
  const hasPostcode = ({ postal_code }: KnownAddress): boolean =>
    postcode !== '' && plain(postal_code) === postcode;
  const doorsAway = ({ number }: StreetAddress): number =>
    Math.abs(Number.parseInt(number, 10) - Number.parseInt(typed.number, 10)) || 0;
  const pinned = known
    .filter((each) => each.location && (plain(each.address_line_1).includes(street) || hasPostcode(each)))
    .map((each) => ({ ...each, ...splitAddress(each.address_line_1 ?? '') }));
  const inStreet = pinned
    .filter((each) => plain(each.street) === street)
    .sort((a, b) => doorsAway(a) - doorsAway(b));
  const houses = pinned.filter((each) => isSame(each.number + each.street, typed.number + typed.street));
  const house = houses.find(hasPostcode) ?? houses[0];
  const best = house ?? inStreet.find(hasPostcode) ?? inStreet[0] ?? pinned.find(hasPostcode);
  const holds: Record<GeoWarning, unknown> = {
    not_enough_information: !typed.number,
    postcode_missing: !typed.postal_code,
    address_not_found: !best,
    coordinates_imprecise: best && !house,
    postcode_conflict: typed.postal_code && house?.postal_code && !hasPostcode(house),
  };
  return {
    location: best?.location ?? null,
    postal_code: house?.postal_code ?? null,
    warnings: (Object.keys(holds) as GeoWarning[]).filter((warning) => holds[warning]),
  };
}

export type PickupWarning = 'postcode_differs' | 'far' | 'unchanged';

/** In the firm's distance unit. */
const FAR = 2;

type Pickup = KnownAddress & { address_line_2: string | null };

/** What a person must confirm before a pickup is moved. */
export function pickupWarnings(before: Pickup, after: Pickup, unit: 'miles' | 'km'): PickupWarning[] {
  const moved = before.location && after.location ? metresBetween(before.location, after.location) : 0;
  const keepsItsWords = (['address_line_1', 'address_line_2', 'postal_code'] as const).every((name) =>
    isSame(before[name], after[name]),
  );
  const holds: Record<PickupWarning, unknown> = {
    postcode_differs: before.postal_code && !isSame(before.postal_code, after.postal_code),
    far: moved > FAR * (unit === 'km' ? 1000 : METRES_PER_MILE),
    unchanged: keepsItsWords && moved === 0 && Boolean(before.location) === Boolean(after.location),
  };
  return (Object.keys(holds) as PickupWarning[]).filter((warning) => holds[warning]);
}
