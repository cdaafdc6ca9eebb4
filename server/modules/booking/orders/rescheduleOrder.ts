import type { TimeSpan } from '../../../../domain/booking/hours/spans.ts';
import { hasEnded, isWaiting } from '../../../../domain/orders/lifecycle.ts';
import { deliveryDayOf } from '../../../../domain/orders/times.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { waitForItsDay } from '../../lifecycle/commands/waitForItsDay.ts';
import { jobsOf } from '../../lifecycle/goods/jobs.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { areAhead, timesMovedTo } from '../hours/openDays.ts';
import type { Correction } from './applyCorrection.ts';
import { timesOf } from './correctTimes.ts';
import { correctWithBooking } from './followCorrection.ts';

/**
 * Moves an order, such as one that failed, to a slot on `day`, or else to the same local times.
 * It then waits as its policy says.
 */
export async function rescheduleOrder(
  work: Work,
  id: number,
  day: string,
  slot?: TimeSpan,
  { isByRecipient }: Pick<Correction, 'isByRecipient'> = {},
): Promise<OrderRow> {
  const order = await lockOrder(work, id);
  if (hasEnded(order.status)) throw conflict('order_ended');
  const before = timesOf(order, await jobsOf(work, id));
  const hasSlot = !slot || (before.window_start_at === slot.start_at && before.window_end_at === slot.end_at);
  const zone = await zoneOfCity(work, order.city_id);
  // The office names the order's day, and a recipient the day that it reaches them.
  const from = isByRecipient ? deliveryDayOf(before, zone) : order.day;
  if (from === day && hasSlot && order.status !== 'on_hold') return order;
  const times = timesMovedTo(before, from, day, zone, slot);
  if (day < localDay(work.now, zone) || !areAhead(times, work.now)) throw conflict('time_has_passed');
  const moved = await correctWithBooking(work, order, { fields: {}, times, isByRecipient }, zone);
  // A route was planned for the slot that it had.
  return isWaiting(moved.status) && !(slot && moved.run_id) ? moved : waitForItsDay(work, moved);
}
