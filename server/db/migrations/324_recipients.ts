import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`alter table orders add booked_job_at timestamptz`.execute(db);
  await sql`alter table jobs add leave jsonb`.execute(db);
}
