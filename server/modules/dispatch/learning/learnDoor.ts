import { isDeepStrictEqual } from 'node:util';
import { doorAfter } from '../../../../domain/geo/doors.ts';
import { metresBetween } from '../../../../domain/geo/points.ts';
import { keysOf } from '../../../../domain/orders/placement.ts';
import { storeEntries } from '../../geo/addresses/book.ts';
import { NAMESAKE_METRES } from '../../geo/gazetteer/surroundings.ts';
import type { Work } from '../../platform/work/work.ts';
import type { FinishedStop } from './finishedStops.ts';

/** Notes in the company's address book where a delivery was really made. */
export async function learnDoor(work: Work, stop: FinishedStop): Promise<void> {
  const {
    city_id,
    company_id,
    address_line_1,
    address_line_2,
    postal_code,
    location: pin,
    geo_warnings,
  } = stop;
  const { house, postcode } = keysOf(stop);
  const isGuess = geo_warnings.includes('coordinates_imprecise');
  const isOnlyStreet = isGuess && geo_warnings.includes('not_enough_information');
  if (!stop.is_delivered || !house || isOnlyStreet) return;
  const entries = await work.db
    .selectFrom('addresses')
    .select(['source', 'location', 'sightings', 'is_doubted'])
    .where((row) => row.and({ house, postcode, city_id, company_id }))
    .execute();
  // With no position, all that is known is that a pin which came with the order led to the door.
  const wasGiven = entries.some(
    ({ source, location }) => source === 'delivered' && isDeepStrictEqual(location, pin),
  );
  const here = stop.fix ?? (wasGiven ? pin : null);
  const known = entries.find(
    ({ source, location }) => source === 'visited' && metresBetween(location, pin) < NAMESAKE_METRES,
  );
  const door = here && doorAfter(known, pin, isGuess, here);
  if (door)
    await storeEntries(work, 'visited', [
      { city_id, company_id, address_line_1, address_line_2, postal_code, ...door },
    ]);
}
