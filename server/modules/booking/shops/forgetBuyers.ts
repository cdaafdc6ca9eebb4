import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import type { Instant } from '../../../../domain/time/instants.ts';
import { daysBefore } from '../../../../domain/time/instants.ts';
import type { Db } from '../../../db/tables.ts';

/** For how long a buyer's data is kept once nothing more is to be done with it. */
export const BUYER_DAYS = 30;
/** An order that ended may still be reopened, or its shop's credentials mended. */
const WATCH_DAYS = 7;

/** The row keeps its numbers, so that it is never booked twice. One that the shop took back may come anew. */
export async function forgetBuyers(db: Db, where: RawBuilder<boolean>): Promise<void> {
  await sql`update shop_orders set sale = null, followed = null, email = null, phone = null, refusal = null, due = false,
      order_id = case when not withdrawn then order_id end, state = case when withdrawn then 'skipped' else state end,
      watched = watched and not withdrawn, write_due_at = case when not withdrawn then write_due_at end, withdrawn = false
    where ${where}`.execute(db);
}

/** What waits for a person never expires. */
export async function expireShopOrders(db: Db, now: Instant): Promise<void> {
  const daysAgo = (days: number): Instant => daysBefore(now, days);
  const endedBefore = (days: number): RawBuilder<boolean> =>
    sql`(select not live and ended_at < ${daysAgo(days)} from orders where id = order_id)`;
  await sql`update shop_orders set watched = false where watched and ${endedBefore(WATCH_DAYS)}`.execute(db);
  await forgetBuyers(
    db,
    sql`sale is not null and heard_at < ${daysAgo(BUYER_DAYS)} and not due
      and (state in ('skipped', 'set_aside') or ${endedBefore(BUYER_DAYS)})`,
  );
}
