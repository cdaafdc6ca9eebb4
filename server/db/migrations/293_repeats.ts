import { type Kysely, sql } from 'kysely';
import { RECORD_COLUMNS } from '../recordColumns.ts';

const CHANGES = `
create table holidays (${RECORD_COLUMNS},
  name text not null,
  day text not null,
  city_id integer references cities
);
create unique index holidays__day on holidays (day, coalesce(city_id, 0)) where archived_at is null;

alter table standing_orders
  add repeats text not null default 'weekly',
  add every_weeks integer not null default 1,
  add week_of_month text,
  add day_of_month integer,
  add window_start_time text,
  add window_end_time text,
  add on_holidays text not null default 'ignore',
  add pauses jsonb not null default '[]',
  add changed_dates jsonb not null default '[]',
  add service_seconds integer,
  add volume integer;

alter table standing_occurrences add booked_for text;
update standing_occurrences set booked_for = day || 'T' || job_time
  from standing_orders where standing_orders.id = standing_order_id;
alter table standing_occurrences alter booked_for set not null;
create index standing_occurrences__booked_for on standing_occurrences (booked_for);
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(CHANGES).execute(db);
}
