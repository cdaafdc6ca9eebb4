import { mkdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { StoreLocation } from '../connectStore.ts';
import type { Db } from '../tables.ts';
import { writeBackup } from './writeBackup.ts';

export const backupFolder = ({ dataDir }: StoreLocation): string =>
  resolve(process.env.WAYBILL_BACKUP_DIR || resolve(dataDir, 'backups'));

/** Such as `scheduled-2027-03-28T101500Z.waybill`, so that names sort by time. */
export async function newBackupPath(
  location: StoreLocation,
  occasion: string,
  at = new Date().toISOString(),
): Promise<string> {
  const folder = backupFolder(location);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return resolve(folder, `${occasion}-${at.replace(/:|\.\d+/g, '')}.waybill`);
}

/** Backs up a store that nobody else is using, before a step that would be hard to take back. */
export async function keepCopy(db: Db, location: StoreLocation, occasion: string): Promise<string> {
  const file = await newBackupPath(location, occasion);
  await writeBackup(db, file);
  return file;
}
