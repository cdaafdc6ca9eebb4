import { type Kysely, sql } from 'kysely';

// A key that was stored without one answers any body, until it expires.
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`alter table idempotency_keys add body_hash text`.execute(db);
}
