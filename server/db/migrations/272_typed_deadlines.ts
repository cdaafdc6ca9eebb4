import { type Kysely, sql } from 'kysely';

// Null on the orders stored before, whose times alone can tell.
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`alter table orders add deadline_typed boolean`.execute(db);
}
