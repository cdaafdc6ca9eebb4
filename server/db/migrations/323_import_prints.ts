import { type Kysely, sql } from 'kysely';

const PRINTED = [
  'imported_orders',
  'users',
  'companies',
  'places',
  'customers',
  'vehicles',
  'standing_orders',
];

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`alter table imports add notices jsonb not null default '[]'`.execute(db);
  for (const table of PRINTED)
    await sql
      .raw(`alter table ${table} add import_print text;
        create index on ${table} (import_print) where import_print is not null`)
      .execute(db);
}
