import { customer } from '../../../domain/entities/customer.ts';
import { place } from '../../../domain/entities/place.ts';
import {
  type KnownAddress,
  type Placement,
  placeAmong,
  type StreetAddress,
} from '../../../domain/orders/addresses.ts';
import type { Reading } from '../../work.ts';
import { orderSource } from '../orders/orderSource.ts';
import { matchingRecords } from '../records/listRecords.ts';
import { tableSource } from '../records/readRecords.ts';

const NEWEST = 25;

/** There is no outside geocoder: an address is placed by the sites, customers and orders that the reader sees. */
export async function locateAddress(
  reading: Reading,
  cityId: number,
  typed: StreetAddress & { postal_code: string },
  gazetteer: readonly KnownAddress[] = [],
): Promise<Placement> {
  const queries = [`${typed.number} ${typed.street}`, typed.street, typed.postal_code].filter(Boolean);
  const known: KnownAddress[] = [];
  for (const q of queries) {
    for (const source of [tableSource(place), tableSource(customer), orderSource]) {
      const { query } = await matchingRecords(reading, source, { q: q.slice(0, 255), city_id: cityId });
      const addresses = query.clearSelect().select(['address_line_1', 'postal_code', 'location']);
      known.push(...(await addresses.orderBy('id', 'desc').limit(NEWEST).$castTo<KnownAddress>().execute()));
    }
    // The house itself, with the postcode as typed: nothing better is to be found.
    if (placeAmong(known, typed).warnings.length === 0) break;
  }
  return placeAmong([...known, ...gazetteer], typed);
}
