import { mkdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { StoredBackup } from '../../../domain/platform/health.ts';
import type { FileStore } from '../files/fileStore.ts';
import { DRAFT, folderStore } from '../files/folder.ts';
import { backupStoreOf, isBucket } from '../files/places.ts';
import type { StoreLocation } from '../location.ts';
import type { Db } from '../tables.ts';
import type { Header } from './format.ts';
import { checkBackup, headerOf } from './readBackup.ts';
import { saveBackup } from './saveBackup.ts';
import { writeBackup } from './writeBackup.ts';

// The folder or bucket of a firm's own backups, which share one copy of each upload.

/** Such as `scheduled-2027-03-28T101500Z.waybill`, so that names sort by time. */
export const backupName = (occasion: string, at: string): string =>
  `${occasion}-${at.replace(/:|\.\d+/g, '')}.waybill`;

/** Those that a crash left. */
async function removeDrafts(backups: FileStore): Promise<void> {
  for (const name of await backups.list())
    if (/^(scheduled|before)-/.test(name) && name.endsWith(`.waybill${DRAFT}`)) await backups.remove(name);
}

/** For a bucket it is put together on the disk first, and read back once more from there. */
export async function addBackup(
  source: Db,
  location: StoreLocation,
  name: string,
  signal?: AbortSignal,
): Promise<Omit<StoredBackup, 'created_at'>> {
  const beside = backupStoreOf(location);
  const folder = isBucket(beside.place) ? join(location.dataDir, 'backups') : beside.place;
  const [local, file] = [join(folder, name), `${beside.place}/${name}`];
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await removeDrafts(folderStore(folder));
  const { missing_uploads } = await saveBackup(
    local,
    (out) => writeBackup(source, out, { location, signal, beside }),
    signal,
  );
  const { size: bytes } = await stat(local);
  if (isBucket(beside.place)) {
    await beside.putFile(name, local).finally(() => rm(local));
    await checkBackup(file, signal);
  }
  return { file, bytes, missing_uploads };
}

/** Backs up a store that nobody else is using, before a step that would be hard to take back. */
export async function keepCopy(db: Db, location: StoreLocation, occasion: string): Promise<string> {
  return (await addBackup(db, location, backupName(occasion, new Date().toISOString()))).file;
}

/** Oldest first. A file that is no backup has no header. */
export async function scheduledIn(backups: FileStore): Promise<{ name: string; header?: Header }[]> {
  const names = (await backups.list()).filter((name) => /^scheduled-.*\.waybill$/.test(name)).sort();
  const found = [];
  for (const name of names) found.push({ name, header: await headerOf(`${backups.place}/${name}`) });
  return found;
}

/** A new, empty server may have backed itself up where the firm's backups are, and must not pass for the firm. */
export async function newestIn(backups: FileStore): Promise<string> {
  const scheduled = await scheduledIn(backups);
  const byStore = new Map(
    scheduled.flatMap(({ name, header }) => (header ? [[header.store, name] as const] : [])),
  );
  const [newest, ...others] = [...byStore.values()].map((name) => `${backups.place}/${name}`);
  if (!newest)
    throw new Error(`${backups.place} is a folder with no scheduled backup in it. Name one backup.`);
  if (others.length === 0) return newest;
  throw new Error(
    `${backups.place} has backups of several stores. Name one. The newest of each: ${[newest, ...others].join(', ')}`,
  );
}
