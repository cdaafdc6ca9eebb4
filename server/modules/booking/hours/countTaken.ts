import { sql } from 'kysely';
import type { SlotUser } from '../../../../domain/booking/hours/slots.ts';
import { slotHolding, slotsOn } from '../../../../domain/booking/hours/slots.ts';
import type { TimeSpan } from '../../../../domain/booking/hours/spans.ts';
import { spanOn } from '../../../../domain/booking/hours/spans.ts';
import { memoize } from '../../../../domain/collections/memoize.ts';
import type { Point } from '../../../../domain/geo/points.ts';
import { lockNamed } from '../../../db/lockNamed.ts';
import type { Reading } from '../../platform/work/work.ts';
import type { CityHours } from './cityHours.ts';
import { slotUserAt } from './cityHours.ts';

/** Whoever counts a city's places in order to take one holds this until they commit. */
export async function lockSlots({ db }: Reading, cityId: number): Promise<void> {
  await lockNamed(db, 'slots', cityId);
}

interface Takers extends TimeSpan {
  service_id: number | null;
  location: Point | null;
  count: number;
}

/** The places taken on a day, by slot id: by orders that are not cancelled, and by holds. */
export async function countTaken(
  { db, now }: Reading,
  city: CityHours,
  day: string,
): Promise<Map<number, number>> {
  const whole = spanOn(day, '00:00', '00:00', city.zone);
  const isThatDay = sql`window_start_at >= ${whole.start_at} and window_start_at < ${whole.end_at}`;
  const { rows } = await sql<Takers>`
    select window_start_at as start_at, window_end_at as end_at, service_id,
      ${city.areas.length > 0 ? sql`location` : sql`null::jsonb`} as location, count(*)::int as count
    from (
      select window_start_at, window_end_at, service_id, location from jobs join orders on orders.id = order_id
      where kind = 'delivery' and main and jobs.status <> 'cancelled' and ${isThatDay} and city_id = ${city.cityId}
      union all
      select window_start_at, window_end_at, service_id, location from slot_holds
      where held_until > ${now} and ${isThatDay} and city_id = ${city.cityId}
    ) as takers where window_end_at is not null group by 1, 2, 3, 4`.execute(db);

  const slotsOf = memoize((user: SlotUser) => slotsOn(day, city.slots, user, city.zone), JSON.stringify);
  const taken = new Map<number, number>();
  for (const takers of rows) {
    const slot = slotHolding(slotsOf(slotUserAt(city, takers.location, takers.service_id)), takers);
    if (slot) taken.set(slot.id, (taken.get(slot.id) ?? 0) + takers.count);
  }
  return taken;
}
