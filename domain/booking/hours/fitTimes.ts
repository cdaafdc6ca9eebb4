import { nth } from '../../collections/lists.ts';
import type { GivenTimes } from '../../orders/times.ts';
import type { Instant } from '../../time/instants.ts';
import { addMinutes, addSeconds, earlier, later } from '../../time/instants.ts';
import { addDays, addLocalDays, dayStart, daysBetween, localDay } from '../../time/localTime.ts';
import { daysFrom } from '../repeats.ts';
import type { OpenHours, OpenSpan } from './openHours.ts';
import { isBookable } from './openHours.ts';
import type { DaySlot } from './slots.ts';
import { slotsMeeting } from './slots.ts';
import type { TimeSpan } from './spans.ts';
import { byStart, momentOf, sharedBy, spanOn, spansInWords } from './spans.ts';

// Fits an order's times to opening hours, cutoffs and slots. What was stated is kept or refused, and the rest is chosen.

/** How far ahead "as soon as possible" is looked for. */
const MOST_DAYS = 31;
/** Goods for a delivery after closing time are collected this long before it. */
const LAST_PICKUP_MINUTES = 30;

/** What one order must keep to, day by day. */
export interface Timetable {
  zone: string;
  /** Whether the firm has set its hours. */
  hasHours: boolean;
  firmHours: (day: string) => OpenHours;
  /** When the firm and the site are both open. */
  pickupHours: (day: string) => OpenHours;
  slots: (day: string) => DaySlot[] | null;
  placesLeft: (slot: DaySlot) => Promise<number>;
}

export interface Asking {
  now: Instant;
  /** A job time that was not stated is only preferred. */
  isJobTimeStated: boolean;
  /** For an order that is booked already. */
  before?: { day: string; slot: DaySlot | undefined; keepsPickup: boolean };
}

export interface TimeFit {
  /** Only the times that differ from those asked for. */
  times: Pick<GivenTimes, 'job_at' | 'ready_at' | 'window_start_at' | 'window_end_at'>;
  slot?: DaySlot;
}

export interface Misfit {
  field: 'job_at' | 'window_start_at' | 'pickup.window_start_at';
  cause:
    | 'holiday'
    | 'closed_day'
    | 'closed_time'
    | 'past_cutoff'
    | 'no_slot'
    | 'no_slot_day'
    | 'slot_closed'
    | 'slot_full'
    | 'nothing_free';
  params?: Record<string, string>;
}

export const isMisfit = (found: object): found is Misfit => 'cause' in found;

interface Trial extends Asking {
  table: Timetable;
  times: GivenTimes;
  /** When it may be delivered. */
  asked: TimeSpan;
  field: Misfit['field'];
}

/** The spans of `day`, and of a night that began the day before, that meet `wanted` and can still be booked. */
function openFor(
  { table, now, before }: Trial,
  hoursOf: Timetable['firmHours'],
  day: string,
  wanted: TimeSpan,
  field: Misfit['field'],
): OpenSpan[] | Misfit {
  const { spans, holiday } = hoursOf(day);
  const midnight = dayStart(day, table.zone);
  const overnight = hoursOf(addDays(day, -1)).spans.filter(({ end_at }) => end_at > midnight);
  const met = [...overnight, ...spans].filter((span) => sharedBy(span, wanted));
  // A cutoff closes a day to new orders, and not to a change of one that it has.
  const bookable = met.filter((span) => before?.day === day || isBookable(span, now));
  if (bookable.length > 0) return bookable;
  if (met.length > 0) return { field, cause: 'past_cutoff' };
  if (holiday) return { field, cause: 'holiday', params: { name: holiday } };
  if (spans.length === 0) return { field, cause: 'closed_day' };
  return { field, cause: 'closed_time', params: { hours: spansInWords(spans, table.zone) } };
}

function checkPickup(trial: Trial, wanted: TimeSpan, field: Misfit['field']): Misfit | undefined {
  const { table } = trial;
  const open = openFor(trial, table.pickupHours, localDay(wanted.start_at, table.zone), wanted, field);
  return isMisfit(open) ? open : undefined;
}

