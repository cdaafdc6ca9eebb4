import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { collectAt } from '../../../../domain/orders/collection.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import { settingsForAll } from '../../platform/settings/settingsFor.ts';
import type { Work } from '../../platform/work/work.ts';
import { IS_OPEN_INVITATION } from '../drivers/invitations.ts';
import { lockFreeOrders } from '../orders/orderRows.ts';
import { startAllOnPolicy } from './startOnPolicy.ts';

// What becomes of live orders when the server's clock is set back. Putting a time right is no edit, so versions stay.

/** An open offer keeps its length, from now. Every other order that was looking for a driver is due. */
async function resumeDispatch(work: Work): Promise<void> {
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

/** A clock that reads less is surely the wrong one. */
const EARLIEST = '2026-01-01T00:00:00.000Z';

/** An order for "now" took its time from the clock. So did its deadline, if that is whole minutes later. */
async function bringBackAsap(work: Work, seconds: number): Promise<void> {
  const { db, now } = work;
  const jobAt = sql`least(job_at - make_interval(secs => ${seconds}), ${now})`;
  const { rows } = await sql<{ id: number }>`
    update orders set job_at = ${jobAt}, day = (${jobAt} at time zone (select time_zone from cities where id = city_id))::date,
      deadline_at = case when extract(epoch from deadline_at - job_at) % 60 = 0 and deadline_at > job_at
        then ${jobAt} + (deadline_at - job_at) else deadline_at end
    where id in (select id from orders where live and ended_at is null and job_at = created_at and job_at > ${now}
      for no key update skip locked)
    returning id`.execute(db);
  for (const { id } of rows) work.announce('orders', id);
}

/** Those that the clock released before their time, and that no driver has taken, wait for it again. */
async function holdBackReleased(work: Work): Promise<void> {
  const { db, now } = work;
  const { rows } = await sql<{ id: number }>`
    select id from orders where live and status = 'dispatching' and exists (select from order_events
      where order_id = orders.id and order_status = 'dispatching' and origin = 'system' and occurred_at > ${now})`.execute(
    db,
  );
  const orders = await lockFreeOrders(work, idsOf(rows));
  if (orders.length === 0) return;
  const settingsOf = await settingsForAll(work, orders);
  const starts = orders.map((order) => ({ order, settings: settingsOf(order) }));
  await startAllOnPolicy(
    work,
    starts.filter(
      ({ order, settings }) => addMinutes(collectAt(order), -settings.dispatch_lead_minutes) > now,
    ),
  );
}

export async function followSetback(work: Work, seconds: number): Promise<void> {
  if (work.now >= EARLIEST) {
    await bringBackAsap(work, seconds);
    await holdBackReleased(work);
  }
  await resumeDispatch(work);
}
