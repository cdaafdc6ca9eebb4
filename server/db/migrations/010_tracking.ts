import { type Kysely, sql } from 'kysely';

const TABLES = `
create table rate_limits (
  name text not null,
  key_hash text not null,
  attempts integer not null,
  resets_at timestamptz not null,
  primary key (name, key_hash)
);

create table short_links (
  code text primary key,
  order_id integer not null unique references orders on delete cascade
);
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(TABLES).execute(db);
}
