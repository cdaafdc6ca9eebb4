import { type Kysely, sql } from 'kysely';

const TABLES = `
alter table companies add column logo_url text;

create table company_logos (
  company_id integer primary key references companies on delete cascade,
  content_type text not null,
  content bytea not null
);
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(TABLES).execute(db);
}
