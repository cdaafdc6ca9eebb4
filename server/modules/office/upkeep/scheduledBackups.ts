import { readdir, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { sql } from 'kysely';
import type { StoredBackup } from '../../../../domain/platform/health.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import { newBackupPath } from '../../../db/backup/backupFolder.ts';
import { checkBackup } from '../../../db/backup/readBackup.ts';
import { writeBackup } from '../../../db/backup/writeBackup.ts';
import { backUpSnapshot, takeSnapshot } from '../../../db/embedded/snapshot.ts';
import { wholeNumberFromEnvironment } from '../../../runtime/environment.ts';
import type { Duty } from '../../platform/duties/duty.ts';
import type { App } from '../../platform/work/app.ts';

export const BACK_UP = 'back up';

export const backupHours = (): number => wholeNumberFromEnvironment('WAYBILL_BACKUP_HOURS', 24, 0);

export const lastBackup = ({ db }: App): Promise<StoredBackup | undefined> =>
  db.selectFrom('backups').selectAll().orderBy('created_at', 'desc').limit(1).executeTakeFirst();

/** Backups made by hand or before an upgrade have other names, and stay. */
async function keepNewest(folder: string, count: number): Promise<void> {
  const names = (await readdir(folder)).filter((name) => /^scheduled-.*\.waybill$/.test(name));
  for (const name of names.sort().slice(0, -count)) await rm(join(folder, name), { force: true });
}

/** It counts as good only once it has been read back. */
async function backUp(app: App, kept: number): Promise<void> {
  const { db, location } = app;
  const created_at = app.clock();
  const file = await newBackupPath(location, 'scheduled', created_at);
  if (location.databaseUrl) await writeBackup(db, file);
  else await backUpSnapshot(await takeSnapshot(db, location.dataDir), file);
  await checkBackup(file);
  const backup = { file, bytes: (await stat(file)).size, created_at };
  await db
    .insertInto('backups')
    .values(backup)
    .onConflict((clash) => clash.column('file').doUpdateSet(backup))
    .execute();
  await db.deleteFrom('backups').where('created_at', '<', created_at).execute();
  await keepNewest(dirname(file), kept);
}

/** The first falls due one period after the store was made. */
async function isDue(app: App, hours: number): Promise<boolean> {
  const made = await sql<{ at: string }>`select min(timestamp) as at from kysely_migration`.execute(app.db);
  const since = (await lastBackup(app))?.created_at ?? made.rows[0]?.at ?? app.clock();
  // The duty comes round on the hour, a little sooner or later each time.
  return hours > 0 && addMinutes(since, hours * 60 - 30) <= app.clock();
}

export function backupDuty(): Duty {
  const hours = backupHours();
  const kept = wholeNumberFromEnvironment('WAYBILL_BACKUPS_KEPT', 7, 1);
  return {
    name: BACK_UP,
    everySeconds: 3600,
    run: async (app, { isAsked } = {}) => {
      if (isAsked || (await isDue(app, hours))) await backUp(app, kept);
    },
  };
}
