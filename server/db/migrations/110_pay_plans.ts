import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`alter table users add pay_basis text, add pay_rate integer`.execute(db);
}
