import type { FileStore } from '../files/fileStore.ts';
import { scheduledIn } from './backupFolder.ts';
import { isDamage, uploadsIn } from './readBackup.ts';
import type { StoreId } from './storeId.ts';
import { isBackupOf } from './storeId.ts';
import { removeCopiesBut } from './uploadCopies.ts';

/** Includes backups that someone has renamed to keep. One that cannot be read cannot be restored, and needs nothing. */
async function copiesNeeded(backups: FileStore, signal: AbortSignal): Promise<Set<string>> {
  const needed = new Set<string>();
  for (const name of (await backups.list()).filter((each) => each.endsWith('.waybill'))) {
    signal.throwIfAborted();
    try {
      for await (const [file, hex] of uploadsIn(`${backups.place}/${name}`)) {
        if (hex !== null) break;
        needed.add(file);
      }
    } catch (error) {
      if (!isDamage(error)) throw error;
    }
  }
  return needed;
}

/** Keeps `newest` and the store's scheduled backups just before it, and the uploads that any backup here needs. */
export async function pruneBackups(
  backups: FileStore,
  own: StoreId | undefined,
  { newest, kept }: { newest: string; kept: number },
  signal: AbortSignal,
): Promise<void> {
  const names = (await scheduledIn(backups)).flatMap(({ name, header }) =>
    !header || isBackupOf(own, header) ? name : [],
  );
  // One that is dated later was made by a clock that was wrong, and would otherwise stay for good.
  const oldestFirst = [...names.filter((name) => name > newest), ...names.filter((name) => name <= newest)];
  for (const name of oldestFirst.slice(0, -kept)) await backups.remove(name);
  await removeCopiesBut(backups, await copiesNeeded(backups, signal));
}
