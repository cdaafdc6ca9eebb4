import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Command } from 'commander';
import { fileStoreAt, isBucket } from '../db/files/places.ts';
import { currentKey, keyFileOf } from '../db/secrets/secretKey.ts';
import type { RestoreOptions } from '../modules/office/upkeep/restoreBackup.ts';
import { dataOption, existingStore, storeLocation } from './options.ts';

/** Ctrl-C lets the backup tidy up before the program ends. */
function untilInterrupted(): AbortSignal {
  const stopping = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stopping.abort());
  return stopping.signal;
}

function tellOfMissing(count: number): void {
  if (count > 0) console.error(`Pictures whose files were lost, and which it does not hold: ${count}`);
}

async function backup(file: string, { data }: { data: string }): Promise<void> {
  const location = existingStore(data);
  if (!statSync(dirname(file), { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`There is no folder ${dirname(file)} to put the backup in.`);
  const { backUpStore } = await import('../modules/office/upkeep/backUpStore.ts');
  const signal = untilInterrupted();
  const hadKey = currentKey(location) !== undefined;
  const { rows, missing_uploads } = await backUpStore(location, file, signal).catch((error: unknown) => {
    throw signal.aborted ? new Error('The backup was stopped, and nothing was written.') : error;
  });
  tellOfMissing(missing_uploads);
  if (!hadKey && currentKey(location))
    console.error(`Its secrets are locked with a new key, ${keyFileOf(location)}. Save a copy of that.`);
  console.log(`Backed up ${rows} rows to ${resolve(file)}`);
}

/** A folder or a bucket stands for its newest scheduled backup. */
async function findBackup(given: string): Promise<string> {
  const isFile = isBucket(given)
    ? given.endsWith('.waybill')
    : !statSync(given, { throwIfNoEntry: false })?.isDirectory();
  if (isFile) return given;
  const { newestIn } = await import('../db/backup/backupFolder.ts');
  return newestIn(fileStoreAt(given));
}

async function restore(
  given: string,
  { data, ...options }: RestoreOptions & { data: string },
): Promise<void> {
  const location = storeLocation(data);
  const file = await findBackup(given);
  const { restoreBackup } = await import('../modules/office/upkeep/restoreBackup.ts');
  const { rows, created_at, replaced, missingUploads, lostSecrets } = await restoreBackup(
    location,
    file,
    options,
  );
  if (replaced) console.error(`What the store held before is in ${replaced}`);
  tellOfMissing(missingUploads);
  console.log(`Restored ${rows} rows, as they were at ${created_at}`);
  if (!lostSecrets?.length) return;
  const { listLostSecrets } = await import('../modules/office/upkeep/storeCommands.ts');
  console.log(
    `The key to its secrets is not here. Before the first start, copy it to ${keyFileOf(location)} or set WAYBILL_SECRET_KEY. After that, put it in WAYBILL_OLD_SECRET_KEY instead.`,
  );
  console.log(
    `Without it every record is kept, and these secrets must be entered again:\n${listLostSecrets(lostSecrets)}`,
  );
}

export const backupCommand = (): Command =>
  new Command('backup')
    .description(
      'Write the whole store, with uploads and without the secret key, to one file. The server may be running.',
    )
    .argument('<file>', 'the backup to write; an earlier one of that name is replaced')
    .addOption(dataOption())
    .action(backup);

export const restoreCommand = (): Command =>
  new Command('restore')
    .description('Check a backup and load it into either kind of store. Stop the server first.')
    .argument('<file>', 'the backup, as a path or s3:// address; a folder or bucket means its newest')
    .addOption(dataOption())
    .option('--force', 'replace a store that holds data, after backing that up')
    .option('--skip-missing', 'go on when pictures of a scheduled backup are missing or damaged')
    .action(restore);
