import { type Kysely, sql } from 'kysely';

const CHANGES = `
alter table driver_states add retimed_at timestamptz, add doubted_at timestamptz;
alter table sessions add wiped boolean not null default false;
create index orders_live_by_driver on orders (user_id) where live;
create index stops_open_by_run on stops (run_id) where status = 'open';
create index runs_open_by_driver on runs (user_id) where ended_at is null;
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(CHANGES).execute(db);
}
