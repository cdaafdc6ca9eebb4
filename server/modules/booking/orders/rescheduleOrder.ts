import { hasEnded, isWaiting } from '../../../../domain/orders/lifecycle.ts';
import { daysLater } from '../../../../domain/orders/times.ts';
import { daysBetween, localDay } from '../../../../domain/time/localTime.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { waitForItsDay } from '../../lifecycle/commands/waitForItsDay.ts';
import { jobsOf } from '../../lifecycle/goods/jobs.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { regionOf } from '../../platform/records/region.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { timesOf } from './correctTimes.ts';
import { correctWithBooking } from './followCorrection.ts';

/** Moves an order, such as one that failed, to the same local times on `day`. It then waits as its policy says. */
export async function rescheduleOrder(work: Work, id: number, day: string): Promise<OrderRow> {
  const order = await lockOrder(work, id);
  if (hasEnded(order.status)) throw conflict('order_ended');
  if (order.day === day && order.status !== 'on_hold') return order;
  const zone = (await regionOf(work, order.city_id)).time_zone ?? 'UTC';
  const times = daysLater(timesOf(order, await jobsOf(work, id)), daysBetween(order.day, day), zone);
  const ends = [times.deadline_at, times.window_end_at ?? times.deadline_at];
  if (day < localDay(work.now, zone) || ends.some((end) => end < work.now)) throw conflict('time_has_passed');
  const moved = await correctWithBooking(work, order, { fields: {}, times }, zone);
  return isWaiting(moved.status) ? moved : waitForItsDay(work, moved);
}
