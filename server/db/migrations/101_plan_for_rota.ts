import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`alter table places add plan_for_rota boolean not null default false`.execute(db);
}
