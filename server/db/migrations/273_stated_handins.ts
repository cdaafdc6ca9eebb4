import { type Kysely, sql } from 'kysely';

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`alter table cash_handins add statement_id integer references statements`.execute(db);
  await sql`update cash_handins as handin set statement_id = (select min(id) from statements
    where user_id = handin.user_id and currency = handin.currency and created_at >= handin.created_at
      and handin.day between first_day and last_day)`.execute(db);
}
