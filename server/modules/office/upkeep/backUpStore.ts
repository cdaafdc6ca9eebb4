import { existsSync } from 'node:fs';
import { checkBackup, readBackup } from '../../../db/backup/readBackup.ts';
import { writeBackup } from '../../../db/backup/writeBackup.ts';
import { connectStore, type StoreLocation } from '../../../db/connectStore.ts';
import { connectToHolder } from '../../../db/embedded/folderLock.ts';
import { backUpSnapshot } from '../../../db/embedded/snapshot.ts';
import { askServer } from './storeCommands.ts';

async function refuseToReplaceOther(file: string): Promise<void> {
  if (!existsSync(file)) return;
  const lines = readBackup(file);
  const first = await lines.next().catch(() => undefined);
  await lines.return(undefined);
  if (!first || (first.value && !first.value.waybill_backup))
    throw new Error(`${file} is there already, and is not a Waybill backup. Choose another name.`);
}

/** Changes nothing in the store, not even an older one's tables. Gives the number of rows that it read back. */
export async function backUpStore(location: StoreLocation, file: string): Promise<number> {
  await refuseToReplaceOther(file);
  const holder = location.databaseUrl ? undefined : await connectToHolder(location.dataDir);
  if (holder) await backUpSnapshot(await askServer(holder, 'snapshot'), file);
  else {
    const { db, close } = await connectStore(location);
    await writeBackup(db, file).finally(close);
  }
  return (await checkBackup(file)).rows;
}
