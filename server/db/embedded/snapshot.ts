import { constants } from 'node:fs';
import { cp, mkdir, mkdtemp, rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Kysely, PostgresDialect, sql } from 'kysely';
import { writeBackup } from '../backup/writeBackup.ts';
import type { Database, Db } from '../tables.ts';
import { connectEmbedded } from './connectEmbedded.ts';

// Reading every row would keep the store's one connection for as long as the backup takes. Copying its files
// is far quicker, so a backup is read from such a copy.

const snapshotsIn = (dataDir: string): string => resolve(dataDir, 'snapshots');

/** Those that a crash left behind. */
export const removeSnapshots = (dataDir: string): Promise<void> =>
  rm(snapshotsIn(dataDir), { recursive: true, force: true });

/** Gives the copy's folder. Nothing else reaches the store meanwhile. */
export async function takeSnapshot(db: Db, dataDir: string): Promise<string> {
  await mkdir(snapshotsIn(dataDir), { recursive: true });
  const folder = await mkdtemp(`${snapshotsIn(dataDir)}/`);
  try {
    await db.connection().execute(async (held) => {
      await sql`checkpoint`.execute(held);
      await cp(resolve(dataDir, 'store'), folder, { recursive: true, mode: constants.COPYFILE_FICLONE });
    });
    return folder;
  } catch (error) {
    await rm(folder, { recursive: true, force: true });
    throw error;
  }
}

/** Uses the snapshot up. */
export async function backUpSnapshot(folder: string, file: string): Promise<void> {
  const db = new Kysely<Database>({ dialect: new PostgresDialect({ pool: connectEmbedded(folder).pool }) });
  try {
    await writeBackup(db, file);
  } finally {
    await db.destroy();
    await rm(folder, { recursive: true, force: true });
  }
}
