import { type Kysely, sql } from 'kysely';

const CHANGES = `
alter table places add pickup_service_seconds integer, add delivery_service_seconds integer;
alter table customers add service_seconds integer;
create index customers__timed_company on customers (company_id) where service_seconds is not null;
create index customers__timed_email on customers (email) where service_seconds is not null;
create index customers__timed_mobile on customers (mobile) where service_seconds is not null;
create index customers__timed_phone on customers (phone) where service_seconds is not null;
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(CHANGES).execute(db);
}
