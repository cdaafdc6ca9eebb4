import { type Kysely, sql } from 'kysely';

const CHANGES = `
alter table orders add unread_messages integer not null default 0;
alter table runs add reordered_by text;
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(CHANGES).execute(db);
}
