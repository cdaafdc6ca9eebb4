import { type Kysely, sql } from 'kysely';

const COLUMNS = `
alter table places add column qr_token uuid not null default gen_random_uuid();
alter table customers add column payment_mode_id integer references payment_modes;
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(COLUMNS).execute(db);
}
