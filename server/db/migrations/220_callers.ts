import { type Kysely, sql } from 'kysely';

const CHANGES = `
alter table rate_limits add column subjects text[] not null default '{}';
alter table access_log add column origin text;
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(CHANGES).execute(db);
}
