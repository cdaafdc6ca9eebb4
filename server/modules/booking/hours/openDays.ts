import type { Timetable } from '../../../../domain/booking/hours/fitTimes.ts';
import { fitTimes, isMisfit } from '../../../../domain/booking/hours/fitTimes.ts';
import type { DaySlot } from '../../../../domain/booking/hours/slots.ts';
import type { TimeSpan } from '../../../../domain/booking/hours/spans.ts';
import { spanOn } from '../../../../domain/booking/hours/spans.ts';
import type { OpenDay } from '../../../../domain/booking/openDays.ts';
import { daysFrom } from '../../../../domain/booking/repeats.ts';
import type { OrderTimes, TimeWindow } from '../../../../domain/orders/times.ts';
import { daysLater, deliveryDayOf } from '../../../../domain/orders/times.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { earlier } from '../../../../domain/time/instants.ts';
import { daysBetween, localDay } from '../../../../domain/time/localTime.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import type { Reading } from '../../platform/work/work.ts';
import { timesOf } from '../orders/correctTimes.ts';
import type { OrderTrip } from './diary.ts';
import { diaryFor } from './diary.ts';
import { fitMove, tripOfOrder } from './moveWithinHours.ts';

type Try = (day: string, slot?: DaySlot) => Promise<boolean>;

async function listOpenDays(
  table: Timetable | undefined,
  days: readonly string[],
  fits: Try,
): Promise<OpenDay[]> {
  const open: OpenDay[] = [];
  for (const day of days) {
    const all = table?.slots(day);
    if (!table || !all) {
      if (await fits(day)) open.push({ day, slots: null });
      continue;
    }
    const slots = [];
    for (const slot of all) {
      const left = await table.placesLeft(slot);
      if (left > 0 && (await fits(day, slot)))
        slots.push({ start_at: slot.start_at, end_at: slot.end_at, left });
    }
    if (slots.length > 0) open.push({ day, slots });
  }
  return open;
}

/** The times of an order that names a day, or a slot on it, and nothing more. */
export function windowFor(day: string, zone: string, slot?: TimeSpan): TimeWindow {
  const { start_at, end_at } = slot ?? spanOn(day, '00:00', '23:59', zone);
  return { window_start_at: start_at, window_end_at: end_at };
}

/** When a new order could be delivered, from today on. */
export async function openDaysOfTrip(reading: Reading, trip: OrderTrip, count: number): Promise<OpenDay[]> {
  const { now } = reading;
  const zone = trip.city.time_zone;
  const table = await diaryFor(reading).timetableOf(trip);
  return listOpenDays(table, daysFrom(localDay(now, zone), count), async (day, slot) => {
    if (!table) return true;
    const fit = await fitTimes(table, windowFor(day, zone, slot), { now, isJobTimeStated: false });
    return !isMisfit(fit) && fit.slot?.id === slot?.id;
  });
}

/** The same local times on `day`, or those of a slot. */
export function timesMovedTo(
  times: OrderTimes,
  from: string,
  day: string,
  zone: string,
  slot?: TimeSpan,
): OrderTimes {
  const moved = daysLater(times, daysBetween(from, day), zone);
  if (!slot) return moved;
  const { start_at, end_at } = slot;
  const isInTime = (time: Instant | null | undefined): boolean => !time || time < end_at;
  return {
    ...windowFor(day, zone, slot),
    job_at: start_at,
    ready_at: isInTime(moved.ready_at) ? moved.ready_at : null,
    deadline_at: end_at,
    deadline_typed: false,
    pickup: isInTime(moved.pickup.window_start_at)
      ? moved.pickup
      : { window_start_at: null, window_end_at: null },
  };
}

/** Whether an order could still be delivered by these times. */
export const areAhead = (times: OrderTimes, now: Instant): boolean =>
  earlier(times.deadline_at, times.window_end_at ?? times.deadline_at) >= now;

/** The days and slots that its delivery could move to now, from today or from `first`. */
export async function openDaysOfOrder(
  reading: Reading,
  order: OrderRow,
  count = 14,
  first?: string,
): Promise<OpenDay[]> {
  const zone = await zoneOfCity(reading, order.city_id);
  const jobs = await jobsOf(reading, order.id);
  const [pickup, delivery] = [mainJob(jobs, 'pickup'), mainJob(jobs, 'delivery')];
  const was = { order, pickup, delivery, times: timesOf(order, jobs) };
  const diary = diaryFor(reading);
  const table = await diary.timetableOf(tripOfOrder(was, zone));
  return listOpenDays(table, daysFrom(first ?? localDay(reading.now, zone), count), async (day, slot) => {
    const times = timesMovedTo(was.times, deliveryDayOf(was.times, zone), day, zone, slot);
    return (
      areAhead(times, reading.now) && !isMisfit(await fitMove(reading, diary, was, { ...was, times }, zone))
    );
  });
}
