import { isDeepStrictEqual } from 'node:util';
import type { Point } from '../../../../domain/geo/points.ts';
import type { VisitInput } from '../../../../domain/orders/input.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import {
  type GeoWarning,
  isExact,
  keysOf,
  type WrittenAddress,
} from '../../../../domain/orders/placement.ts';
import { type AddressBookScope, searchAgain, storeEntries } from '../../geo/addresses/book.ts';
import { placeOne, placerFor } from '../../geo/addresses/placerFor.ts';
import type { Work } from '../../platform/work/work.ts';

/** The firm's staff correct an address on the firm's list for every company. Any other correction is the company's own. */
async function rememberPin(
  work: Work,
  { city_id, company_id }: AddressBookScope,
  address: WrittenAddress,
  location: Point,
  wrong: Point | null,
): Promise<void> {
  const { house, postcode } = keysOf(address);
  const entry = {
    city_id,
    address_line_1: address.address_line_1,
    postal_code: address.postal_code,
    location,
    wrong_pins: wrong ? [wrong] : [],
  };
  const listed = await work.db
    .selectFrom('addresses')
    .select(['address_line_1', 'postal_code'])
    .where((row) => row.and({ house, postcode, city_id, source: 'listed' }))
    .executeTakeFirst();
  // In the list's words, as the order's may name a flat or a person.
  const shared = listed && !work.actor?.companyIds ? [{ ...entry, ...listed }] : [];
  if (shared.length > 0)
    await work.db
      .updateTable('addresses')
      .set({ location })
      .where((row) => row.and({ house, postcode, city_id, source: 'corrected' }))
      .execute();
  await storeEntries(work, 'corrected', [{ ...entry, company_id }, ...shared]);
  await searchAgain(work, city_id);
}

/**
 * What a change to a job means for its pin. A new address without one is looked up, and a pin that a person set
 * goes into the address book. Gives nothing where the pin or its warnings stay as they are.
 */
export async function repin(
  work: Work,
  scope: AddressBookScope,
  job: Job,
  fields: Partial<VisitInput>,
): Promise<{ location?: Point; warnings?: GeoWarning[] }> {
  const address = { ...job, ...fields };
  const isElsewhere = !isDeepStrictEqual(keysOf(job), keysOf(address));
  const { location } = fields;
  if (!location) {
    if (!isElsewhere) return {};
    await work.db
      .updateTable('pin_searches')
      .set({ geocoder: null })
      .where('order_id', '=', job.order_id)
      .execute();
    const found = await placeOne(work, scope, address);
    // A guess does not replace a pin.
    const takesIt = found.location && (!job.location || isExact(found));
    return { warnings: found.warnings, ...(takesIt && found.location && { location: found.location }) };
  }
  if (!work.actor) return {};
  const isMoved = !isDeepStrictEqual(location, job.location);
  // A form sends the whole address, with the pin that it had or was offered. A pin sent alone is meant.
  if (fields.address_line_1 !== undefined) {
    if (!isMoved && !isElsewhere) return {};
    const offered = (await placerFor(work, scope, [address]))(address);
    if (isDeepStrictEqual(offered.location, location)) return { warnings: offered.warnings };
  }
  await rememberPin(work, scope, address, location, isMoved && !isElsewhere ? job.location : null);
  return { warnings: [] };
}