/** As the delivery may begin, or when the doors next open, or else shortly before they last closed. */
function choosePickup(trial: Trial, day: string, delivery: TimeSpan): Instant | Misfit {
  const { table, times, now, field } = trial;
  const from = later(later(now, times.ready_at ?? now), dayStart(day, table.zone));
  const open = openFor(trial, table.pickupHours, day, { start_at: from, end_at: delivery.end_at }, field);
  if (isMisfit(open)) return open;
  const best = later(from, times.job_at ? earlier(times.job_at, delivery.start_at) : delivery.start_at);
  const next = open.find(({ end_at }) => end_at > best);
  if (next) return later(best, next.start_at);
  const last = nth(open, open.length - 1);
  return later(later(from, last.start_at), addMinutes(last.end_at, -LAST_PICKUP_MINUTES));
}

/** The job time, where that must be another than usual. */
function fitPickup(trial: Trial, day: string, delivery: TimeSpan): TimeFit['times'] | Misfit {
  const { times, now, before, isJobTimeStated } = trial;
  if (before?.keepsPickup) return {};
  const { window_start_at: opens, window_end_at: closes } = times.pickup ?? {};
  if (opens)
    return checkPickup(trial, { start_at: opens, end_at: closes ?? opens }, 'pickup.window_start_at') ?? {};
  if (times.job_at && isJobTimeStated) return checkPickup(trial, momentOf(times.job_at), 'job_at') ?? {};

  const job_at = choosePickup(trial, day, delivery);
  if (typeof job_at !== 'string') return job_at;
  const usual = later(now, times.job_at ?? times.window_start_at ?? now);
  // A driver is sent as the goods are ready, so that must be while the doors are open too.
  const ready = times.ready_at && later(now, times.ready_at);
  const isReadyEarly = ready && checkPickup(trial, momentOf(ready), 'job_at');
  return { ...(job_at !== usual && { job_at }), ...(isReadyEarly && { ready_at: job_at }) };
}

const asWindow = ({ start_at, end_at }: TimeSpan): TimeFit['times'] => ({
  window_start_at: start_at,
  window_end_at: end_at,
});

async function trySlot(trial: Trial, slot: DaySlot, window: TimeSpan): Promise<TimeFit | Misfit> {
  const { table, times, now, before, field } = trial;
  const isOwn = before?.slot?.id === slot.id && before.slot.day === slot.day;
  const params = { slot: spansInWords([slot], table.zone) };
  if (!isOwn && now > slot.book_by) return { field, cause: 'slot_closed', params };
  if (!isOwn && (await table.placesLeft(slot)) < 1) return { field, cause: 'slot_full', params };
  const pickup = fitPickup(trial, slot.day, window);
  if (isMisfit(pickup)) return pickup;
  const start_at = later(slot.start_at, times.window_start_at ?? slot.start_at);
  const end_at = earlier(slot.end_at, times.window_end_at ?? slot.end_at);
  // With no job time of its own, it would go by a start that has passed.
  const atOnce = !times.job_at && start_at < now && { job_at: now };
  return { slot, times: { ...asWindow({ start_at, end_at }), ...atOnce, ...pickup } };
}

/** An order that names no window is not promised the last minutes of a slot. */
const leavesTime = (slot: DaySlot, asked: TimeSpan): boolean =>
  asked.start_at <= later(slot.start_at, addMinutes(slot.end_at, -LAST_PICKUP_MINUTES));

