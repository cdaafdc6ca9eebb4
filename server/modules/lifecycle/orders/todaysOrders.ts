import { type RawBuilder, sql } from 'kysely';
import { LOOK_AHEAD_MINUTES } from '../../../../domain/dispatch/today.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import type { Reading } from '../../platform/work/work.ts';

/**
 * Live, and neither open nor a pre-order unless at risk. Every live order on a driver's phone is. This is the very
 * condition of an index: said plainly, it would let the planner read every live order whenever it thinks them few.
 */
export const IS_IN_HAND = sql<boolean>`(case when live and not awaits_release and (orders.status not in ('open', 'queued') or risks <> '{}') then 1 end) = 1`;

/**
 * A condition on `id`: what `isTodays` says of a live order. Each half has an index that holds nothing else, so the
 * cost is that of today's orders, however many are booked ahead or done.
 */
export function isTodaysOrder({ now }: Reading): RawBuilder<boolean> {
  const begins = sql`least(job_at, ready_at, deadline_at)`;
  const horizon = sql`greatest(${addMinutes(now, LOOK_AHEAD_MINUTES)}::timestamptz,
    (date_trunc('day', ${now}::timestamptz at time zone time_zone) + interval '1 day') at time zone time_zone)`;
  // The planner has no statistics for the index, and takes a range with two ends to be narrow.
  // An order that has ended and is still live is in hand.
  return sql`id = any(array(
    select id from orders as due where ended_at is null and not awaits_release
      and ${begins} > '-infinity' and ${begins} < (select max(${horizon}) from cities)
      and ${begins} < (select ${horizon} from cities where cities.id = due.city_id)
    union select id from orders where ${IS_IN_HAND}))`;
}
