import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Command } from 'commander';
import { dataOption, existingStore, storeLocation } from './options.ts';

async function backup(file: string, { data }: { data: string }): Promise<void> {
  const location = existingStore(data);
  if (!statSync(dirname(file), { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`There is no folder ${dirname(file)} to put the backup in.`);
  const { backUpStore } = await import('../modules/office/upkeep/backUpStore.ts');
  const rows = await backUpStore(location, file);
  console.log(`Backed up ${rows} rows to ${resolve(file)}`);
}

async function restore(file: string, { data, force }: { data: string; force?: boolean }): Promise<void> {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found) throw new Error(`There is no file ${file}.`);
  if (found.isDirectory()) throw new Error(`${file} is a folder. Name one backup in it.`);
  const { restoreBackup } = await import('../db/backup/restoreBackup.ts');
  const { rows, created_at, replaced } = await restoreBackup(storeLocation(data), file, Boolean(force));
  if (replaced) console.error(`What the store held before is in ${replaced}`);
  console.log(`Restored ${rows} rows, as they were at ${created_at}`);
}

export const backupCommand = (): Command =>
  new Command('backup')
    .description('Write the whole store, with uploads, to one file. The server may be running.')
    .argument('<file>', 'the backup to write; an earlier one of that name is replaced')
    .addOption(dataOption())
    .action(backup);

export const restoreCommand = (): Command =>
  new Command('restore')
    .description('Check a backup and load it into either kind of store. Stop the server first.')
    .argument('<file>', 'the backup to read')
    .addOption(dataOption())
    .option('--force', 'replace a store that holds data, after backing that up')
    .action(restore);
