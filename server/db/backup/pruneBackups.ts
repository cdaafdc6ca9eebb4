import type { FileStore } from '../files/fileStore.ts';
import { DRAFT } from '../files/folder.ts';
import { isScheduled } from './backupFiles.ts';
import { isDamage, uploadsIn } from './readBackup.ts';
import { removeCopiesBut } from './uploadCopies.ts';

/** Those that a crash left. */
export async function removeDrafts(backups: FileStore): Promise<void> {
  for (const name of await backups.list())
    if (/^(scheduled|before)-/.test(name) && name.endsWith(`.waybill${DRAFT}`)) await backups.remove(name);
}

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

/** Keeps `newest` and the scheduled backups just before it, and the uploads that any backup here needs. */
export async function pruneBackups(
  backups: FileStore,
  newest: string,
  kept: number,
  signal: AbortSignal,
): Promise<void> {
  const names = (await backups.list()).filter(isScheduled).sort();
  // One that is dated later was made by a clock that was wrong, and would otherwise stay for good.
  const oldestFirst = [...names.filter((name) => name > newest), ...names.filter((name) => name <= newest)];
  for (const name of oldestFirst.slice(0, -kept)) await backups.remove(name);
  await removeCopiesBut(backups, await copiesNeeded(backups, signal));
}
