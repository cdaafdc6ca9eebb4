import { type RawBuilder, sql } from 'kysely';
import pLimit from 'p-limit';
import { FILES_AT_ONCE, type FileStore } from '../files/fileStore.ts';
import { uploadStoreOf } from '../files/places.ts';
import { allUploads, bytesOf, findUpload, UPLOAD_TABLES } from '../files/uploads.ts';
import type { StoreLocation } from '../location.ts';
import { IN_USE, keyInUse, lockKey } from '../secrets/dataKeys.ts';
import { currentOrNewKey } from '../secrets/secretKey.ts';
import type { Db } from '../tables.ts';
import type { Table } from './catalogue.ts';
import { type BackupEnd, type Header, type TableStart, UPLOADS } from './format.ts';
import { copiesIn, putCopy } from './uploadCopies.ts';

/** A backup as it is being read from the store. */
export interface Source {
  /** One transaction, so one moment. */
  db: Db;
  location: StoreLocation;
  signal?: AbortSignal;
  /** Where the uploads go, if not into the backup itself. */
  beside?: FileStore;
  rows: number;
  /** Uploads whose files have been lost. The backup goes on without them. */
  missing: number;
}

export const lineOf = (part: Header | TableStart | BackupEnd): string => `${JSON.stringify(part)}\n`;

/** Some readers take these two for the end of a line. */
const escapeBreaks = (json: string): string =>
  json.replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');

async function* batchesOf(db: Db, query: RawBuilder<unknown>, size: number): AsyncGenerator<string[]> {
  await sql`declare backup no scroll cursor for ${query}`.execute(db);
  for (;;) {
    const { rows } = await sql<{ line: string }>`fetch ${sql.lit(size)} from backup`.execute(db);
    if (rows.length === 0) break;
    yield rows.map(({ line }) => line);
  }
  await sql`close backup`.execute(db);
}

/** A store that has not been upgraded has its uploads in its rows. */
export const namesItsUploads = ({ name, types }: Table): boolean =>
  UPLOAD_TABLES.some((table) => table === name) && 'file' in types;

export async function* uploadLines(source: Source): AsyncGenerator<string> {
  const { db, location, beside, signal } = source;
  const files = uploadStoreOf(location);
  const hasCopy = beside && copiesIn(beside);

  async function lineFor(file: string): Promise<string | undefined> {
    if (await hasCopy?.(file)) return `["${file}",null]\n`;
    signal?.throwIfAborted();
    const upload = await findUpload(db, file);
    const bytes = upload && (await bytesOf(files, upload));
    if (!bytes) return undefined;
    if (!beside) return `["${file}","\\\\x${bytes.toString('hex')}"]\n`;
    await putCopy(beside, file, bytes);
    return `["${file}",null]\n`;
  }

  yield lineOf(UPLOADS);
  const limit = pLimit(FILES_AT_ONCE);
  for await (const names of batchesOf(
    db,
    sql`select file as line from ${allUploads()}`,
    beside ? 200 : FILES_AT_ONCE,
  )) {
    const pending = names.map((file) => limit(lineFor, file));
    // After a failure too, so that no draft of a copy is left.
    await Promise.allSettled(pending);
    const lines = (await Promise.all(pending)).filter((line) => line !== undefined);
    source.rows += lines.length;
    source.missing += names.length - lines.length;
    yield lines.join('');
  }
}

/** A store that has not been upgraded may have its data key in the open. No backup does. */
async function lockedKeyValue({ db, location }: Source): Promise<RawBuilder<unknown>> {
  const stored = await keyInUse(db);
  if (!stored || stored.locked) return sql`value::text`;
  const locked = await lockKey(stored.id, Buffer.from(stored.key, 'base64'), await currentOrNewKey(location));
  return sql`case name when ${sql.lit(IN_USE)} then ${sql.lit(JSON.stringify(locked))} else value::text end`;
}

export async function* tableLines(source: Source, table: Table): AsyncGenerator<string> {
  const { name, types } = table;
  const values = new Map<string, RawBuilder<unknown>>(
    Object.keys(types).map((column) => [column, sql`${sql.id(column)}::text`]),
  );
  if (name === 'server_keys') values.set('value', await lockedKeyValue(source));
  if (namesItsUploads(table)) values.set('content', sql`null`);
  const hasLargeRows = Object.values(types).includes('bytea') && !namesItsUploads(table);
  const query = sql`select to_json(array[${sql.join([...values.values()])}])::text as line from ${sql.id(name)}`;

  yield lineOf({ table: name, columns: [...values.keys()] });
  for await (const lines of batchesOf(source.db, query, hasLargeRows ? 10 : 1000)) {
    source.rows += lines.length;
    yield `${escapeBreaks(lines.join('\n'))}\n`;
  }
}
