import { daysFrom } from '../../../../domain/booking/repeats.ts';
import { DAYS_BOOKED_AHEAD } from '../../../../domain/booking/standingOrders.ts';
import type { StandingOrder } from '../../../../domain/entities/standingOrder.ts';
import type { Holidays } from '../../../../domain/time/holidays.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { wallClock } from '../../../../domain/time/localTime.ts';
import { loadHolidays } from '../../firm/network/holidays.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import type { Reading } from '../../platform/work/work.ts';

/** What a site's standing orders are booked by. */
export interface Calendar {
  zone: string;
  holidays: Holidays;
  today: string;
  /** On the city's clocks, such as `2027-03-28T09:00`. */
  localNow: string;
  /** Today, and the days ahead whose orders are booked. */
  bookedDays: string[];
}

export function calendarAt(now: Instant, zone: string, holidays: Holidays): Calendar {
  const localNow = wallClock(now, zone);
  const today = localNow.slice(0, 10);
  return { zone, holidays, today, localNow, bookedDays: daysFrom(today, DAYS_BOOKED_AHEAD + 1) };
}

export async function calendarOf(from: Reading, { city_id, place_id }: StandingOrder): Promise<Calendar> {
  const zone = await zoneOfCity(from, city_id);
  return calendarAt(from.now, zone, (await loadHolidays(from))(city_id, place_id));
}
