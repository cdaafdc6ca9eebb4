import { type Expression, type RawBuilder, sql } from 'kysely';
import type { Instant } from '../../../../domain/time/instants.ts';

/** One person over a stretch of time. Each part is a value, or a column of the surrounding query. */
export interface Span {
  userId: Expression<unknown> | number;
  from: Expression<unknown> | Instant;
  to: Expression<unknown> | Instant;
}

/** `storedEnd` is what an index can find the periods by. One that a wrong clock began may end before it starts. */
function secondsWithin(
  table: string,
  start: Expression<unknown>,
  storedEnd: Expression<unknown>,
  span: Span,
  end = storedEnd,
): RawBuilder<number> {
  const { userId, from, to } = span;
  return sql`(select coalesce(sum(greatest(0, extract(epoch from least(${end}, ${to}) - greatest(${start}, ${from})))), 0)::int
    from ${sql.table(table)} as period where period.user_id = ${userId} and ${start} < ${to} and ${end} > ${from}
      and (${storedEnd} > ${from} or ${storedEnd} is null))`;
}

export const rosteredSeconds = (span: Span): RawBuilder<number> =>
  secondsWithin('shifts', sql`period.starts_at`, sql`period.ends_at`, span);

/** Someone who is still clocked in counts up to `now`. */
export const clockedSeconds = (span: Span, now: Instant): RawBuilder<number> =>
  secondsWithin(
    'clock_periods',
    sql`period.started_at`,
    sql`period.ended_at`,
    span,
    sql`coalesce(period.ended_at, ${now})`,
  );

export const dropCount = ({ userId, from, to }: Span): RawBuilder<number> =>
  sql`(select count(*) from jobs where jobs.user_id = ${userId} and kind = 'delivery' and main
    and status = 'done' and done_at >= ${from} and done_at < ${to})`;

/** On the local day in the surrounding query's column `day`. */
export function clockedSecondsOnDay(userId: Span['userId'], zone: string, now: Instant): RawBuilder<number> {
  const startOf = (days: number): RawBuilder<unknown> =>
    sql`((day + ${sql.lit(days)})::timestamp at time zone ${zone})`;
  return clockedSeconds({ userId, from: startOf(0), to: startOf(1) }, now);
}
