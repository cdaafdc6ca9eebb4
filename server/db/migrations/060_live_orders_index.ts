import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`create index on orders (deadline_at, id) where live`.execute(db);
}