async function fitToSlots(trial: Trial, day: string, slots: readonly DaySlot[]): Promise<TimeFit | Misfit> {
  const { table, times, asked, field } = trial;
  const open = openFor(trial, table.firmHours, day, spanOn(day, '00:00', '00:00', table.zone), field);
  if (isMisfit(open)) return open;
  if (slots.length === 0) return { field, cause: 'no_slot_day' };

  const met = slotsMeeting(slots, { ...asked, start_at: times.window_start_at ?? asked.start_at }).filter(
    ({ slot, window }) => (times.window_start_at ? window.end_at >= asked.start_at : leavesTime(slot, asked)),
  );
  if (!times.window_start_at) met.sort((a, b) => byStart(a.window, b.window));
  const misfits: Misfit[] = [];
  for (const { slot, window } of met) {
    const found = await trySlot(trial, slot, window);
    if (!isMisfit(found)) return found;
    misfits.push(found);
  }
  const full = misfits.find(({ cause }) => cause === 'slot_full');
  return (
    full ?? misfits[0] ?? { field, cause: 'no_slot', params: { slots: spansInWords(slots, table.zone) } }
  );
}

/** A window is cut to the firm's hours, so that no plan uses the rest of it. */
function cutToHours({ table, times, asked }: Trial, first: TimeSpan): TimeFit['times'] {
  const { window_start_at: start, window_end_at: end } = times;
  if (!table.hasHours) return {};
  const lastDay = localDay(asked.end_at, table.zone);
  const last = [lastDay, addDays(lastDay, -1)]
    .flatMap((day) => table.firmHours(day).spans.toReversed())
    .find((span) => sharedBy(span, asked));
  return {
    ...(start && start < first.start_at && { window_start_at: first.start_at }),
    ...(start && end && last && end > last.end_at && { window_end_at: last.end_at }),
  };
}

function fitToHours(trial: Trial, day: string): TimeFit | Misfit {
  const { table, times, asked, field } = trial;
  const hasWindow = Boolean(times.window_start_at);
  const open = hasWindow ? openFor(trial, table.firmHours, day, asked, field) : [];
  if (isMisfit(open)) return open;
  const [first] = open;
  const start_at = later(asked.start_at, first?.start_at ?? dayStart(day, table.zone));
  const pickup = fitPickup(trial, day, { ...asked, start_at });
  return isMisfit(pickup) ? pickup : { times: { ...(first && cutToHours(trial, first)), ...pickup } };
}

/** Undefined for times that have passed, which are a record and not a promise. */
function askedSpan(times: GivenTimes, now: Instant, zone: string): TimeSpan | undefined {
  const stated = times.window_start_at ?? times.job_at ?? times.pickup?.window_start_at;
  const start_at = [
    times.window_start_at,
    times.job_at,
    times.ready_at,
    times.pickup?.window_start_at,
  ].reduce<Instant>((latest, time) => later(latest, time ?? latest), now);
  const open = stated
    ? addSeconds(dayStart(addDays(localDay(stated, zone), 1), zone), -1)
    : addLocalDays(start_at, MOST_DAYS, zone);
  const end = times.window_end_at ?? times.deadline_at ?? open;
  const end_at = earlier(end, times.deadline_at ?? end);
  return end_at < start_at ? undefined : { start_at, end_at };
}

export async function fitTimes(
  table: Timetable,
  times: GivenTimes,
  asking: Asking,
): Promise<TimeFit | Misfit> {
  const asked = askedSpan(times, asking.now, table.zone);
  if (!asked) return { times: {} };
  const field = times.window_start_at ? 'window_start_at' : 'job_at';
  const trial: Trial = { ...asking, table, times, asked, field };
  const firstDay = localDay(asked.start_at, table.zone);
  const lastDay = later(firstDay, localDay(addSeconds(asked.end_at, -1), table.zone));

  const misfits: Misfit[] = [];
  for (const day of daysFrom(firstDay, Math.min(daysBetween(firstDay, lastDay) + 1, MOST_DAYS))) {
    const slots = table.slots(day);
    const found = slots ? await fitToSlots(trial, day, slots) : fitToHours(trial, day);
    if (!isMisfit(found)) return found;
    misfits.push(found);
  }
  return misfits.length === MOST_DAYS ? { field, cause: 'nothing_free' } : nth(misfits, 0);
}
