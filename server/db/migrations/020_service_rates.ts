import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`alter table services add delivery_fee integer, add cost_per_mile integer`.execute(db);
}
