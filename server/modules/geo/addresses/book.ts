import { type RawBuilder, sql } from 'kysely';
import { valueAt } from '../../../../domain/collections/lists.ts';
import { ADDRESS_SOURCES, type AddressSource } from '../../../../domain/geo/addressBook.ts';
import { metresBetween, type Point } from '../../../../domain/geo/points.ts';
import { inFull, keysOf, type WrittenAddress, wordsOf } from '../../../../domain/orders/placement.ts';
import { rowsLike } from '../../../db/expressions.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';
import { findOnMap } from './findOnMap.ts';

/** Whose addresses are meant: the firm's own in one city, and one company's. With no company, all that the reader sees. */
export interface AddressBookScope {
  city_id: number;
  company_id?: number | null;
}

export type NewEntry = AddressBookScope &
  WrittenAddress & { location: Point; wrong_pins?: Point[]; sightings?: Point[]; is_doubted?: boolean };

export const inAddressBook = (
  { actor }: Reading,
  { city_id, company_id }: AddressBookScope,
): RawBuilder<boolean> =>
  sql`city_id = ${city_id} and ${inScope(actor, 'addresses')} and not is_doubted
    and (company_id is null or ${company_id ? sql`company_id = ${company_id}` : sql`true`})`;

export const BY_TRUST = sql`array_position(${ADDRESS_SOURCES}::text[], source), company_id nulls last`;

/** Farther than this from the house that a slip was taken for, a pin shows that it was no slip. */
const SLIP_METRES = 100;

/** The map's house that an entry stands in for. A pin that only came with an order does not outrank the map. */
function mapHouseOf(reading: Reading, source: AddressSource, entry: NewEntry): string | null {
  if (source !== 'corrected' && source !== 'visited') return null;
  const { spelt, location, isSlip } = findOnMap(reading, entry.city_id, entry) ?? {};
  if (!spelt || !location) return null;
  return isSlip && metresBetween(location, entry.location) > SLIP_METRES ? null : keysOf(spelt).house;
}

/** Adds entries in one statement. One that the same source gave before gets the new pin, and its words. */
export async function storeEntries(
  reading: Reading,
  source: AddressSource,
  entries: readonly NewEntry[],
): Promise<void> {
  const rows = entries.map((entry) => {
    const {
      city_id,
      company_id,
      address_line_1,
      postal_code,
      location,
      wrong_pins = [],
      sightings = [],
      is_doubted = false,
    } = entry;
    const keys = keysOf(entry);
    const words = wordsOf(`${address_line_1 ?? ''} ${postal_code ?? ''}`);
    return {
      ...{
        city_id,
        company_id,
        source,
        address_line_1,
        postal_code,
        location,
        wrong_pins,
        sightings,
        is_doubted,
        ...keys,
      },
      map_house: mapHouseOf(reading, source, entry),
      search_text: ` ${[...new Set([...words, ...words.map(inFull), keys.postcode])].join(' ')} `,
    };
  });
  const byKey = new Map(
    rows.map((row) => [[row.house, row.postcode, row.city_id, row.company_id].join(), row]),
  );
  if (byKey.size === 0) return;
  // In one order, so that two transactions cannot each wait for a row of the other's.
  const sorted = [...byKey.keys()].sort().map((key) => valueAt(byKey, key));
  const columns = sql`city_id, company_id, source, address_line_1, postal_code, location, wrong_pins, sightings, is_doubted, search_text, house, map_house, street, postcode`;
  await sql`insert into addresses (${columns})
    select ${columns} from ${rowsLike('addresses', sorted)}
    on conflict (house, postcode, city_id, source, coalesce(company_id, 0)) do update
    set location = excluded.location, wrong_pins = addresses.wrong_pins || excluded.wrong_pins,
      sightings = excluded.sightings, is_doubted = excluded.is_doubted, map_house = excluded.map_house,
      address_line_1 = excluded.address_line_1, search_text = excluded.search_text
    where (addresses.location, addresses.sightings) <> (excluded.location, excluded.sightings)`.execute(
    reading.db,
  );
}

/** Has the city's orders that wait for a pin looked for again. */
export async function searchAgain({ db }: Reading, cityId: number): Promise<void> {
  await db
    .updateTable('pin_searches')
    .set({ geocoder: null })
    .where('geocoder', 'is not', null)
    .where(
      'order_id',
      'in',
      db
        .selectFrom('orders')
        .select('id')
        .where('city_id', '=', cityId)
        .where(sql<boolean>`live and not located`),
    )
    .execute();
}
