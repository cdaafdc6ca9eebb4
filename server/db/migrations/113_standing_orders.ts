import { type Kysely, sql } from 'kysely';
import { RECORD_COLUMNS } from '../recordColumns.ts';

const CHANGES = `
create table standing_orders (${RECORD_COLUMNS},
  name text not null,
  company_id integer not null references companies,
  city_id integer not null references cities,
  weekdays text[] not null,
  job_time text not null,
  starts_on text,
  ends_on text,
  skipped_dates text[] not null,
  paused boolean not null,
  place_id integer not null references places,
  service_id integer references services,
  assign_policy text,
  first_name text,
  last_name text,
  email text,
  phone text,
  address_line_1 text not null,
  address_line_2 text,
  postal_code text,
  location jsonb,
  note text,
  reference text,
  parcels integer not null,
  weight integer,
  cash_due integer,
  last_error text
);

create table standing_occurrences (
  standing_order_id integer not null references standing_orders on delete cascade,
  day text not null,
  order_id integer not null references orders,
  primary key (standing_order_id, day)
);
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(CHANGES).execute(db);
}
