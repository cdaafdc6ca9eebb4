// An order's times: ready, then the window, with the deadline at the window's end unless one was typed.
import { addMinutes, addSeconds, type Instant, later, secondsBetween } from '../time/instants.ts';
import { addDays, addLocalDays, dayStart, daysBetween, localDay } from '../time/localTime.ts';
import { serviceDeadline } from './serviceRules.ts';

type Maybe = Instant | null | undefined;

export interface TimeWindow {
  window_start_at?: Maybe;
  window_end_at?: Maybe;
}

/** As they are given. The window is the drop-off's. */
export interface GivenTimes extends TimeWindow {
  job_at?: Maybe;
  ready_at?: Maybe;
  deadline_at?: Maybe;
  pickup?: TimeWindow | null;
}

export interface OrderTimes extends GivenTimes {
  job_at: Instant;
  deadline_at: Instant;
  deadline_typed: boolean | null;
  pickup: TimeWindow;
}

export interface DeadlineRule {
  service: Parameters<typeof serviceDeadline>[0];
  /** For an order whose service has no rule. */
  minutes: number;
  /** It waits to be planned, so minutes that suit a meal would have run out before its van left. */
  isPreOrder?: boolean;
  zone: string;
}

type Faults = Record<string, string>;

const isBefore = (a: Maybe, b: Maybe): boolean => Boolean(a && b && a < b);

const latest = (...times: Maybe[]): Instant | undefined =>
  times
    .flatMap((time) => time ?? [])
    .sort()
    .at(-1);

/** Nothing can be delivered before this. */
const startOf = (times: GivenTimes): Instant | undefined =>
  latest(times.job_at, times.ready_at, times.window_start_at, times.pickup?.window_start_at);

export const windowFaults = (window: TimeWindow, prefix = ''): Faults =>
  isBefore(window.window_end_at, window.window_start_at) ? { [`${prefix}window_end_at`]: 'backwards' } : {};

/** Where the times disagree with each other. */
export function timeFaults(times: GivenTimes): Faults {
  const start = startOf(times);
  return {
    ...(isBefore(times.deadline_at, start) && { deadline_at: 'backwards' }),
    ...(isBefore(times.window_end_at, start) && { window_end_at: 'before_pickup' }),
    ...(isBefore(times.pickup?.window_end_at, times.ready_at) && { 'pickup.window_end_at': 'before_ready' }),
    ...windowFaults(times),
    ...windowFaults(times.pickup ?? {}, 'pickup.'),
  };
}

/** For a window that is being set. One with no end has passed when its day has. */
export function pastFaults(window: TimeWindow, now: Instant, zone: string, prefix = ''): Faults {
  const { window_start_at: start, window_end_at: end } = window;
  if (end) return end < now ? { [`${prefix}window_end_at`]: 'passed' } : {};
  const hasPassed = start && start < now && localDay(start, zone) < localDay(now, zone);
  return hasPassed ? { [`${prefix}window_start_at`]: 'passed' } : {};
}

/** For a new order, both of whose windows are being set. */
export const pastWindowsOf = (times: GivenTimes, now: Instant, zone: string): Faults => ({
  ...pastFaults(times, now, zone),
  ...pastFaults(times.pickup ?? {}, now, zone, 'pickup.'),
});

export const USUAL_DEADLINE_MINUTES = 60;

/** A pre-order that just misses one day's cutoff goes out on the next. Minutes that the firm has chosen hold for it too. */
const fallbackDeadline = (from: Instant, { minutes, isPreOrder, zone }: DeadlineRule): Instant =>
  isPreOrder && minutes === USUAL_DEADLINE_MINUTES
    ? addMinutes(dayStart(addDays(localDay(from, zone), 2), zone), -1)
    : addMinutes(from, minutes);

/** With none typed. A rule counts from the job time, unless it would run out before the order can start. */
export function usualDeadline(times: GivenTimes & { job_at: Instant }, rule: DeadlineRule): Instant {
  if (times.window_end_at) return times.window_end_at;
  const from = (time: Instant): Instant =>
    serviceDeadline(rule.service, time, rule.zone) ?? fallbackDeadline(time, rule);
  const [deadline, start = times.job_at] = [from(times.job_at), startOf(times)];
  return deadline > start ? deadline : from(start);
}

export const hasTypedDeadline = (times: OrderTimes, rule: DeadlineRule): boolean =>
  times.deadline_at !== times.window_end_at &&
  (times.deadline_typed ?? times.deadline_at !== usualDeadline(times, rule));

