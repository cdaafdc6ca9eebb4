import { type Kysely, sql } from 'kysely';

// This only names the files. A duty moves their bytes afterwards, a few at a time, while the server works.
const CHANGES = `
alter table proofs add file uuid;
update proofs set file = gen_random_uuid() where content is not null;

alter table company_logos add file uuid not null default gen_random_uuid(), alter content drop not null;
alter table company_logos alter file drop default;

create table scheduler.loose_files (file uuid primary key, awaited_until timestamptz);

create function loosen_file() returns trigger language plpgsql as $$
begin
  if old.file is not null and old.file is distinct from new.file then
    insert into scheduler.loose_files (file) values (old.file) on conflict do nothing;
  end if;
  return null;
end $$;
`;

const forUploads = (table: string): string => `
create unique index on ${table} (file) where file is not null;
create index on ${table} (file) where content is not null;
create trigger loosen_file after delete or update of file on ${table} for each row execute function loosen_file();
`;

const FOR_EXPIRY = `
create index on proofs (received_at) where kind in ('picture', 'signature', 'text');
alter table backups add missing_uploads integer not null default 0;
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(CHANGES + forUploads('proofs') + forUploads('company_logos') + FOR_EXPIRY).execute(db);
}
