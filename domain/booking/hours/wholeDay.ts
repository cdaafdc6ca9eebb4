import type { GivenTimes } from '../../orders/times.ts';
import type { Instant } from '../../time/instants.ts';
import { dayStart, hourOn, localDay, localHour } from '../../time/localTime.ts';
import type { Timetable } from './fitTimes.ts';
import { holds, momentOf } from './spans.ts';

const MORNING_HOUR = 9;

/** "Any time that day" does not send a driver at midnight. Gives the job time for it, unless the doors are shut then. */
export function morningOf(
  times: GivenTimes,
  table: Timetable | undefined,
  zone: string,
  now: Instant,
): Instant | undefined {
  const { window_start_at: start, window_end_at: end, job_at, ready_at, deadline_at, pickup } = times;
  if (!start || !end || (job_at ?? start) !== start || ready_at || pickup?.window_start_at) return undefined;
  const day = localDay(start, zone);
  const morning = hourOn(day, MORNING_HOUR, zone);
  const isWholeDay = start === dayStart(day, zone) && localHour(end, zone) === 23;
  const isOpen = table?.pickupHours(day).spans.some((span) => holds(span, momentOf(morning))) ?? true;
  return isWholeDay && isOpen && now < morning && morning < (deadline_at ?? end) ? morning : undefined;
}
