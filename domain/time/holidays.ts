import { addDays } from './localTime.ts';
import { type Weekday, weekdayOf } from './weekdays.ts';

/** One city's or one site's, by day. */
export type Holidays = ReadonlyMap<string, { name: string; closed: boolean }>;

const WEEKEND: readonly Weekday[] = ['sat', 'sun'];

/** The first day after `day` that is no holiday, and at a weekend only if it is one of `alsoWorked`. */
export function nextWorkingDay(day: string, holidays: Holidays, alsoWorked: readonly Weekday[]): string {
  const isOff = (each: string): boolean =>
    holidays.has(each) || (WEEKEND.includes(weekdayOf(each)) && !alsoWorked.includes(weekdayOf(each)));
  let next = addDays(day, 1);
  while (isOff(next)) next = addDays(next, 1);
  return next;
}
