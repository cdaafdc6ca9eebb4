import { sql } from 'kysely';
import { groupBy } from '../../../../domain/collections/lists.ts';
import type { KnownAddress } from '../../../../domain/orders/addresses.ts';
import {
  type AddressKeys,
  isExact,
  keysOf,
  type PinnedAddress,
  type Placement,
  pinnedOf,
  placeByKeys,
  type WrittenAddress,
} from '../../../../domain/orders/placement.ts';
import { inScope } from '../../platform/records/scope.ts';
import { paced } from '../../platform/work/stoppable.ts';
import { isInCommand, type Reading } from '../../platform/work/work.ts';
import type { MapPlacement } from '../gazetteer/findAddress.ts';
import { type AddressBookScope, BY_TRUST, inAddressBook } from './book.ts';
import { findOnMap } from './findOnMap.ts';
import { geocoderFor, isGeocoderDown, questionOf } from './geocoder.ts';
import { betterGuess, houseWithMap, type Recorded, withoutNamesakes } from './withMap.ts';

/** How long someone who waits for the answer may queue for the geocoder. */
const PATIENCE_SECONDS = 5;

const distinct = (values: (string | null | undefined)[]): string[] => [
  ...new Set(values.flatMap((each) => each || [])),
];

/** The sites and customers that share a first line or a postcode with one of the addresses. */
async function pinnedRecords(
  { db, actor }: Reading,
  scope: AddressBookScope,
  addresses: readonly WrittenAddress[],
): Promise<PinnedAddress[]> {
  const texts = addresses.flatMap(({ address_line_1, postal_code }) => [address_line_1, postal_code]);
  const wanted = distinct(texts.map((text) => text?.replaceAll(' ', '').toLowerCase()));
  const isOwn = scope.company_id ? sql`company_id = ${scope.company_id}` : sql`true`;
  const columns = sql`address_line_1, postal_code, location`;
  const inUse = sql`city_id = ${scope.city_id} and archived_at is null and location is not null`;
  const { rows } = await sql<KnownAddress>`
    with wanted as (select unnest(${wanted}::text[]) as key)
    select * from (
      select ${columns} from places where ${inUse} and (${isOwn} or shared) and ${inScope(actor, 'places')}
      union all select ${columns} from customers where ${inUse} and ${isOwn} and ${inScope(actor, 'customers')}
    ) as known
    where lower(replace(address_line_1, ' ', '')) in (select key from wanted)
      or lower(replace(postal_code, ' ', '')) in (select key from wanted)`.execute(db);
  return pinnedOf(rows);
}

/** What is on record in the addresses' streets and postcodes, the most trusted first. */
async function recordsNear(
  reading: Reading,
  scope: AddressBookScope,
  addresses: readonly WrittenAddress[],
): Promise<Recorded[]> {
  const keys = addresses.map(keysOf);
  const rows = await reading.db
    .selectFrom('addresses')
    .select([
      'source',
      'house',
      'map_house',
      'street',
      'postcode',
      'address_line_1',
      'postal_code',
      'location',
    ])
    .where(inAddressBook(reading, scope))
    .where(
      sql<boolean>`(street = any(${distinct(keys.map(({ street }) => street))})
        or map_house = any(${distinct(keys.map(({ house }) => house))})
        or postcode = any(${distinct(keys.map(({ postcode }) => postcode))}))`,
    )
    .orderBy(BY_TRUST)
    .orderBy('id')
    .execute();
  const entries = rows.flatMap(({ map_house: house, ...entry }) =>
    house && house !== entry.house
      ? [entry, { ...entry, house, street: house.replace(/^\S* /, '') }]
      : [entry],
  );
  return [
    ...entries.filter(({ source }) => source === 'corrected'),
    ...(await pinnedRecords(reading, scope, addresses)),
    ...entries.filter(({ source }) => source !== 'corrected'),
  ];
}

function indexBy(known: readonly Recorded[], key: keyof AddressKeys): (keys: AddressKeys) => Recorded[] {
  const index = groupBy(
    known.filter((each) => each[key]),
    (each) => each[key],
  );
  return (keys) => index.get(keys[key]) ?? [];
}

/**
 * Places any of `addresses` by what is on record, the city's map, and what the geocoder has answered before. It takes a
 * few queries, however many they are.
 */
export async function placerFor(
  reading: Reading,
  scope: AddressBookScope,
  addresses: readonly WrittenAddress[],
): Promise<(address: WrittenAddress) => Placement> {
  const onMap = new Map<WrittenAddress, MapPlacement | undefined>();
  for await (const address of paced(addresses, reading.signal))
    onMap.set(address, findOnMap(reading, scope.city_id, address));
  const spelt = [...onMap.values()].flatMap((found) => found?.spelt ?? []);
  const known = await recordsNear(reading, scope, [...addresses, ...spelt]);
  const [sameHouse, sameStreet, samePostcode] = [
    indexBy(known, 'house'),
    indexBy(known, 'street'),
    indexBy(known, 'postcode'),
  ];
  const geocoder = await geocoderFor(reading, scope.city_id);
  const answerTo = await geocoder?.remembered(reading, addresses.map(questionOf));

  return (address) => {
    const keys = keysOf(address);
    const mapped = onMap.get(address) ?? findOnMap(reading, scope.city_id, address);
    const house = mapped ? houseWithMap(sameHouse, address, mapped) : placeByKeys(sameHouse(keys), keys);
    if (house && isExact(house) && (house.postal_code || mapped)) return house;
    const answer = answerTo?.(questionOf(address));
    const inStreet = mapped ? withoutNamesakes(sameStreet(keys), address, mapped) : sameStreet(keys);
    const byBook = placeByKeys([...inStreet, ...samePostcode(keys), ...pinnedOf(answer ?? [])], keys);
    const placement = mapped ? betterGuess(byBook, mapped) : byBook;
    return geocoder && !answer && !isExact(placement) ? { ...placement, can_ask: true } : placement;
  };
}

/** For an address that the geocoder was to be asked about, and was not. A guess is used only while it is down. */
export function withoutAnswer(placement: Placement, isDown: boolean): Placement {
  if (!placement.can_ask || (isDown && placement.location)) return placement;
  const aboutTheWords = placement.warnings.filter(
    (each) => each === 'not_enough_information' || each === 'postcode_missing',
  );
  return { ...placement, location: null, warnings: [...aboutTheWords, 'coordinates_unresolved'] };
}

/** Places one address, and asks the geocoder if the house is not on record. Safe in a transaction, which never queues for it. */
export async function placeOne(
  reading: Reading,
  scope: AddressBookScope,
  address: WrittenAddress,
): Promise<Placement> {
  const place = async (): Promise<Placement> => (await placerFor(reading, scope, [address]))(address);
  let placement = await place();
  if (!placement.can_ask) return placement;
  const geocoder = await geocoderFor(reading, scope.city_id);
  if (isInCommand(reading))
    reading.fetchFirst(async (outside) => geocoder?.ask(outside, questionOf(address), 0), { inTurn: true });
  else if (await geocoder?.ask(reading, questionOf(address), PATIENCE_SECONDS)) placement = await place();
  return withoutAnswer(placement, await isGeocoderDown(reading));
}
