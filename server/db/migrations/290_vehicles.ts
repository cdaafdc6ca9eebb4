import { type Kysely, sql } from 'kysely';
import { RECORD_COLUMNS } from '../recordColumns.ts';

const CHANGES = `
create table vehicles (${RECORD_COLUMNS},
  plate text not null,
  name text,
  transport_type text not null,
  city_id integer references cities,
  user_id integer references users,
  capacity integer,
  volume_capacity integer,
  parcel_capacity integer,
  fixed_cost integer,
  cost_per_km double precision,
  cost_per_hour integer,
  off_road boolean not null default false,
  off_road_reason text,
  plate_key text not null
);
create unique index vehicles__plate on vehicles (plate_key) where archived_at is null;
create unique index vehicles__user_id on vehicles (user_id) where archived_at is null;

create table documents (${RECORD_COLUMNS},
  vehicle_id integer references vehicles,
  user_id integer references users,
  kind text not null,
  name text,
  reference text,
  expires_on text not null,
  warned_of text
);
create index on documents (vehicle_id);
create index on documents (user_id);

alter table shifts add vehicle_id integer references vehicles, add break_minutes integer;
create index on shifts (vehicle_id, ends_at) where vehicle_id is not null;

alter table users add home_location jsonb,
  add starts_at_home boolean not null default false,
  add ends_at_home boolean not null default false;
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(CHANGES).execute(db);
}
