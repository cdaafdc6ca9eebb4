import { readdir } from 'node:fs/promises';
import { parse } from 'node:path';
import { type Migration, Migrator, sql } from 'kysely';
import { VERSION } from '../runtime/version.ts';
import type { Db } from './tables.ts';
import { withoutTimeouts } from './timeouts.ts';

const FOLDER = new URL('migrations/', import.meta.url);

/** Each file in the folder is one migration. They run in the order of their names. */
async function getMigrations(): Promise<Record<string, Migration>> {
  const files = await readdir(FOLDER);
  const named = files.map(async (file) => [parse(file).name, await import(new URL(file, FOLDER).href)]);
  return Object.fromEntries(await Promise.all(named));
}

export const migrationNames = async (): Promise<string[]> => Object.keys(await getMigrations());

export async function migrationsRun(db: Db): Promise<string[]> {
  const table = await sql`select where to_regclass('public.kysely_migration') is not null`.execute(db);
  if (table.rows.length === 0) return [];
  const { rows } = await sql<{ name: string }>`select name from kysely_migration`.execute(db);
  return rows.map(({ name }) => name).sort();
}

export async function refuseNewer(migrations: readonly string[], what: 'store' | 'backup'): Promise<void> {
  const known = await migrationNames();
  if (migrations.every((name) => known.includes(name))) return;
  throw new Error(`This ${what} was written by a newer Waybill than ${VERSION}. Upgrade Waybill to open it.`);
}

export async function migrate(db: Db, upTo?: string): Promise<void> {
  const { error } = await withoutTimeouts(db, (held) => {
    const migrator = new Migrator({ db: held, provider: { getMigrations } });
    return upTo ? migrator.migrateTo(upTo) : migrator.migrateToLatest();
  });
  if (error) throw error;
}
