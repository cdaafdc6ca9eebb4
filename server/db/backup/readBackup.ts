import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { BackupLine, Header } from './format.ts';

export async function* readBackup(file: string): AsyncGenerator<BackupLine> {
  const input = pipeline(createReadStream(file), createGunzip(), () => undefined);
  try {
    for await (const line of createInterface({ input })) yield JSON.parse(line);
  } finally {
    input.destroy();
  }
}

/** Reads it to the end, where gzip's checksum and the count of rows show whether it is whole. */
export async function checkBackup(file: string): Promise<Header & { rows: number }> {
  let header: Header | undefined;
  let rows = 0;
  let last: BackupLine | undefined;
  try {
    for await (const line of readBackup(file)) {
      header ??= line as Header;
      if (header.waybill_backup !== 1) throw new Error('its header is not one that this version writes');
      if (Array.isArray(line)) rows++;
      last = line;
    }
    if (!header || !last || !('rows' in last) || last.rows !== rows) throw new Error('rows are missing');
    return { ...header, rows };
  } catch (error) {
    const { message, syscall } = error as NodeJS.ErrnoException;
    if (syscall) throw error;
    throw new Error(`${file} is damaged or is not a Waybill backup: ${message}.`);
  }
}
