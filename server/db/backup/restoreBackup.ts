import { sql } from 'kysely';
import { connectStore, type StoreLocation } from '../connectStore.ts';
import { migrate, migrationsRun, refuseNewer } from '../migrate.ts';
import { refuseWhileServed } from '../postgres.ts';
import type { Db } from '../tables.ts';
import { keepCopy } from './backupFolder.ts';
import { listTables } from './catalogue.ts';
import { loadRows } from './loadRows.ts';
import { checkBackup } from './readBackup.ts';

/** All that the migrations make, and one that a store has until its upgrade. */
const SCHEMAS = ['public', 'reports', 'scheduler', 'pgboss'];

export interface Restored {
  rows: number;
  created_at: string;
  /** Where the data that it replaced was saved. */
  replaced?: string;
}

/** A store that nobody has ever had an account in holds nothing. */
async function holdsAFirm(db: Db): Promise<boolean> {
  if ((await listTables(db)).length === 0) return false;
  if ((await migrationsRun(db)).length === 0)
    throw new Error("This database holds another program's tables. Restore into an empty one.");
  return (await db.selectFrom('users').select('id').limit(1).execute()).length > 0;
}

/** Touches the store only after the whole file has been checked. */
export async function restoreBackup(
  location: StoreLocation,
  file: string,
  force: boolean,
): Promise<Restored> {
  const { migrations, rows, created_at } = await checkBackup(file);
  await refuseNewer(migrations, 'backup');
  const { db, close } = await connectStore(location);
  try {
    if (location.databaseUrl) await refuseWhileServed(db);
    const isTaken = await holdsAFirm(db);
    if (isTaken && !force) throw new Error('This store already holds data. Add --force to replace it.');
    const replaced = isTaken ? await keepCopy(db, location, 'before-restore') : undefined;
    if ((await listTables(db)).length > 0)
      await sql.raw(`drop schema if exists ${SCHEMAS.join(', ')} cascade; create schema public`).execute(db);
    await migrate(db, migrations.at(-1));
    await loadRows(db, file);
    await migrate(db);
    await sql`analyze`.execute(db);
    return { rows, created_at, replaced };
  } finally {
    await close();
  }
}
