import { type Kysely, sql } from 'kysely';

const ROUND = `
alter table parcels add left_behind boolean not null default false;
alter table driver_states add break_until timestamptz, add break_id text;

create table door_notes (
  city_id integer not null references cities on delete cascade,
  door text not null,
  text text not null,
  written_at timestamptz not null,
  primary key (door, city_id)
);
create index on door_notes (written_at);
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(ROUND).execute(db);
}
