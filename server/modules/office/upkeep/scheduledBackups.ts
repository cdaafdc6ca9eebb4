import { sql } from 'kysely';
import type { BackupTimes } from '../../../../domain/platform/backupTimes.ts';
import { isBackupDue } from '../../../../domain/platform/backupTimes.ts';
import type { StoredBackup } from '../../../../domain/platform/health.ts';
import { addBackup, backupName } from '../../../db/backup/backupFolder.ts';
import { backUpInTurn } from '../../../db/backup/inTurn.ts';
import { pruneBackups } from '../../../db/backup/pruneBackups.ts';
import { storeIdOf } from '../../../db/backup/storeId.ts';
import { backupStoreOf } from '../../../db/files/places.ts';
import { wholeNumberFromEnvironment } from '../../../runtime/environment.ts';
import type { Duty } from '../../platform/duties/duty.ts';
import { askForDuty } from '../../platform/duties/oversight.ts';
import type { App } from '../../platform/work/app.ts';

export const BACK_UP = 'back up';

const backupHours = (): number => wholeNumberFromEnvironment('WAYBILL_BACKUP_HOURS', 24, 0);

/** The firm's zone is that of its first city, or the machine's until it has one. */
export async function backupTimes({ db }: App): Promise<BackupTimes> {
  const cities = db.selectFrom('cities').select('time_zone').where('archived_at', 'is', null);
  const first = await cities.orderBy('id').limit(1).executeTakeFirst();
  return {
    everyHours: backupHours(),
    timeZone: first?.time_zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
}

/** One that is dated ahead was made by a clock that has since been set right, and does not count. */
export const lastBackup = ({ db, clock }: App): Promise<StoredBackup | undefined> =>
  db
    .selectFrom('backups')
    .selectAll()
    .where('created_at', '<=', clock())
    .orderBy('created_at', 'desc')
    .limit(1)
    .executeTakeFirst();

async function backUp(app: App, kept: number, signal: AbortSignal): Promise<void> {
  const { db, location, clock } = app;
  await backUpInTurn(db, location, signal, async (source) => {
    const created_at = clock();
    const name = backupName('scheduled', created_at);
    const backup = { ...(await addBackup(source, location, name, signal)), created_at };
    await db.transaction().execute(async (together) => {
      await together.deleteFrom('backups').execute();
      await together.insertInto('backups').values(backup).execute();
    });
    await pruneBackups(backupStoreOf(location), await storeIdOf(db), { newest: name, kept }, signal);
  });
}

async function isDue(app: App): Promise<boolean> {
  const made = await sql<{ at: string }>`select min(timestamp) as at from kysely_migration`.execute(app.db);
  const now = app.clock();
  const since = (await lastBackup(app))?.created_at ?? made.rows[0]?.at ?? now;
  return isBackupDue(await backupTimes(app), since > now ? new Date(0).toISOString() : since, now);
}

/** A backup that `stopping` cuts short leaves nothing half written, and is made at the next start. */
export function backupDuty(stopping: AbortSignal): Duty {
  const kept = wholeNumberFromEnvironment('WAYBILL_BACKUPS_KEPT', 7, 1);
  // A mistyped value stops the start, not the night's backup.
  backupHours();
  return {
    name: BACK_UP,
    everySeconds: 3600,
    async run(app, { isAsked } = {}) {
      if (!isAsked && !(await isDue(app))) return;
      await backUp(app, kept, stopping).catch(async (error: unknown) => {
        if (!stopping.aborted) throw error;
        await askForDuty(app, BACK_UP);
      });
    },
  };
}
