// What becomes of each date of a standing order: its skips, pauses, holidays and one-off changes.
import * as z from 'zod';
import { named } from '../api/shapes.ts';
import * as field from '../entities/fields.ts';
import { orderReply } from '../entities/order.ts';
import { type OneOff, oneOffFields, type StandingOrder } from '../entities/standingOrder.ts';
import { type Holidays, nextWorkingDay } from '../time/holidays.ts';
import { type Instant, later } from '../time/instants.ts';
import { readInstant } from '../time/localTime.ts';
import { fallsOn, replacementsOf, runsOn } from './repeats.ts';

/** A week's plan needs the whole week's orders, with a day to spare. */
export const DAYS_BOOKED_AHEAD = 8;

const occurrence = z.object({
  /** The date that the rule gives, by which it is skipped or changed. */
  day: field.day(),
  /** The day of its order, which is another if it has been moved. */
  due_on: field.day(),
  state: z.enum(['due', 'skipped', 'paused', 'holiday']),
  /** The holiday that has skipped or moved it. */
  holiday: z.string().nullable(),
  change: z.object(oneOffFields).nullable(),
});
export type Occurrence = z.output<typeof occurrence>;

/** An occurrence as the API lists it, with its order once that is booked. */
export const listedOccurrenceReply = named(
  'ListedOccurrence',
  occurrence.extend({
    job_at: field.instant(),
    window_start_at: field.instant().nullable(),
    window_end_at: field.instant().nullable(),
    skipped: z.boolean(),
    order: orderReply.pick({ id: true, number: true, status: true, job_at: true }).nullable(),
  }),
);
export type ListedOccurrence = z.output<typeof listedOccurrenceReply>;

export function oneOffOn({ changed_dates }: StandingOrder, day: string): OneOff | null {
  const found = changed_dates.find((each) => each.day === day);
  if (!found) return null;
  const { day: _, ...change } = found;
  return change;
}

/** The standing order as it is for one of its dates. */
export const asOn = (standing: StandingOrder, day: string): StandingOrder => ({
  ...standing,
  ...oneOffOn(standing, day),
});

export const isInPause = ({ pauses }: StandingOrder, day: string): boolean =>
  pauses.some(({ starts_on, ends_on }) => day >= starts_on && day <= ends_on);

/** Undefined if `day` is not one of its dates. One that was changed stays a date even if the rule drops it. */
export function occurrenceOn(
  standing: StandingOrder,
  holidays: Holidays,
  day: string,
): Occurrence | undefined {
  const change = oneOffOn(standing, day);
  if (!(change ? runsOn(standing, day) : fallsOn(standing, day))) return undefined;
  // A date that a person has moved no longer falls on it.
  const dayOff = change?.moved_to ? undefined : holidays.get(day);
  const holiday = dayOff && (dayOff.closed || standing.on_holidays !== 'ignore') ? dayOff.name : null;
  // A holiday from before it was made had no order to move.
  if (holiday && day < standing.created_at.slice(0, 10)) return undefined;
  const isPutOff = holiday && standing.on_holidays === 'next_working_day';
  const ownDay = change?.moved_to ?? day;
  const due_on = isPutOff ? nextWorkingDay(day, holidays, standing.weekdays) : ownDay;

  function state(): Occurrence['state'] {
    if (standing.skipped_dates.includes(day)) return 'skipped';
    if (standing.paused || isInPause(standing, ownDay) || isInPause(standing, due_on)) return 'paused';
    return holiday && !isPutOff ? 'holiday' : 'due';
  }
  return { day, due_on, state: state(), holiday, change };
}

/** Those whose date is one of `days`, which follow each other, and those that have been moved into them. */
export function occurrencesIn(
  standing: StandingOrder,
  holidays: Holidays,
  days: readonly string[],
): Occurrence[] {
  const isAmong = (day: string): boolean => day >= (days[0] ?? '') && day <= (days.at(-1) ?? '');
  const movable = [...holidays.keys(), ...standing.changed_dates.map(({ day }) => day)];
  return [...new Set([...days, ...movable])]
    .flatMap((day) => occurrenceOn(standing, holidays, day) ?? [])
    .filter(({ day, due_on }) => isAmong(day) || isAmong(due_on));
}

/** Its job time on the city's clocks, such as `2027-03-28T09:00`. */
export const localTimeOf = (standing: StandingOrder, { due_on, change }: Occurrence): string =>
  `${due_on}T${change?.job_time ?? standing.job_time}`;

export type OccurrenceTimes = Pick<ListedOccurrence, 'job_at' | 'window_start_at' | 'window_end_at'>;

/** A time that the clocks jump over moves on with them, and pushes the window's end before it. */
export function timesOn(standing: StandingOrder, { day, due_on }: Occurrence, zone: string): OccurrenceTimes {
  const { job_time, window_start_time, window_end_time } = asOn(standing, day);
  const at = (time: string): Instant => readInstant(`${due_on}T${time}`, zone) as Instant;
  const [job_at, window_start_at] = [at(job_time), window_start_time && at(window_start_time)];
  const begins = later(job_at, window_start_at ?? job_at);
  return { job_at, window_start_at, window_end_at: window_end_time && later(begins, at(window_end_time)) };
}

type Clock = Pick<StandingOrder, 'job_time' | 'window_start_time' | 'window_end_time'>;

export function clockFaults({ job_time, window_start_time, window_end_time }: Clock): Record<string, string> {
  if (window_end_time && window_end_time < (window_start_time ?? '')) return { window_end_time: 'backwards' };
  return window_end_time && window_end_time < job_time ? { window_end_time: 'before_pickup' } : {};
}

/**
 * The one-off changes after an edit of the rule. One whose date has been replaced goes to the new date, so that its
 * week or month gets neither two orders nor a plain one.
 */
export function carriedChanges(
  before: StandingOrder,
  after: StandingOrder,
  today: string,
): StandingOrder['changed_dates'] {
  const taken = new Set([...after.changed_dates.map(({ day }) => day), ...after.skipped_dates]);
  return after.changed_dates.map((change) => {
    if (later(change.day, change.moved_to ?? '') < today || after.skipped_dates.includes(change.day))
      return change;
    const day = replacementsOf(change.day, before, after).find((each) => each >= today && !taken.has(each));
    if (day) taken.add(day);
    return { ...change, day: day ?? change.day };
  });
}
