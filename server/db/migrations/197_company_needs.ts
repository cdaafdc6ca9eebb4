import { type Kysely, sql } from 'kysely';

const CHANGES = `
alter table companies add exception_ids integer[] not null default '{}';
create index parcels__holder_user_id on parcels (holder_user_id) where holder_user_id is not null;
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(CHANGES).execute(db);
}
