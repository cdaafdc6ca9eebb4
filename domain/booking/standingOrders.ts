import type { Order } from '../entities/order.ts';
import type { StandingOrder } from '../entities/standingOrder.ts';
import type { Instant } from '../time/instants.ts';
import { addDays, readInstant } from '../time/localTime.ts';
import { weekdayOf } from '../time/weekdays.ts';

type Rule = Pick<
  StandingOrder,
  'weekdays' | 'job_time' | 'starts_on' | 'ends_on' | 'skipped_dates' | 'paused'
>;

export interface Occurrence {
  day: string;
  job_at: Instant;
  skipped: boolean;
}

/** An occurrence as the API lists it, with its order once that is booked. */
export interface ListedOccurrence extends Occurrence {
  order: Pick<Order, 'id' | 'number' | 'status'> | null;
}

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
