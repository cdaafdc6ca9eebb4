import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { constants, createGzip } from 'node:zlib';
import { VERSION } from '../../runtime/version.ts';
import { migrationsRun } from '../migrate.ts';
import type { Db } from '../tables.ts';
import { liftTimeouts } from '../timeouts.ts';
import { lineOf, namesItsUploads, type Source, tableLines, uploadLines } from './backupLines.ts';
import { listTables, sequenceValues, type Table } from './catalogue.ts';
import { storeIdOf } from './storeId.ts';

export type BackupOptions = Pick<Source, 'location' | 'signal' | 'beside'>;

/** Pictures have no repeats to find, and looking for them takes ten times as long. */
const FOR_PICTURES = { strategy: constants.Z_HUFFMAN_ONLY, chunkSize: 2 ** 18 };

async function* headLines(source: Source, tables: Table[]): AsyncGenerator<string> {
  const migrations = await migrationsRun(source.db);
  if (migrations.length === 0) throw new Error('This database holds no Waybill store.');
  const store = (await storeIdOf(source.db))?.id;
  yield lineOf({
    waybill_backup: 1,
    version: VERSION,
    store,
    created_at: new Date().toISOString(),
    migrations,
  });
  if (tables.some(namesItsUploads)) yield* uploadLines(source);
}

async function* recordLines(source: Source, tables: Table[]): AsyncGenerator<string> {
  for (const table of tables) yield* tableLines(source, table);
  yield lineOf({
    rows: source.rows,
    missing_uploads: source.missing,
    sequences: await sequenceValues(source.db),
  });
}

/** Writes the store as it was at one moment, and ends `out`. */
export function writeBackup(store: Db, out: Writable, options: BackupOptions): Promise<void> {
  const { signal } = options;
  return store
    .transaction()
    .setIsolationLevel('repeatable read')
    .execute(async (db) => {
      await liftTimeouts(db);
      const source = { ...options, db, rows: 0, missing: 0 };
      const tables = await listTables(db);
      await pipeline(headLines(source, tables), createGzip(FOR_PICTURES), out, { signal, end: false });
      await pipeline(recordLines(source, tables), createGzip(), out, { signal });
    });
}
