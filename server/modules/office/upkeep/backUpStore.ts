import { statSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { backUpInTurn } from '../../../db/backup/inTurn.ts';
import type { BackupFacts } from '../../../db/backup/readBackup.ts';
import { headerOf } from '../../../db/backup/readBackup.ts';
import { saveBackup } from '../../../db/backup/saveBackup.ts';
import { writeBackup } from '../../../db/backup/writeBackup.ts';
import { connectStore } from '../../../db/connectStore.ts';
import { connectToHolder } from '../../../db/embedded/folderLock.ts';
import type { StoreLocation } from '../../../db/location.ts';
import type { Db } from '../../../db/tables.ts';
import { refuseOtherUploadStore } from '../../platform/uploads/claimUploadStore.ts';
import { askServer } from './storeCommands.ts';

async function refuseToReplaceOther(file: string): Promise<void> {
  const isEmpty = !statSync(file, { throwIfNoEntry: false })?.size;
  if (!isEmpty && !(await headerOf(file)))
    throw new Error(`${file} is there already, and is not a Waybill backup. Choose another name.`);
}

async function writeOwnBackup(location: StoreLocation, out: Writable, signal: AbortSignal): Promise<void> {
  const { db, close } = await connectStore(location);
  const write = (source: Db): Promise<void> => writeBackup(source, out, { location, signal });
  try {
    await refuseOtherUploadStore(db, location);
    await (location.databaseUrl ? backUpInTurn(db, location, signal, write) : write(db));
  } finally {
    await close();
  }
}

/** One whole file. Changes nothing in the store, not even an older one's tables. */
export async function backUpStore(
  location: StoreLocation,
  file: string,
  signal: AbortSignal,
): Promise<BackupFacts> {
  await refuseToReplaceOther(file);
  async function write(out: Writable): Promise<void> {
    const holder = location.databaseUrl ? undefined : await connectToHolder(location.dataDir);
    if (!holder) return writeOwnBackup(location, out, signal);
    await pipeline(await askServer(holder, 'backup', '', signal), out, { signal }).catch(
      (error: NodeJS.ErrnoException) => {
        throw error.code === 'ECONNRESET'
          ? new Error('The server broke off the backup. Its log has the cause.')
          : error;
      },
    );
  }
  return saveBackup(file, write, signal);
}
