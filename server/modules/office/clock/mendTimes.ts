import { type RawBuilder, sql } from 'kysely';
import { chunksOf } from '../../../../domain/collections/lists.ts';
import { addSeconds } from '../../../../domain/time/instants.ts';
import { ordersStampedAhead, restampOrders, resumeDispatch } from '../../lifecycle/commands/followSetback.ts';
import { aheadOf, isAnyAhead, lengthOf, restamped, type Setback } from '../../platform/duties/setback.ts';
import type { App } from '../../platform/work/app.ts';
import { transact } from '../../platform/work/work.ts';

const ORDERS_AT_ONCE = 100;
/** Something that is being sent at this moment has this long to finish, so that it is not sent twice. */
const UNDER_WAY_SECONDS = 20;

/** When things happened, by table. Each of these hides or puts off later work while it lies ahead. */
const STAMPS = {
  driver_states: ['clocked_in_at', 'recorded_at', 'doubted_at'],
  clock_periods: ['started_at', 'ended_at'],
  places: ['updated_at', 'flushed_at'],
  standing_orders: ['updated_at'],
  integration_states: ['succeeded_at', 'failed_at'],
  cash_handins: ['created_at'],
  notifications: ['created_at', 'updated_at'],
  warnings: ['created_at', 'updated_at'],
  sessions: ['created_at'],
};

/** When things run out, by table. Each would otherwise last longer by as much as the clock was ahead. */
const ENDS = [
  ['sessions', 'expires_at', 'created_at'],
  ['sessions', 'refresh_expires_at', 'created_at'],
  ['rate_limits', 'resets_at'],
  ['one_time_tokens', 'expires_at'],
  ['companies', 'old_webhook_secret_until'],
] as const;

async function runAll({ db }: App, statements: readonly RawBuilder<unknown>[]): Promise<void> {
  for (const statement of statements) await statement.execute(db);
}

/** Makes what waits for a time due again. Doing such work early harms nothing, whichever of the two times was right. */
export async function resumeDuties(app: App, { now }: Setback): Promise<void> {
  const soon = addSeconds(now, UNDER_WAY_SECONDS);
  const dueAgain = (isClaimed: RawBuilder<unknown>): RawBuilder<unknown> =>
    sql`due_at = case when ${isClaimed} then least(due_at, ${soon}) else ${now} end where due_at > ${now}`;
  await transact(app, null, resumeDispatch);
  await runAll(app, [
    sql`update scheduler.duties set due_at = least(due_at, ${now}),
      held_until = case when held_until > ${soon} then ${soon} else held_until end`,
    sql`update webhook_deliveries set ${dueAgain(sql`tries > 0 and last_error is null`)}`,
    sql`update customer_messages set ${dueAgain(sql`tries > 0`)}`,
    sql`update companies set webhook_held_until = null where webhook_held_until > ${now}`,
    sql`update driver_states set retimed_at = null where retimed_at is not null`,
    sql`update integration_states set next_call_at = null,
      busy_until = case when busy_until > ${soon} then ${soon} else busy_until end`,
  ]);
}

/** Puts right what a clock that was ahead has written, apart from orders. */
export async function restampRecords(app: App, setback: Setback): Promise<void> {
  const { from, now } = setback;
  await runAll(app, [
    ...ENDS.map(
      ([
        table,
        end,
        made,
      ]) => sql`update ${sql.table(table)} set ${sql.ref(end)} = ${sql.ref(end)} - ${lengthOf(setback)}
        where ${made ? isAnyAhead(setback, [made]) : sql`${sql.ref(end)} > ${from}`}`,
    ),
    ...Object.entries(STAMPS).map(
      ([table, columns]) =>
        sql`update ${sql.table(table)} set ${restamped(setback, columns)} where ${isAnyAhead(setback, columns)}`,
    ),
    sql`delete from positions where user_id = any(array(select user_id from driver_states)) and recorded_at > ${aheadOf(setback)}`,
    sql`update summaries_sent set day = sent.day from cities,
        lateral (select (${now}::timestamptz at time zone time_zone - interval '30 hours')::date as day) as sent
      where cities.id = city_id and summaries_sent.day > sent.day`,
  ]);
}

/** The same for orders. Gives false if one was locked, and is still to do. */
export async function restampAllOrders(app: App, setback: Setback, afterEventId: number): Promise<boolean> {
  let isWhole = true;
  const ids = await transact(app, null, (work) => ordersStampedAhead(work, setback, afterEventId));
  for (const some of chunksOf(ids, ORDERS_AT_ONCE)) {
    const done = await transact(app, null, (work) => restampOrders(work, setback, some));
    isWhole &&= done.length === some.length;
  }
  return isWhole;
}
