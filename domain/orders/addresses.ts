import { type DistanceUnit, metresBetween, metresPer, type Point } from '../geo/points.ts';

/** An address line in the two parts that the position picker asks for. */
export interface StreetAddress {
  number: string;
  street: string;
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

export type PickupWarning = 'postcode_differs' | 'far' | 'unchanged';

/** In the firm's distance unit. */
const FAR = 2;

type Pickup = KnownAddress & { address_line_2: string | null };

/** What a person must confirm before a pickup is moved. */
export function pickupWarnings(before: Pickup, after: Pickup, unit: DistanceUnit): PickupWarning[] {
  const moved = before.location && after.location ? metresBetween(before.location, after.location) : 0;
  const keepsItsWords = (['address_line_1', 'address_line_2', 'postal_code'] as const).every((name) =>
    isSame(before[name], after[name]),
  );
  const holds: Record<PickupWarning, unknown> = {
    postcode_differs: before.postal_code && !isSame(before.postal_code, after.postal_code),
    far: moved > FAR * metresPer(unit),
    unchanged: keepsItsWords && moved === 0 && Boolean(before.location) === Boolean(after.location),
  };
  return (Object.keys(holds) as PickupWarning[]).filter((warning) => holds[warning]);
}
