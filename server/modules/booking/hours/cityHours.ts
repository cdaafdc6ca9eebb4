import { sql } from 'kysely';
import type { SlotUser } from '../../../../domain/booking/hours/slots.ts';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { DeliverySlot } from '../../../../domain/entities/deliverySlot.ts';
import type { OpeningTime } from '../../../../domain/entities/openingTime.ts';
import { outlineContains } from '../../../../domain/geo/outlines.ts';
import type { Point } from '../../../../domain/geo/points.ts';
import type { Holidays } from '../../../../domain/time/holidays.ts';
import { daysBefore } from '../../../../domain/time/instants.ts';
import type { Area } from '../../firm/network/geography.ts';
import { areasOf } from '../../firm/network/geography.ts';
import { loadHolidays } from '../../firm/network/holidays.ts';
import type { Reading } from '../../platform/work/work.ts';

/** All that a city and its sites have set. */
export interface CityHours {
  cityId: number;
  zone: string;
  times: OpeningTime[];
  slots: DeliverySlot[];
  /** Those that have slots of their own. */
  areas: Area[];
  holidaysAt: (placeId: number | null) => Holidays;
}

/** Undefined, after one query, for a city that has set nothing. */
export async function loadCityHours(
  reading: Reading,
  cityId: number,
  zone: string,
): Promise<CityHours | undefined> {
  const { db, now } = reading;
  const oldestDay = daysBefore(now, 2).slice(0, 10);
  const isHere = sql<boolean>`archived_at is null and coalesce(city_id, ${cityId}) = ${cityId}`;
  const { rows } = await sql`select where exists (select from opening_times where ${isHere})
    or exists (select from delivery_slots where ${isHere})
    or exists (select from holidays where ${isHere} and closed and day >= ${oldestDay})`.execute(db);
  if (rows.length === 0) return undefined;

  const times = await db.selectFrom('opening_times').selectAll().where(isHere).execute();
  const slots = await db
    .selectFrom('delivery_slots')
    .selectAll()
    .where(isHere)
    .where(sql<boolean>`(day is null or day >= ${oldestDay})`)
    .orderBy('id')
    .execute();
  const areaIds = new Set(slots.flatMap(({ service_area_id }) => service_area_id ?? []));
  const areas = areaIds.size > 0 ? (await areasOf(reading, cityId)).filter(({ id }) => areaIds.has(id)) : [];
  const holidaysOf = await loadHolidays(reading);
  return { cityId, zone, times, slots, areas, holidaysAt: (placeId) => holidaysOf(cityId, placeId) };
}

/** A city's own hours stand in for those of the whole firm. */
export function firmTimesOf({ times }: CityHours): OpeningTime[] {
  const firms = times.filter(({ place_id }) => !place_id);
  return firms.some(({ city_id }) => city_id) ? firms.filter(({ city_id }) => city_id) : firms;
}

export const slotUserAt = (
  { areas }: CityHours,
  location: Point | null,
  serviceId: number | null,
): SlotUser => ({
  areaIds: idsOf(areas.filter(({ coordinates }) => location && outlineContains(coordinates, location))),
  serviceId,
});
