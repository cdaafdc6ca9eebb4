import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`alter table bookings add fee integer not null default 0, add fee_order_id integer references orders`.execute(
    db,
  );
}
