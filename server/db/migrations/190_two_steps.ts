import { type Kysely, sql } from 'kysely';

const CHANGES = `
alter table sessions add address text, add user_agent text;

create table two_steps (
  user_id integer primary key references users on delete cascade,
  secret text not null,
  confirmed boolean not null default false,
  last_step integer not null default 0
);

alter table companies alter webhook_secret drop default;
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(CHANGES).execute(db);
}
