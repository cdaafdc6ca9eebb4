import { type Kysely, sql } from 'kysely';
import { RECORD_COLUMNS } from '../recordColumns.ts';

const CHANGES = `
create table rate_cards (${RECORD_COLUMNS},
  name text not null,
  city_id integer not null references cities,
  company_id integer references companies,
  service_id integer references services,
  delivery_fee integer,
  cost_per_mile integer,
  extra_drop_fee integer not null,
  minimum_price integer not null,
  distance_bands jsonb not null,
  zones jsonb not null,
  weight_bands jsonb not null,
  surcharges jsonb not null,
  free_waiting_minutes integer not null,
  waiting_per_minute integer not null,
  late_cancel_minutes integer not null,
  late_cancel_fee integer not null,
  second_attempt_fee integer not null
);
create unique index rate_cards__service_id on rate_cards (city_id, coalesce(company_id, 0), coalesce(service_id, 0));

alter table orders add later_rates jsonb;
alter table money_lines add note text;
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(CHANGES).execute(db);
}
