// The recipient chooses another day or slot. They may put a delivery off, but not bring it forward, as the goods may not be ready.

import type { TimeSpan } from '../../../../domain/booking/hours/spans.ts';
import type { OpenDay } from '../../../../domain/booking/openDays.ts';
import type { RecipientChoices } from '../../../../domain/field/tracking.ts';
import { isWaiting } from '../../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { later } from '../../../../domain/time/instants.ts';
import { addDays, daysBetween, localDay } from '../../../../domain/time/localTime.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { openDaysOfOrder } from '../../booking/hours/openDays.ts';
import { rescheduleOrder } from '../../booking/orders/rescheduleOrder.ts';
import { logEvent } from '../../lifecycle/events/events.ts';
import { forgetMessagesOfTheDay } from '../../lifecycle/events/queueMessages.ts';
import { carrierOf } from '../../lifecycle/goods/custody.ts';
import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import { bookedTimeOf } from '../../lifecycle/money/priceAgain.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import { conflict, forbidden } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading, Work } from '../../platform/work/work.ts';

/** Each one takes a place in a slot, and is told to the office. */
const MOST_MOVES = 5;

/** Any other hold is the office's, and not the recipient's to end. */
const hasFailed = ({ status, money_facts }: OrderRow): boolean =>
  status === 'on_hold' && money_facts.is_stalled === true;

async function isWayBack({ db }: Reading, { id, booking_id }: OrderRow): Promise<boolean> {
  if (!booking_id) return false;
  const booking = db.selectFrom('bookings').select('return_order_id').where('id', '=', booking_id);
  return (await booking.executeTakeFirst())?.return_order_id === id;
}

async function hasMovesLeft({ db }: Reading, { id, booked_job_at }: OrderRow): Promise<boolean> {
  if (!booked_job_at) return true;
  const moves = db.selectFrom('order_events').select('id').where('order_id', '=', id);
  return (await moves.where('event_type', '=', 'recipient_moved').execute()).length < MOST_MOVES;
}

export async function moveStateOf(
  reading: Reading,
  order: OrderRow,
  delivery: Job,
  { recipient_may_move, recipient_may_rebook }: Settings,
): Promise<RecipientChoices['move']> {
  if (order.ended_at || (order.status === 'on_hold' && !hasFailed(order))) return null;
  const isAllowed = delivery.attempts > 0 ? recipient_may_rebook : recipient_may_move;
  if (!isAllowed || (await isWayBack(reading, order)) || !(await hasMovesLeft(reading, order))) return null;
  return order.status === 'delivery_started' || order.status === 'delivery_arrived' ? 'too_late' : 'open';
}

/** Another time on its own day would send goods back only to fetch them again, or take a whole booking from its driver. */
const mayStayOnItsDay = async (reading: Reading, order: OrderRow): Promise<boolean> =>
  !(await carrierOf(reading, order.id)) && (!order.booking_id || isWaiting(order.status));

const isOwnSlot = (delivery: Job, slot: TimeSpan): boolean =>
  slot.start_at === delivery.window_start_at && slot.end_at === delivery.window_end_at;

export const dayAtDoor = async (
  reading: Reading,
  order: OrderRow,
  { window_start_at }: Job,
): Promise<string> =>
  window_start_at ? localDay(window_start_at, await zoneOfCity(reading, order.city_id)) : order.day;

/** What the recipient is offered now, besides the time that they have. */
export async function daysForRecipient(reading: Reading, order: OrderRow, delivery: Job): Promise<OpenDay[]> {
  const settings = await settingsFor(reading, order);
  if ((await moveStateOf(reading, order, delivery, settings)) !== 'open') return [];
  const zone = await zoneOfCity(reading, order.city_id);
  const [booked, today] = [bookedTimeOf(order), localDay(reading.now, zone)];
  const own = await dayAtDoor(reading, order, delivery);
  const bookedDay = addDays(localDay(booked, zone), Math.max(0, daysBetween(order.day, own)));
  const first = later(bookedDay, today);
  const counted = hasFailed(order) ? first : bookedDay;
  const last = addDays(counted, settings.recipient_move_days);
  const mayStay = await mayStayOnItsDay(reading, order);
  const open = await openDaysOfOrder(reading, order, Math.max(0, daysBetween(first, last) + 1), first);
  return open.flatMap(({ day, slots }): OpenDay[] => {
    if (!mayStay && (day === own || day === today)) return [];
    if (!slots) return day === own ? [] : [{ day, slots }];
    const others = slots.filter((slot) => slot.end_at > booked && !isOwnSlot(delivery, slot));
    return others.length > 0 ? [{ day, slots: others }] : [];
  });
}

/** `start_at` names one of the day's slots, where it has them. */
export async function moveByRecipient(
  work: Work,
  order: OrderRow,
  delivery: Job,
  { day, start_at }: { day: string; start_at?: string | null },
): Promise<void> {
  if (order.ended_at) throw conflict('order_ended');
  const isStart = (time: Instant | null): boolean =>
    !!time && Date.parse(time) === Date.parse(start_at ?? '');
  const hasItAlready =
    day === (await dayAtDoor(work, order, delivery)) && (!start_at || isStart(delivery.window_start_at));
  if (hasItAlready && order.status !== 'on_hold') return;
  const state = await moveStateOf(work, order, delivery, await settingsFor(work, order));
  if (!state) throw forbidden('recipient_may_not');
  if (state === 'too_late') throw conflict('driver_has_set_off');

  const offered = (await daysForRecipient(work, order, delivery)).find((each) => each.day === day);
  const slot = offered?.slots?.find((each) => isStart(each.start_at));
  if (!offered || (offered.slots ? !slot : start_at)) throw conflict('time_not_offered');
  const { deadline_at } = await rescheduleOrder(work, order.id, day, slot, { isByRecipient: true });
  const { window_start_at, window_end_at } = mainJob(await jobsOf(work, order.id), 'delivery');
  await forgetMessagesOfTheDay(work, order.id, delivery.attempts);
  await logEvent(work, order.id, {
    event_type: 'recipient_moved',
    job_id: delivery.id,
    details: { moved_to: { day, window_start_at, window_end_at, deadline_at } },
  });
}
