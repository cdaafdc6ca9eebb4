import { memoize } from '../../../../domain/collections/memoize.ts';
import { type Holiday, holiday } from '../../../../domain/entities/holiday.ts';
import type { Holidays } from '../../../../domain/time/holidays.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import type { Reading } from '../../platform/work/work.ts';

/** Work that a holiday has put off may still lie ahead, even after weeks of closing. */
const DAYS_BACK = 60;

export const holidays: RecordRules<Holiday> = { entity: holiday, bounds: () => ['city_id'] };

/** Gives each city's recent and coming holidays, those of the whole firm among them. */
export async function loadHolidays({ db, now }: Reading): Promise<(cityId: number) => Holidays> {
  const all = await db
    .selectFrom('holidays')
    .select(['day', 'name', 'city_id'])
    .where('archived_at', 'is', null)
    .where('day', '>=', addMinutes(now, -DAYS_BACK * 24 * 60).slice(0, 10))
    .orderBy('id')
    .execute();
  return memoize((cityId: number) => {
    const own = all.filter(({ city_id }) => (city_id ?? cityId) === cityId);
    return new Map(own.map(({ day, name }) => [day, name]));
  });
}
