import type { FileStore } from '../files/fileStore.ts';
import { scheduledIn } from './backupFolder.ts';
import { isDamage, uploadsIn } from './readBackup.ts';
import type { StoreId } from './storeId.ts';
import { isBackupOf } from './storeId.ts';
import { removeCopiesBut } from './uploadCopies.ts';

/** Another store that has backed up within this time is taken to be running. */
const RUNNING_MILLISECONDS = 7 * 24 * 3_600_000;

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
  const scheduled = await scheduledIn(backups);
  const names = scheduled.flatMap(({ name, header }) => (!header || isBackupOf(own, header) ? name : []));
  // One that is dated later was made by a clock that was wrong, and would otherwise stay for good.
  const oldestFirst = [...names.filter((name) => name > newest), ...names.filter((name) => name <= newest)];
  for (const name of oldestFirst.slice(0, -kept)) await backups.remove(name);
  // A store that is still running may be half way through a backup, which names its uploads only at the end.
  const isShared = scheduled.some(
    ({ header }) =>
      header && !isBackupOf(own, header) && Date.now() - Date.parse(header.created_at) < RUNNING_MILLISECONDS,
  );
  if (!isShared) await removeCopiesBut(backups, await copiesNeeded(backups, signal));
}
