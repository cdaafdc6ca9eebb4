import { sql } from 'kysely';
import type { LostSecret } from '../../../../domain/platform/health.ts';
import { keepCopy } from '../../../db/backup/backupFolder.ts';
import { namesItsUploads } from '../../../db/backup/backupLines.ts';
import { listTables } from '../../../db/backup/catalogue.ts';
import { loadRows } from '../../../db/backup/loadRows.ts';
import { loadUploads } from '../../../db/backup/loadUploads.ts';
import { checkBackup } from '../../../db/backup/readBackup.ts';
import { nameRestoredStore, storeIdOf } from '../../../db/backup/storeId.ts';
import { connectStore } from '../../../db/connectStore.ts';
import { uploadStoreOf } from '../../../db/files/places.ts';
import { allUploads, loosenFiles, pathOf, setContent } from '../../../db/files/uploads.ts';
import type { StoreLocation } from '../../../db/location.ts';
import { migrate, migrationsRun, refuseNewer } from '../../../db/migrate.ts';
import { refuseWhileServed } from '../../../db/postgres.ts';
import type { Db } from '../../../db/tables.ts';
import { liftTimeouts, withoutTimeouts } from '../../../db/timeouts.ts';
import { allowStartWithoutKey } from '../../platform/secrets/forgetSecrets.ts';
import { markUploadStore, refuseTakenUploadStore } from '../../platform/uploads/claimUploadStore.ts';

/** All that the migrations make, and one that a store has until its upgrade. */
const SCHEMAS = ['public', 'reports', 'scheduler', 'pgboss'];

export interface RestoreOptions {
  force?: boolean;
  skipMissing?: boolean;
}

export interface Restored {
  rows: number;
  created_at: string;
  /** Where the data that it replaced was saved. */
  replaced?: string;
  missingUploads: number;
  /** Set if no key at hand opens the backup's secrets. */
  lostSecrets?: LostSecret[];
}

/** A store that nobody has ever had an account in holds nothing. */
async function holdsAFirm(db: Db): Promise<boolean> {
  if ((await listTables(db)).length === 0) return false;
  if ((await migrationsRun(db)).length === 0)
    throw new Error("This database holds another program's tables. Restore into an empty one.");
  return (await db.selectFrom('users').select('id').limit(1).execute()).length > 0;
}

/** Gives the files that it knew of, which would otherwise stay for good. */
async function emptyStore(db: Db): Promise<string[]> {
  const tables = await listTables(db);
  if (tables.length === 0) return [];
  const known = sql<{
    file: string;
  }>`select file from ${allUploads()} union select file from scheduler.loose_files`;
  const files = tables.some(namesItsUploads) ? (await known.execute(db)).rows : [];
  await withoutTimeouts(db, (held) =>
    sql.raw(`drop schema if exists ${SCHEMAS.join(', ')} cascade; create schema public`).execute(held),
  );
  return files.map(({ file }) => file);
}

/** Touches the tables only after the whole backup has been checked, and its files are in place. */
export async function restoreBackup(
  location: StoreLocation,
  backup: string,
  { force = false, skipMissing = false }: RestoreOptions = {},
): Promise<Restored> {
  const facts = await checkBackup(backup);
  const { migrations, rows, created_at, missing_uploads } = facts;
  await refuseNewer(migrations, 'backup');
  const files = uploadStoreOf(location);

  const { db, close } = await connectStore(location);
  try {
    if (location.databaseUrl) await refuseWhileServed(db);
    const isTaken = await holdsAFirm(db);
    if (isTaken && !force) throw new Error('This store already holds data. Add --force to replace it.');
    if (!force) await refuseTakenUploadStore(location);
    const replacedId = isTaken ? await storeIdOf(db) : undefined;
    const skipped = await loadUploads(backup, skipMissing, async (file, content) =>
      files?.put(pathOf(file), content),
    );
    const replaced = isTaken ? await keepCopy(db, location, 'before-restore') : undefined;
    const filesBefore = await emptyStore(db);
    await migrate(db, migrations.at(-1));
    await db.transaction().execute(async (whole) => {
      await liftTimeouts(whole);
      await loadRows(whole, backup);
      if (!files)
        await loadUploads(backup, skipMissing, (file, content) => setContent(whole, { file, content }));
    });
    await migrate(db);
    await nameRestoredStore(db, facts, replacedId);
    await markUploadStore(db, files);
    await withoutTimeouts(db, (held) => loosenFiles(held, filesBefore));
    const lostSecrets = await allowStartWithoutKey(db, location);
    await withoutTimeouts(db, (held) => sql`analyze`.execute(held));
    return { rows, created_at, replaced, missingUploads: missing_uploads + skipped, lostSecrets };
  } finally {
    await close();
  }
}
