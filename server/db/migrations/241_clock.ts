import { type Kysely, sql } from 'kysely';

// Beside the duties, and like them in no backup: it tells of these servers' clocks, and not of the firm.
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`create table scheduler.clock (id integer primary key, seen_at timestamptz not null)`.execute(db);
}
