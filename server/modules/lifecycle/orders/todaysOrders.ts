import { type RawBuilder, sql } from 'kysely';
import { LOOK_AHEAD_MINUTES } from '../../../../domain/dispatch/today.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import type { Reading } from '../../platform/work/work.ts';

/** The longest day has 25 hours. */
const DAY_MINUTES = 25 * 60;

/**
 * A condition on `id`: what `isTodays` says of a live order. Each half has an index that holds nothing else, so the
 * cost is that of today's orders, however many are booked ahead or done.
 */
export function isTodaysOrder({ now }: Reading): RawBuilder<boolean> {
  const begins = sql`least(job_at, ready_at, deadline_at)`;
  const horizon = sql`greatest(${addMinutes(now, LOOK_AHEAD_MINUTES)}::timestamptz,
    (date_trunc('day', ${now}::timestamptz at time zone time_zone) + interval '1 day') at time zone time_zone)`;
  // Of the three bounds, the planner can reckon with the first, the index ends at the second, and the third is exact.
  return sql`id = any(array(
    select id from orders as due where live and ${begins} < ${addMinutes(now, DAY_MINUTES)}
      and ${begins} < (select max(${horizon}) from cities)
      and ${begins} < (select ${horizon} from cities where cities.id = due.city_id)
    union select id from orders where live and (status not in ('open', 'queued') or risks <> '{}')))`;
}
