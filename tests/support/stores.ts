import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, mkdtempSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import pg from 'pg';
import { expect, inject } from 'vitest';
import { openStore } from '../../server/db/store.ts';
import { postgresUrl } from './postgres.ts';

export const scratchFolder = () => mkdtempSync(join(inject('scratch'), 'case-'));

export const hasPostgres = () => inject('postgresSocket') !== null;

/** Making an embedded store takes seconds and copying one does not. */
async function emptyEmbeddedStore() {
  const template = join(inject('scratch'), 'template');
  if (!existsSync(template)) {
    const draft = scratchFolder();
    await (await openStore({ dataDir: draft })).close();
    // Another worker may have made one meanwhile, which is as good.
    await rename(draft, template).catch((error) => expect(error.code).toBe('ENOTEMPTY'));
  }
  const dataDir = scratchFolder();
  cpSync(template, dataDir, { recursive: true });
  return { dataDir };
}

async function emptyDatabase(template = 'template1') {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const client = new pg.Client(postgresUrl(inject('postgresSocket'), 'postgres'));
  await client.connect();
  await client.query(`create database ${name} template ${template}`);
  await client.end();
  return { name, dataDir: scratchFolder(), databaseUrl: postgresUrl(inject('postgresSocket'), name) };
}

let migrated;

async function migratedDatabase() {
  const location = await emptyDatabase();
  await (await openStore(location)).close();
  return location.name;
}

/** A test that does not mind which store it gets takes PostgreSQL, which starts sooner. */
const usualKind = () => process.env.TEST_STORE ?? (hasPostgres() ? 'postgres' : 'embedded');

/** A database that is asked for by kind has no tables yet. The others are copies of one that has. */
export async function emptyStore(kind) {
  if ((kind ?? usualKind()) !== 'postgres') return emptyEmbeddedStore();
  if (kind) return emptyDatabase();
  migrated ??= await migratedDatabase();
  return emptyDatabase(migrated);
}
