import { type Kysely, sql } from 'kysely';

const CHANGES = `
alter table places
  add shared boolean not null default false,
  add cutoff_time text,
  add num_of_runs integer,
  add max_tour_size integer,
  add vehicle_capacity integer,
  add vehicle_max_distance integer,
  add flushed_at timestamptz;
alter table orders add via_place_id integer references places;
alter table runs add starts_at timestamptz;
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(CHANGES).execute(db);
}
