import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`alter table vehicles add former_costs jsonb not null default '[]'`.execute(db);
}
