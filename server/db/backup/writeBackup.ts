import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { sql } from 'kysely';
import { VERSION } from '../../runtime/version.ts';
import { migrationsRun } from '../migrate.ts';
import type { Db } from '../tables.ts';
import { listTables, sequenceValues, type Table } from './catalogue.ts';
import type { BackupEnd, Header, TableStart } from './format.ts';

/** Some readers take these two for the end of a line. */
const escapeBreaks = (json: string): string =>
  json.replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');

const lineOf = (part: Header | TableStart | BackupEnd): string => `${JSON.stringify(part)}\n`;

async function* rowsOf(db: Db, { name, types }: Table): AsyncGenerator<string[]> {
  const values = Object.keys(types).map((column) => sql`${sql.id(column)}::text`);
  const atATime = Object.values(types).includes('bytea') ? 10 : 1000;
  await sql`declare backup no scroll cursor for
    select to_json(array[${sql.join(values)}])::text as line from ${sql.id(name)}`.execute(db);
  for (;;) {
    const { rows } = await sql<{ line: string }>`fetch ${sql.lit(atATime)} from backup`.execute(db);
    if (rows.length === 0) break;
    yield rows.map(({ line }) => line);
  }
  await sql`close backup`.execute(db);
}

async function* linesOf(db: Db): AsyncGenerator<string> {
  const migrations = await migrationsRun(db);
  if (migrations.length === 0) throw new Error('This database holds no Waybill store.');
  yield lineOf({ waybill_backup: 1, version: VERSION, created_at: new Date().toISOString(), migrations });
  let rows = 0;
  for (const table of await listTables(db)) {
    yield lineOf({ table: table.name, columns: Object.keys(table.types) });
    for await (const lines of rowsOf(db, table)) {
      rows += lines.length;
      yield `${escapeBreaks(lines.join('\n'))}\n`;
    }
  }
  yield lineOf({ rows, sequences: await sequenceValues(db) });
}

/** The store as it was at one moment. The file gets its name only once it is whole and on the disk. */
export async function writeBackup(db: Db, file: string): Promise<void> {
  const draft = `${file}.partial`;
  try {
    await db
      .transaction()
      .setIsolationLevel('repeatable read')
      .execute((snapshot) =>
        pipeline(linesOf(snapshot), createGzip(), createWriteStream(draft, { mode: 0o600, flush: true })),
      );
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}
