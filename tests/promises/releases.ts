import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UPLOADS } from '../../server/db/backup/format.ts';
import { readBackup } from '../../server/db/backup/readBackup.ts';

const FOLDER = join(import.meta.dirname, 'released');

export const THIS_CHECKOUT = join(import.meta.dirname, '../..');

/** Locks the secrets of each recorded store, and nothing real. */
export const FIXTURE_KEY = 'a key for the test fixture only';

export const releaseNames = () => readdirSync(FOLDER);

export const filesOf = (name) => ({
  folder: join(FOLDER, name),
  store: join(FOLDER, name, 'store.waybill'),
  firm: join(FOLDER, name, 'firm.json'),
  openApi: join(FOLDER, name, 'openapi.json.gz'),
  graphql: join(FOLDER, name, 'schema.graphql'),
  commands: join(FOLDER, name, 'commands.txt'),
  engine: join(FOLDER, name, 'pglite.txt'),
});

/** An embedded store's folder opens only in the minor version of PGlite that wrote it. */
export function engineVersion(checkout = THIS_CHECKOUT) {
  const { dependencies } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
  return dependencies['@electric-sql/pglite'].replace(/\.\d+$/, '');
}

/** A backup's tables, with each row as JSON. */
export async function tablesIn(file) {
  const tables = [];
  for await (const line of readBackup(file)) {
    if (line.table) tables.push({ ...line, rows: [] });
    else if (Array.isArray(line)) tables.at(-1).rows.push(JSON.stringify(line));
  }
  return tables.filter(({ table }) => table !== UPLOADS.table);
}

export const emptyTablesIn = async (file) =>
  (await tablesIn(file)).filter(({ rows }) => rows.length === 0).map(({ table }) => table);
