import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import pg from 'pg';
import { inject, vi } from 'vitest';
import { openStore } from '../../server/db/store.ts';
import { postgresUrl } from './postgres.ts';

export const scratchFolder = () => mkdtempSync(join(inject('scratch'), 'case-'));

export const hasPostgres = () => inject('postgresSocket') !== null;

async function emptyEmbeddedStore() {
  const template = join(inject('scratch'), 'template');
  await vi.waitUntil(() => existsSync(template), { timeout: 120_000 });
  const dataDir = scratchFolder();
  cpSync(template, dataDir, { recursive: true });
  return { dataDir };
}

async function administer(statement) {
  const client = new pg.Client(postgresUrl(inject('postgresSocket'), 'postgres'));
  await client.connect();
  await client.query(statement);
  await client.end();
}

/** Left to the end of the run, removing them all would take ten seconds in which nothing else is done. */
export async function removeStore({ name, dataDir }) {
  if (name) await administer(`drop database ${name} with (force)`);
  await rm(dataDir, { recursive: true, force: true });
}

async function emptyDatabase(template = 'template1') {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await administer(`create database ${name} template ${template}`);
  return { name, dataDir: scratchFolder(), databaseUrl: postgresUrl(inject('postgresSocket'), name) };
}

let migrated;

async function migratedDatabase() {
  const location = await emptyDatabase();
  await (await openStore(location)).close();
  return location.name;
}

/** A test that does not mind which store it gets takes PostgreSQL, which starts sooner. */
export const usualKind = () => process.env.TEST_STORE ?? (hasPostgres() ? 'postgres' : 'embedded');

/** A database that is asked for by kind has no tables yet. The others are copies of one that has. */
export async function emptyStore(kind) {
  if ((kind ?? usualKind()) !== 'postgres') return emptyEmbeddedStore();
  if (kind) return emptyDatabase();
  migrated ??= await migratedDatabase();
  return emptyDatabase(migrated);
}
