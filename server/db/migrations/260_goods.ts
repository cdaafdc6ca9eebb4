import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of [
    sql`alter table driver_states add column silent_since timestamptz`,
    sql`update driver_states set silent_since = tickets.created_at - interval '5 minutes'
      from tickets where driver_id = user_id and kind = 'driver_silent' and status = 'open'`,
    sql`alter table notifications add column pushed boolean not null default false`,
    sql`create index notifications_to_push on notifications (id) where kind = 'stop' and not pushed`,
    // Two drivers may each hold given-up parcels of one order.
    sql`drop index tickets_one_open_for_an_order`,
    sql`create unique index tickets_one_open_for_an_order on tickets (order_id, kind)
      where status = 'open' and kind not in ('manual', 'driver_silent', 'goods_given_up')`,
    sql`create index tickets_goods_given_up on tickets (driver_id) where status = 'open' and kind = 'goods_given_up'`,
  ])
    await statement.execute(db);
}
