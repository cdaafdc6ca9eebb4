import { shareService } from '../../../../domain/booking/hours/slots.ts';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { DeliverySlot } from '../../../../domain/entities/deliverySlot.ts';
import { deliverySlot } from '../../../../domain/entities/deliverySlot.ts';
import type { OpeningTime } from '../../../../domain/entities/openingTime.ts';
import { openingTime } from '../../../../domain/entities/openingTime.ts';
import type { Weekday } from '../../../../domain/time/weekdays.ts';
import { WEEKDAYS } from '../../../../domain/time/weekdays.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { invalid, refuseFaults } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { areasOf } from './geography.ts';

export async function cityOfSiteOrOwn(
  { db }: Work,
  { city_id, place_id }: { city_id: number | null; place_id: number | null },
): Promise<number | null> {
  if (!place_id) return city_id ?? null;
  const site = db.selectFrom('places').select('city_id').where('id', '=', place_id);
  return (await site.executeTakeFirstOrThrow()).city_id;
}

const inWeekOrder = (weekdays: readonly Weekday[]): Weekday[] =>
  WEEKDAYS.filter((each) => weekdays.includes(each));

export const openingTimes: RecordRules<OpeningTime> = {
  entity: openingTime,
  cityOf: cityOfSiteOrOwn,
  bounds: () => ['city_id', 'place_id'],
  async derive(_work, { weekdays, book_by, book_days_before }) {
    refuseFaults({
      ...(weekdays.length === 0 && { weekdays: 'required' }),
      ...(book_days_before > 0 && !book_by && { book_by: 'required' }),
    });
    return { weekdays: inWeekOrder(weekdays) };
  },
};

/** Two such would leave it to chance which capacity holds. */
async function hasTwin({ db }: Work, slot: DeliverySlot, ownId = 0): Promise<boolean> {
  const { city_id, starts, ends, weekdays, service_ids } = slot;
  const sameTimes = await db
    .selectFrom('delivery_slots')
    .select(['weekdays', 'service_ids'])
    .where((row) => row.and({ city_id, starts, ends }))
    .where('service_area_id', 'is not distinct from', slot.service_area_id ?? null)
    .where('day', 'is not distinct from', slot.day ?? null)
    .where('id', '<>', ownId)
    .where('archived_at', 'is', null)
    .execute();
  return sameTimes.some(
    (other) =>
      (slot.day || other.weekdays.some((each) => weekdays.includes(each))) &&
      shareService(other.service_ids, service_ids),
  );
}

export const deliverySlots: RecordRules<DeliverySlot> = {
  entity: deliverySlot,
  bounds: () => ['service_area_id'],
  async derive(work, draft, before) {
    const { weekdays, day, starts, ends, city_id, service_area_id } = draft;
    const areaIds = idsOf(await areasOf(work, city_id));
    refuseFaults({
      ...(!day && weekdays.length === 0 && { weekdays: 'weekdays_or_date' }),
      ...(ends <= starts && ends !== '00:00' && { ends: 'backwards' }),
      ...(service_area_id && !areaIds.includes(service_area_id) && { service_area_id: 'other_city' }),
    });
    if (await hasTwin(work, draft, before?.id)) throw invalid({ starts: 'slot_exists' });
    return { weekdays: day ? [] : inWeekOrder(weekdays) };
  },
};
