import { type Kysely, sql } from 'kysely';

const MAPS = `
create table maps (
  id uuid primary key default gen_random_uuid(),
  city_id integer not null references cities on delete cascade,
  state text not null,
  stage text,
  progress real not null default 0,
  region jsonb,
  bytes integer not null default 0,
  centre jsonb not null,
  country text not null,
  facts jsonb,
  error jsonb,
  created_at timestamptz not null,
  heard_at timestamptz not null default now()
);
create unique index maps_one_in_use_and_one_newer on maps (city_id, (state = 'ready'));

create table map_parts (
  map_id uuid not null references maps on delete cascade,
  part integer not null,
  file uuid not null,
  content bytea,
  primary key (map_id, part)
);
alter table map_parts alter content set storage external;
create unique index on map_parts (file);
create index on map_parts (file) where content is not null;
create trigger loosen_file after delete or update of file on map_parts for each row execute function loosen_file();

alter table addresses add map_house text, add sightings jsonb not null default '[]',
  add is_doubted boolean not null default false;
create index on addresses (map_house) where map_house is not null;
`;

const PACE = `
create table paces (city_id integer primary key references cities on delete cascade, pace jsonb not null);

create table timed_stops (
  stop_id integer primary key,
  city_id integer not null references cities on delete cascade,
  closed_at timestamptz not null,
  transport_type text not null,
  hour smallint not null,
  leg_seconds integer,
  road_seconds integer,
  estimate_seconds integer,
  kind text not null,
  stated_seconds integer not null,
  door_seconds integer,
  late_seconds integer
);
create index on timed_stops (city_id, closed_at);
create index on timed_stops (closed_at);

create table scheduler.finished_stops (stop_id integer primary key);

create function queue_finished_stop() returns trigger language plpgsql as $$
begin
  insert into scheduler.finished_stops values (new.id) on conflict do nothing;
  return null;
end $$;
create trigger queue_finished_stop after update of status on stops
  for each row when (new.status = 'done' and old.status <> 'done') execute function queue_finished_stop();
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(MAPS + PACE).execute(db);
}
