// Which dates a standing order's rule gives. They are local days, so no clock change can move one.
import { type StandingOrder, WEEKS_OF_MONTH } from '../entities/standingOrder.ts';
import { addDays, daysBetween, mondayOf } from '../time/localTime.ts';
import { WEEKDAYS, weekdayOf } from '../time/weekdays.ts';

export type Repeat = Pick<
  StandingOrder,
  'repeats' | 'every_weeks' | 'weekdays' | 'week_of_month' | 'day_of_month' | 'starts_on' | 'ends_on'
>;

const lengthOfMonth = (day: string): number =>
  new Date(Date.UTC(Number(day.slice(0, 4)), Number(day.slice(5, 7)), 0)).getUTCDate();

const weeksSince = (first: string, day: string): number =>
  Math.floor((daysBetween(first, day) + WEEKDAYS.indexOf(weekdayOf(first))) / 7);

function fitsPattern(rule: Repeat, day: string): boolean {
  const date = Number(day.slice(8));
  if (rule.repeats === 'monthly_by_day') return date === Math.min(rule.day_of_month ?? 1, lengthOfMonth(day));
  if (!rule.weekdays.includes(weekdayOf(day))) return false;
  if (rule.repeats === 'weekly') return weeksSince(rule.starts_on ?? day, day) % rule.every_weeks === 0;
  if (rule.week_of_month === 'last') return date + 7 > lengthOfMonth(day);
  return rule.week_of_month === WEEKS_OF_MONTH[Math.floor((date - 1) / 7)];
}

export const runsOn = ({ starts_on, ends_on }: Repeat, day: string): boolean =>
  day >= (starts_on ?? day) && day <= (ends_on ?? day);

export const fallsOn = (rule: Repeat, day: string): boolean => runsOn(rule, day) && fitsPattern(rule, day);

export const daysFrom = (first: string, count: number): string[] =>
  Array.from({ length: count }, (_, index) => addDays(first, index));

/** The first of its weekdays from `day` on. Weeks are counted from there, so that the first date is never weeks away. */
export const firstWeekday = ({ weekdays }: Repeat, day: string): string =>
  daysFrom(day, 7).find((each) => weekdays.includes(weekdayOf(each))) ?? day;

/** The days of the same round as `day`: its month or, if both rules are weekly, as many weeks as lie between two rounds. */
function roundAround(day: string, before: Repeat, after: Repeat): string[] {
  if (before.repeats !== 'weekly' || after.repeats !== 'weekly')
    return daysFrom(`${day.slice(0, 8)}01`, lengthOfMonth(day));
  const weeks = Math.min(before.every_weeks, after.every_weeks);
  return daysFrom(addDays(mondayOf(day), -7 * Math.floor((weeks - 1) / 2)), 7 * weeks);
}

/** The dates that an edit gave in place of `day`, nearest first. None if it left that date alone. */
export function replacementsOf(day: string, before: Repeat, after: Repeat): string[] {
  if (fitsPattern(after, day)) return [];
  const away = (each: string): number => Math.abs(daysBetween(day, each));
  return roundAround(day, before, after)
    .filter((each) => fallsOn(after, each) && !fallsOn(before, each))
    .sort((a, b) => away(a) - away(b));
}
