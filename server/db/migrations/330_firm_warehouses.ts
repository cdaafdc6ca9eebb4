import { type Kysely, sql } from 'kysely';

// A site that was once a shared warehouse kept the flag, where it meant nothing.
const CHANGES = `
alter table places alter company_id drop not null;
update places set shared = false where shared and not warehouse;
update places set company_id = null where shared;
alter table places add check (shared = (company_id is null) and (warehouse or not shared));
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(CHANGES).execute(db);
}
