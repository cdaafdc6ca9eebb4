import { type RawBuilder, sql } from 'kysely';
import { addSeconds, type Instant } from '../../../../domain/time/instants.ts';
import { followSetback } from '../../lifecycle/commands/followSetback.ts';
import type { App } from '../../platform/work/app.ts';
import { transact } from '../../platform/work/work.ts';

// Nothing says which of the two times was right. So only what lies ahead is changed, and never the record of what
// happened: logs, money lines, clocked time and trails keep the times that the clock gave them.

/** Something that is being sent at this moment has this long to finish, so that it is not sent twice. */
const UNDER_WAY_SECONDS = 20;

/** Each of these puts off or hides later work while it lies ahead. */
const MARKS = [
  ['places', 'updated_at'],
  ['places', 'flushed_at'],
  ['standing_orders', 'updated_at'],
  ...(['polled_until', 'poll_due_at', 'resting_until', 'access_until', 'registered_at'] as const).map(
    (column) => ['shops', column] as const,
  ),
  ['shop_orders', 'write_due_at'],
  ['integration_states', 'succeeded_at'],
  ['integration_states', 'failed_at'],
] as const;

/** Doing such work early harms nothing. */
function makeDue(now: Instant): RawBuilder<unknown>[] {
  const soon = addSeconds(now, UNDER_WAY_SECONDS);
  const dueAgain = (isClaimed: RawBuilder<unknown>): RawBuilder<unknown> =>
    sql`due_at = case when ${isClaimed} then least(due_at, ${soon}) else ${now} end where due_at > ${now}`;
  return [
    ...MARKS.map(
      ([table, column]) =>
        sql`update ${sql.table(table)} set ${sql.ref(column)} = ${now} where ${sql.ref(column)} > ${now}`,
    ),
    sql`update scheduler.duties set due_at = least(due_at, ${now}),
      held_until = case when held_until > ${soon} then ${soon} else held_until end`,
    sql`update webhook_deliveries set ${dueAgain(sql`tries > 0 and last_error is null`)}`,
    sql`update customer_messages set ${dueAgain(sql`tries > 0`)}`,
    sql`update statement_mails set ${dueAgain(sql`tries > 0`)}`,
    sql`update companies set webhook_held_until = null where webhook_held_until > ${now}`,
    sql`update driver_states set retimed_at = null where retimed_at is not null`,
    sql`update integration_states set next_call_at = null,
      busy_until = case when busy_until > ${soon} then ${soon} else busy_until end`,
    sql`update summaries_sent set day = sent.day from cities,
        lateral (select (${now}::timestamptz at time zone time_zone - interval '30 hours')::date as day) as sent
      where cities.id = city_id and summaries_sent.day > sent.day`,
  ];
}

/** A way in would otherwise last longer by as much as the clock was ahead. */
function shortenAccess(now: Instant, seconds: number): RawBuilder<unknown>[] {
  const sooner = (end: string): RawBuilder<unknown> =>
    sql`${sql.ref(end)} = ${sql.ref(end)} - make_interval(secs => ${seconds})`;
  const before = addSeconds(now, seconds);
  return [
    sql`update sessions set ${sooner('expires_at')}, ${sooner('refresh_expires_at')}, created_at = ${now} where created_at > ${now}`,
    sql`update one_time_tokens set ${sooner('expires_at')} where expires_at > ${before}`,
    sql`update companies set ${sooner('old_webhook_secret_until')} where old_webhook_secret_until > ${before}`,
  ];
}

/** After the clock has been set back by `seconds`. */
export async function resumeDuties(app: App, seconds: number): Promise<void> {
  for (const statement of makeDue(app.clock())) await statement.execute(app.db);
  // Together, as these must not be done twice.
  await transact(app, null, async (work) => {
    await followSetback(work, seconds);
    for (const statement of shortenAccess(work.now, seconds)) await statement.execute(work.db);
  });
}
