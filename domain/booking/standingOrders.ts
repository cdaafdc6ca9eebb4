import * as z from 'zod';
import { named } from '../api/shapes.ts';
import * as field from '../entities/fields.ts';
import { orderReply } from '../entities/order.ts';
import type { StandingOrder } from '../entities/standingOrder.ts';
import type { Instant } from '../time/instants.ts';
import { addDays, readInstant } from '../time/localTime.ts';
import { weekdayOf } from '../time/weekdays.ts';

type Rule = Pick<
  StandingOrder,
  'weekdays' | 'job_time' | 'starts_on' | 'ends_on' | 'skipped_dates' | 'paused'
>;

const occurrence = z.object({ day: field.day(), job_at: field.instant(), skipped: z.boolean() });
export type Occurrence = z.output<typeof occurrence>;

/** An occurrence as the API lists it, with its order once that is booked. */
export const listedOccurrenceReply = named(
  'ListedOccurrence',
  occurrence.extend({ order: orderReply.pick({ id: true, number: true, status: true }).nullable() }),
);
export type ListedOccurrence = z.output<typeof listedOccurrenceReply>;

const fallsOn = (rule: Rule, day: string): boolean =>
  rule.weekdays.includes(weekdayOf(day)) && day >= (rule.starts_on ?? day) && day <= (rule.ends_on ?? day);

export const isWantedOn = (rule: Rule, day: string): boolean =>
  !rule.paused && fallsOn(rule, day) && !rule.skipped_dates.includes(day);

/** Within `days` local days, starting with `from`. A time that the clocks jump over moves on with them. */
export function occurrencesOf(rule: Rule, zone: string, from: string, days: number): Occurrence[] {
  return Array.from({ length: days }, (_, index) => addDays(from, index))
    .filter((day) => fallsOn(rule, day))
    .map((day) => ({
      day,
      job_at: readInstant(`${day}T${rule.job_time}`, zone) as Instant,
      skipped: rule.skipped_dates.includes(day),
    }));
}
