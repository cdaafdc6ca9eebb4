import { dayToRepeat } from '../../../../domain/booking/bookAgain.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { addMinutes, type Instant } from '../../../../domain/time/instants.ts';
import { addDays, addLocalDays, daysBetween, localDay } from '../../../../domain/time/localTime.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { loadHolidays } from '../../firm/network/holidays.ts';
import type { Reading } from '../../platform/work/work.ts';

type Visit = { order: OrderRow; job: Job };
type Window = Pick<Job, 'window_start_at' | 'window_end_at'>;

interface Times {
  job_at: Instant | null;
  ready_at: Instant | null;
  pickupWindow: Window;
  /** One for each drop. */
  windows: Window[];
}

/** Null for "as soon as possible", and for a job time that only followed a window. */
function chosenJobTime(order: OrderRow, pickup: Job, drops: readonly Visit[]): Instant | null {
  const starts = [pickup, ...drops.map(({ job }) => job)].map(({ window_start_at }) => window_start_at);
  const isAsap = order.job_at < addMinutes(order.created_at, 1);
  return isAsap || starts.includes(order.job_at) ? null : order.job_at;
}

/** The same times of day, all on `day`. Goods that were ready days before are simply ready. */
function timesOn(day: string, { order, job: pickup }: Visit, drops: readonly Visit[], zone: string): Times {
  const moved = (time: Instant | null, of: OrderRow): Instant | null =>
    time && localDay(time, zone) >= addDays(of.day, -1)
      ? addLocalDays(time, daysBetween(of.day, day), zone)
      : null;
  const windowOf = (visit: Visit): Window => ({
    window_start_at: moved(visit.job.window_start_at, visit.order),
    window_end_at: moved(visit.job.window_end_at, visit.order),
  });
  return {
    job_at: moved(chosenJobTime(order, pickup, drops), order),
    ready_at: moved(order.ready_at, order),
    pickupWindow: windowOf({ order, job: pickup }),
    windows: drops.map(windowOf),
  };
}

/** An order's times of day, on the next day that they can all be kept. */
export async function timesAgain(
  from: Reading,
  pickup: Visit,
  drops: readonly Visit[],
  zone: string,
): Promise<Times> {
  const { day, city_id, place_id } = pickup.order;
  const { job_at, ready_at, pickupWindow, windows } = timesOn(day, pickup, drops, zone);
  const [first] = [job_at, ready_at, ...[pickupWindow, ...windows].flatMap(Object.values)]
    .filter(Boolean)
    .sort();
  const next = first
    ? dayToRepeat(day, first, from.now, zone, (await loadHolidays(from))(city_id, place_id))
    : day;
  return timesOn(next, pickup, drops, zone);
}