/** The same local times, some days later. */
export function daysLater(times: OrderTimes, days: number, zone: string): OrderTimes {
  const moved = (time: Maybe): Maybe => time && addLocalDays(time, days, zone);
  const window = ({ window_start_at, window_end_at }: TimeWindow): TimeWindow => ({
    window_start_at: moved(window_start_at),
    window_end_at: moved(window_end_at),
  });
  return {
    ...window(times),
    job_at: addLocalDays(times.job_at, days, zone),
    ready_at: moved(times.ready_at),
    deadline_at: addLocalDays(times.deadline_at, days, zone),
    deadline_typed: times.deadline_typed,
    pickup: window(times.pickup),
  };
}

/** Goods may be collected on an earlier day than this. */
export const deliveryDayOf = (
  { window_start_at, job_at }: TimeWindow & { job_at: Instant },
  zone: string,
): string => localDay(window_start_at ?? job_at, zone);

/** A night's work runs past midnight, so another date alone is not another day's work. */
const HOURS_APART = 6;

type Dated = { day: string; job_at: Instant };

export const areDaysApart = (a: Dated, b: Dated): boolean =>
  a.day !== b.day && Math.abs(secondsBetween(a.job_at, b.job_at)) >= HOURS_APART * 3600;

export function daysMoved(from: Instant, to: Instant, zone: string): number {
  const dated = (job_at: Instant): Dated => ({ job_at, day: localDay(job_at, zone) });
  return areDaysApart(dated(from), dated(to)) ? daysBetween(dated(from).day, dated(to).day) : 0;
}

/** With no delivery window to go by, the job time goes with the pickup's window if it began with it, or would be left days behind. */
function jobTimeByPickup(before: OrderTimes, given: GivenTimes, zone: string): Instant {
  const [opened, opens] = [before.pickup.window_start_at, given.pickup?.window_start_at];
  if (!opens || opens === opened || keeping(given.window_start_at, before.window_start_at))
    return before.job_at;
  return opened === before.job_at || daysMoved(before.job_at, opens, zone) > 0 ? opens : before.job_at;
}

/** A moved window takes the job time with it, unless that was set apart from it and still comes first. */
function jobTimeAfter(before: OrderTimes, given: GivenTimes, zone: string): Instant {
  const start = given.window_start_at;
  if (given.job_at || !start || start === before.window_start_at)
    return given.job_at ?? jobTimeByPickup(before, given, zone);
  const wasApart = before.window_start_at && before.window_start_at !== before.job_at;
  const stays = wasApart && before.job_at <= start && daysMoved(before.job_at, start, zone) === 0;
  return stays ? before.job_at : start;
}

const keeping = <T>(given: T | undefined, before: T): T => (given === undefined ? before : given);

const windowAfter = (before: TimeWindow, given: TimeWindow): TimeWindow => ({
  window_start_at: keeping(given.window_start_at, before.window_start_at),
  window_end_at: keeping(given.window_end_at, before.window_end_at),
});

/**
 * The times after an edit. On another day, the pickup's times and a typed deadline go along. Otherwise a typed
 * deadline stays, unless the order would then start after it. Any other deadline is worked out again by `rule`.
 */
export function timesAfter(before: OrderTimes, given: GivenTimes, rule: DeadlineRule): OrderTimes {
  const job_at = jobTimeAfter(before, given, rule.zone);
  const carried = daysLater(before, daysMoved(before.job_at, job_at, rule.zone), rule.zone);
  const times = {
    ...windowAfter(before, given),
    job_at,
    ready_at: keeping(given.ready_at, carried.ready_at),
    pickup: windowAfter(carried.pickup, given.pickup ?? {}),
  };
  if (given.deadline_at) return { ...times, deadline_at: given.deadline_at, deadline_typed: true };
  if (given.deadline_at === null || !before.deadline_typed)
    return { ...times, deadline_at: usualDeadline(times, rule), deadline_typed: false };
  const shifted = addSeconds(before.deadline_at, secondsBetween(before.job_at, job_at));
  const isOvertaken = carried.deadline_at <= (startOf(times) ?? job_at);
  const deadline_at = isOvertaken ? later(shifted, carried.deadline_at) : carried.deadline_at;
  return { ...times, deadline_at, deadline_typed: true };
}

/** A way back gets as long again as the way out, unless the service ends at a fixed hour. */
export function wayBackDeadline(
  out: Pick<OrderTimes, 'job_at' | 'deadline_at'>,
  service: DeadlineRule['service'],
): Instant {
  const allowed = service?.deadline_time ? 0 : Math.max(0, secondsBetween(out.job_at, out.deadline_at));
  return addSeconds(out.deadline_at, allowed);
}
