import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`alter table companies
    add middleware_stopped_at timestamptz,
    add webhook_held_until timestamptz,
    add old_webhook_secret text,
    add old_webhook_secret_until timestamptz`.execute(db);
}
