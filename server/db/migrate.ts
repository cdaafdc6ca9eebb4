import { readdir } from 'node:fs/promises';
import { parse } from 'node:path';
import { type Migration, Migrator } from 'kysely';
import type { Db } from './tables.ts';

const FOLDER = new URL('migrations/', import.meta.url);

/** Each file in the folder is one migration. They run in the order of their names. */
async function getMigrations(): Promise<Record<string, Migration>> {
  const files = await readdir(FOLDER);
  const named = files.map(async (file) => [parse(file).name, await import(new URL(file, FOLDER).href)]);
  return Object.fromEntries(await Promise.all(named));
}

export async function migrate(db: Db): Promise<void> {
  const { error } = await new Migrator({ db, provider: { getMigrations } }).migrateToLatest();
  if (error) throw error;
}
