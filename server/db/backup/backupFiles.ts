import { mkdir, open } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Writable } from 'node:stream';
import { writeWhole } from '../files/folder.ts';
import { isBucket } from '../files/places.ts';
import type { StoreLocation } from '../location.ts';
import type { Db } from '../tables.ts';
import { type BackupFacts, checkBackup } from './readBackup.ts';
import { writeBackup } from './writeBackup.ts';

/** Such as `scheduled-2027-03-28T101500Z.waybill`, so that names sort by time. */
export const backupName = (occasion: string, at: string): string =>
  `${occasion}-${at.replace(/:|\.\d+/g, '')}.waybill`;

export const isScheduled = (name: string): boolean => /^scheduled-.*\.waybill$/.test(name);

/** The file gets its name only once it is whole, on the disk, and has been read back. */
export function saveBackup(
  file: string,
  write: (out: Writable) => Promise<void>,
  signal?: AbortSignal,
): Promise<BackupFacts> {
  return writeWhole(file, async (draft) => {
    const out = (await open(draft, 'w', 0o600)).createWriteStream({ flush: true });
    await write(out).finally(() => out.destroy());
    return checkBackup(draft, signal);
  });
}

/** Backs up a store that nobody else is using, before a step that would be hard to take back. */
export async function keepCopy(db: Db, location: StoreLocation, occasion: string): Promise<string> {
  const { dataDir, backupDir } = location;
  const folder = backupDir && !isBucket(backupDir) ? backupDir : resolve(dataDir, 'backups');
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const file = resolve(folder, backupName(occasion, new Date().toISOString()));
  await saveBackup(file, (out) => writeBackup(db, out, { location }));
  return file;
}
