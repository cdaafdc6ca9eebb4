import { type Kysely, sql } from 'kysely';

const PHONES = `
alter table one_time_tokens add short_hash text unique;
alter table driver_states add tracker_heard_at timestamptz;
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(PHONES).execute(db);
}
