import { type RawBuilder, sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { collectAt } from '../../../../domain/orders/collection.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { aheadOf, isAnyAhead, lengthOf, restamped, type Setback } from '../../platform/duties/setback.ts';
import { settingsForAll } from '../../platform/settings/settingsFor.ts';
import type { Work } from '../../platform/work/work.ts';
import { IS_OPEN_INVITATION } from '../drivers/invitations.ts';
import { lockFreeOrders } from '../orders/orderRows.ts';
import { startAllOnPolicy } from './startOnPolicy.ts';

// What becomes of orders when the server's clock is set back. Putting a time right is no edit, so versions stay.

/** An open offer keeps its length, from now. Every other order that was looking for a driver is due. */
export async function resumeDispatch(work: Work): Promise<void> {
  const { db, now } = work;
  const offers = await sql<{ id: number }>`
    update invitations set created_at = ${now}, expires_at = ${now}::timestamptz + (expires_at - created_at)
    where ${IS_OPEN_INVITATION} and created_at > ${now} returning id`.execute(db);
  for (const { id } of offers.rows) work.announce('invitations', id);
  await sql`
    update orders set dispatch_at = coalesce(
      (select max(expires_at) from invitations where order_id = orders.id and ${IS_OPEN_INVITATION}), ${now})
    where id in (select id from orders where live and status = 'dispatching' and dispatch_at > ${now}
      for no key update skip locked)`.execute(db);
}

/** The orders that were written while the clock was ahead. The log's ids tell where to start looking. */
export async function ordersStampedAhead(
  { db }: Work,
  setback: Setback,
  afterEventId: number,
): Promise<number[]> {
  const { rows } = await sql<{ id: number }>`
    select order_id as id from order_events where id > ${afterEventId} and ${isAnyAhead(setback, ['occurred_at', 'received_at'])}
    union select id from orders where live and updated_at > ${aheadOf(setback)}`.execute(db);
  return idsOf(rows);
}

const ORDER_STAMPS = ['created_at', 'updated_at', 'status_at', 'ended_at'];
const RUN_STAMPS = ['created_at', 'updated_at', 'started_at', 'ended_at'];
const PART_STAMPS = {
  jobs: ['done_at'],
  stops: ['closed_at'],
  money_lines: ['created_at'],
  order_events: ['occurred_at', 'received_at'],
  proofs: ['occurred_at', 'received_at'],
  tickets: ['created_at', 'updated_at'],
};

/** An order for "now" took its time from the clock. So did its deadline, if that is whole minutes later. */
async function bringBackAsap({ db, now }: Work, setback: Setback, ids: readonly number[]): Promise<void> {
  const jobAt = sql`least(job_at - ${lengthOf(setback)}, ${now})`;
  await sql`
    update orders set job_at = ${jobAt}, day = (${jobAt} at time zone (select time_zone from cities where id = city_id))::date,
      deadline_at = case when extract(epoch from deadline_at - job_at) % 60 = 0 and deadline_at > job_at
        then ${jobAt} + (deadline_at - job_at) else deadline_at end
    where ${isAnyOf('id', ids)} and job_at = created_at and job_at > ${aheadOf(setback)}`.execute(db);
}

async function restampParts({ db }: Work, setback: Setback, ids: readonly number[]): Promise<void> {
  const ofOrders = isAnyOf('order_id', ids);
  const restamp = (table: string, columns: string[], which: RawBuilder<unknown>): Promise<unknown> =>
    sql`update ${sql.table(table)} set ${restamped(setback, columns)} where ${which} and ${isAnyAhead(setback, columns)}`.execute(
      db,
    );
  const back = (column: string): RawBuilder<unknown> =>
    sql`${sql.ref(column)} = ${sql.ref(column)} - ${lengthOf(setback)}`;
  const ofRuns = sql`id = any(array(select run_id from stops where ${ofOrders}))`;

  await sql`update runs set ${back('starts_at')} where ${ofRuns} and created_at > ${aheadOf(setback)} and starts_at >= created_at`.execute(
    db,
  );
  await sql`update stops set ${back('planned_at')} where ${ofOrders} and planned_at > ${setback.from}`.execute(
    db,
  );
  await sql`update stops set ${back('eta_at')} where ${ofOrders} and closed_at > ${aheadOf(setback)}`.execute(
    db,
  );
  await restamp('runs', RUN_STAMPS, ofRuns);
  await restamp('orders', ORDER_STAMPS, isAnyOf('id', ids));
  await restamp('invitations', ['created_at', 'answered_at'], sql`${ofOrders} and not ${IS_OPEN_INVITATION}`);
  for (const [table, columns] of Object.entries(PART_STAMPS)) await restamp(table, columns, ofOrders);
}

/** Those that the clock released before their time, and that no driver has taken, wait for it again. */
async function holdBackReleased(work: Work, ids: readonly number[]): Promise<void> {
  const orders = await lockFreeOrders(work, ids);
  if (orders.length === 0) return;
  const settingsOf = await settingsForAll(work, orders);
  const starts = orders.map((order) => ({ order, settings: settingsOf(order) }));
  await startAllOnPolicy(
    work,
    starts.filter(
      ({ order, settings }) => addMinutes(collectAt(order), -settings.dispatch_lead_minutes) > work.now,
    ),
  );
}

/** Gives the times that these orders took from a fast clock their true values. Gives those that it could lock. */
export async function restampOrders(
  work: Work,
  setback: Setback,
  wanted: readonly number[],
): Promise<number[]> {
  const orders = await lockFreeOrders(work, wanted);
  const ids = idsOf(orders);
  const released = await work.db
    .selectFrom('order_events')
    .select('order_id as id')
    .where(isAnyOf('order_id', idsOf(orders.filter(({ status }) => status === 'dispatching'))))
    .where((row) => row.and({ order_status: 'dispatching', origin: 'system' }))
    .where('occurred_at', '>', aheadOf(setback))
    .execute();
  await bringBackAsap(work, setback, ids);
  await restampParts(work, setback, ids);
  await holdBackReleased(work, idsOf(released));
  await sql`insert into report_queue (order_id) select unnest(${ids}::int[])`.execute(work.db);
  for (const id of ids) work.announce('orders', id);
  return ids;
}
