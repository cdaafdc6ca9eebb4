import { isDeepStrictEqual } from 'node:util';
import type { Misfit } from '../../../../domain/booking/hours/fitTimes.ts';
import { fitTimes, isMisfit } from '../../../../domain/booking/hours/fitTimes.ts';
import type { DaySlot } from '../../../../domain/booking/hours/slots.ts';
import { slotHolding } from '../../../../domain/booking/hours/slots.ts';
import { morningOf } from '../../../../domain/booking/hours/wholeDay.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { OrderTimes } from '../../../../domain/orders/times.ts';
import { deliveryDayOf } from '../../../../domain/orders/times.ts';
import { addSeconds, secondsBetween } from '../../../../domain/time/instants.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { timesOf, windowOf } from '../orders/correctTimes.ts';
import type { Diary, OrderTrip } from './diary.ts';
import { diaryFor } from './diary.ts';
import { NoTimeFor, placeTaker } from './keepHours.ts';

/** An order with its two visits, as it is or as it would be. */
export interface Timed {
  order: Pick<OrderRow, 'city_id' | 'service_id' | 'day' | 'assign_policy'>;
  pickup: Job;
  delivery: Job;
  times: OrderTimes;
}

export const tripOfOrder = ({ order, pickup, delivery }: Timed, zone: string): OrderTrip => ({
  city: { id: order.city_id, time_zone: zone },
  placeId: pickup.place_id,
  location: delivery.location,
  serviceId: order.service_id,
});

async function slotOf(diary: Diary, booked: Timed, zone: string): Promise<DaySlot | undefined> {
  const { window_start_at: start_at, window_end_at: end_at } = booked.times;
  const table = await diary.timetableOf(tripOfOrder(booked, zone));
  if (!table || !start_at || !end_at) return undefined;
  return slotHolding(table.slots(localDay(start_at, zone)), { start_at, end_at });
}

const pickupTimes = ({ job_at, pickup }: OrderTimes): unknown[] => [job_at, windowOf(pickup)];

/** The times that an order would have after a change, or why it cannot have them. */
export async function fitMove(
  { now }: Reading,
  diary: Diary,
  was: Timed,
  is: Timed,
  zone: string,
  isJobTimeStated = false,
): Promise<OrderTimes | Misfit> {
  const table = await diary.timetableOf(tripOfOrder(is, zone));
  if (!table) return is.times;
  const { times } = is;
  const day = deliveryDayOf(was.times, zone);
  const isOnBoard = was.pickup.status === 'done' && localDay(times.job_at, zone) === was.order.day;
  const keepsPickup = isOnBoard || isDeepStrictEqual(pickupTimes(was.times), pickupTimes(times));
  const before = { day, slot: await slotOf(diary, was, zone), keepsPickup };
  const asked = { ...times, deadline_at: times.deadline_typed ? times.deadline_at : null };
  const fit = await fitTimes(table, asked, { now, isJobTimeStated, before });
  if (isMisfit(fit)) return fit;

  const fitted = { ...times, ...fit.times, job_at: fit.times.job_at ?? times.job_at };
  const followed = addSeconds(times.deadline_at, secondsBetween(times.job_at, fitted.job_at));
  return times.deadline_typed ? fitted : { ...fitted, deadline_at: fitted.window_end_at ?? followed };
}

/** Only a change of time or of slot is judged, so an order that was booked before the hours were set can still be edited. */
export async function moveWithinHours(
  work: Work,
  was: Timed,
  is: Timed,
  zone: string,
  isJobTimeStated: boolean,
): Promise<OrderTimes> {
  const timesJudged = ({ times }: Timed): unknown[] => [pickupTimes(times), windowOf(times)];
  const diary = diaryFor(work);
  if (isDeepStrictEqual(timesJudged(was), timesJudged(is))) {
    // An order that is given its first pin has been promised its time.
    if (!was.delivery.location || isDeepStrictEqual(tripOfOrder(was, zone), tripOfOrder(is, zone)))
      return is.times;
    const slotsOf = async (booked: Timed): Promise<unknown> =>
      (await diary.timetableOf(tripOfOrder(booked, zone)))?.slots(was.order.day);
    if (isDeepStrictEqual(await slotsOf(was), await slotsOf(is))) return is.times;
  }
  const times = await fitMove(work, diary, was, is, zone, isJobTimeStated);
  if (isMisfit(times)) throw new NoTimeFor(times);
  if (isJobTimeStated || is.order.assign_policy === 'queued' || times.job_at === was.times.job_at)
    return times;
  const morning = morningOf(times, await diary.timetableOf(tripOfOrder(is, zone)), zone, work.now);
  return { ...times, job_at: morning ?? times.job_at };
}

/** For a cancelled order, whose place may have been taken since. */
export async function refuseFullSlot(work: Work, order: OrderRow, zone: string): Promise<void> {
  const jobs = await jobsOf(work, order.id);
  const timed = {
    order,
    pickup: mainJob(jobs, 'pickup'),
    delivery: mainJob(jobs, 'delivery'),
    times: timesOf(order, jobs),
  };
  const slot = await slotOf(diaryFor(work), timed, zone);
  await placeTaker(work)(slot && { trip: tripOfOrder(timed, zone), slot });
}
