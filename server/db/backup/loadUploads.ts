import { dirname } from 'node:path';
import { FILES_AT_ONCE } from '../files/fileStore.ts';
import { storeAround, uploadsIn } from './readBackup.ts';
import { nameOfCopy, readCopy } from './uploadCopies.ts';

const UUID = /^[\da-f-]{36}$/;

/** Hands `take` each upload of a backup, a few at a time. Gives how many were missing, if that is allowed. */
export async function loadUploads(
  backup: string,
  mayBeMissing: boolean,
  take: (file: string, content: Buffer) => Promise<unknown>,
): Promise<number> {
  let missing = 0;
  async function load([file, hex]: [string, string | null]): Promise<void> {
    // It becomes a path.
    if (!UUID.test(file))
      throw new Error(`${backup} is damaged: an upload has a name that Waybill does not give.`);
    const content = hex === null ? await readCopy(storeAround(backup), file) : Buffer.from(hex, 'hex');
    if (content) await take(file, content);
    else if (mayBeMissing) missing++;
    else
      throw new Error(
        `${dirname(backup)}/${nameOfCopy(file)} is missing or damaged. A scheduled backup needs the uploads folder beside it. To go on without such pictures, add --skip-missing.`,
      );
  }
  const batch: [string, string | null][] = [];
  for await (const upload of uploadsIn(backup))
    if (batch.push(upload) === FILES_AT_ONCE) await Promise.all(batch.splice(0).map(load));
  await Promise.all(batch.map(load));
  return missing;
}
