import { open } from 'node:fs/promises';
import type { Writable } from 'node:stream';
import { writeWhole } from '../files/folder.ts';
import { type BackupFacts, checkBackup } from './readBackup.ts';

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
