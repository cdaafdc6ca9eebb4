import { memoize } from '../../../../domain/collections/memoize.ts';
import type { Holiday } from '../../../../domain/entities/holiday.ts';
import { holiday } from '../../../../domain/entities/holiday.ts';
import type { Holidays } from '../../../../domain/time/holidays.ts';
import { daysBefore } from '../../../../domain/time/instants.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import type { Reading } from '../../platform/work/work.ts';
import { cityOfSiteOrOwn } from './hours.ts';

/** Work that a holiday has put off may still lie ahead, even after weeks of closing. */
const DAYS_BACK = 60;

export const holidays: RecordRules<Holiday> = {
  entity: holiday,
  cityOf: cityOfSiteOrOwn,
  bounds: () => ['city_id', 'place_id'],
};

/** Gives the recent and coming holidays of a city, and of one of its sites, those of the whole firm among them. */
export async function loadHolidays({
  db,
  now,
}: Reading): Promise<(cityId: number, placeId: number | null) => Holidays> {
  const all = await db
    .selectFrom('holidays')
    .select(['day', 'name', 'closed', 'city_id', 'place_id'])
    .where('archived_at', 'is', null)
    .where('day', '>=', daysBefore(now, DAYS_BACK).slice(0, 10))
    .orderBy('closed')
    .orderBy('id')
    .execute();
  return memoize((cityId: number, placeId: number | null) => {
    const own = all.filter(({ city_id, place_id }) =>
      place_id ? place_id === placeId : (city_id ?? cityId) === cityId,
    );
    return new Map(own.map(({ day, name, closed }) => [day, { name, closed }]));
  });
}
