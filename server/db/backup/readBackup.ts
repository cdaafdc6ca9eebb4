import { basename, dirname } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { FileStore } from '../files/fileStore.ts';
import { fileStoreAt } from '../files/places.ts';
import { type BackupEnd, type BackupLine, type Header, UPLOADS } from './format.ts';

/** `file` is a path or an `s3://` address, here and below. */
export const storeAround = (file: string): FileStore => fileStoreAt(dirname(file));

export async function* readBackup(file: string): AsyncGenerator<BackupLine> {
  const stored = await storeAround(file).open(basename(file));
  if (!stored) throw new Error(`There is no file ${file}.`);
  const input = pipeline(stored, createGunzip({ chunkSize: 2 ** 18 }), () => undefined);
  try {
    for await (const line of linesOf(input.setEncoding('utf8'))) yield JSON.parse(line);
  } finally {
    input.destroy();
  }
}

/** Readline's iterator would read a thousand lines ahead, and a line can be a picture. */
async function* linesOf(text: AsyncIterable<string>): AsyncGenerator<string> {
  let begun = '';
  for await (const chunk of text) {
    const lines = chunk.split('\n');
    lines[0] = begun + lines[0];
    begun = lines.pop() ?? '';
    yield* lines;
  }
  if (begun) yield begun;
}

/** Each upload's name, and its bytes in hex unless they are beside the backup. Reads no further than these. */
export async function* uploadsIn(file: string): AsyncGenerator<[name: string, hex: string | null]> {
  for await (const line of readBackup(file)) {
    if (Array.isArray(line)) yield [line[0] ?? '', line[1]?.slice('\\x'.length) ?? null];
    else if (!('waybill_backup' in line) && !('table' in line && line.table === UPLOADS.table)) return;
  }
}

/** Not gzip or not JSON, as against a disk or a bucket that fails. */
export const isDamage = (error: unknown): boolean =>
  error instanceof SyntaxError || String((error as NodeJS.ErrnoException).code).startsWith('Z_');

/** Gives nothing for a file that does not begin as a backup. */
export async function headerOf(file: string): Promise<Header | undefined> {
  try {
    for await (const line of readBackup(file))
      return (line as Header | null)?.waybill_backup ? (line as Header) : undefined;
  } catch (error) {
    if (!isDamage(error)) throw error;
  }
  return undefined;
}

export type BackupFacts = Header & Required<Omit<BackupEnd, 'sequences'>>;

/** Reads it to the end, where gzip's checksum and the count of rows show whether it is whole. */
export async function checkBackup(file: string, signal?: AbortSignal): Promise<BackupFacts> {
  let header: Header | undefined;
  let rows = 0;
  let last: BackupLine | undefined;
  const damaged = (why: string): Error => new Error(`${file} is damaged or is not a Waybill backup: ${why}.`);
  try {
    for await (const line of readBackup(file)) {
      signal?.throwIfAborted();
      header ??= line as Header;
      if (header?.waybill_backup !== 1) throw damaged('its header is not one that this version writes');
      if (Array.isArray(line)) rows++;
      last = line;
    }
  } catch (error) {
    throw isDamage(error) ? damaged((error as Error).message) : error;
  }
  if (!header || !last || !('rows' in last) || last.rows !== rows) throw damaged('rows are missing');
  return { ...header, rows, missing_uploads: last.missing_uploads ?? 0 };
}
