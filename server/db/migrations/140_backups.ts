import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`create table backups (file text primary key, bytes bigint not null, created_at timestamptz not null)`.execute(
    db,
  );
}
