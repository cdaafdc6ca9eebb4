import { type RawBuilder, sql } from 'kysely';
import { addSeconds, type Instant, secondsBetween } from '../../../../domain/time/instants.ts';

const LEEWAY_SECONDS = 20;

/** The server's clock had got as far as `from`, and now reads `now`. */
export interface Setback {
  from: Instant;
  now: Instant;
}

export const lengthOf = ({ from, now }: Setback): RawBuilder<unknown> =>
  sql`make_interval(secs => ${secondsBetween(now, from)})`;

/** What is written meanwhile, here or by another server, lies a little after `now` and is right. */
export const aheadOf = ({ from, now }: Setback): Instant =>
  addSeconds(now, Math.min(LEEWAY_SECONDS, secondsBetween(now, from) / 2));

/** For a column that says when something happened: what the clock would have read, had it been right. */
function asHappened(setback: Setback, column: string): RawBuilder<Instant> {
  const [time, { now }] = [sql.ref(column), setback];
  return sql`case when ${time} > ${aheadOf(setback)} then least(${time} - ${lengthOf(setback)}, ${now}) else ${time} end`;
}

/** The assignments that put each of these columns right. */
export const restamped = (setback: Setback, columns: readonly string[]): RawBuilder<unknown> =>
  sql`${sql.join(columns.map((column) => sql`${sql.ref(column)} = ${asHappened(setback, column)}`))}`;

export const isAnyAhead = (setback: Setback, columns: readonly string[]): RawBuilder<boolean> =>
  sql`greatest(${sql.join(columns.map((column) => sql.ref(column)))}) > ${aheadOf(setback)}`;
