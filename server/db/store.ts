import { log } from '../runtime/log.ts';
import { keepCopy } from './backup/backupFolder.ts';
import { backUpInTurn } from './backup/inTurn.ts';
import { connectStore, type Store } from './connectStore.ts';
import type { StoreLocation } from './location.ts';
import { migrate, migrationNames, migrationsRun, refuseNewer } from './migrate.ts';
import type { Db } from './tables.ts';

async function isUpgrade(db: Db): Promise<boolean> {
  const run = await migrationsRun(db);
  return run.length > 0 && run.length < (await migrationNames()).length;
}

async function upgrade(db: Db, location: StoreLocation, source = db): Promise<void> {
  // Another server may have had its turn first.
  if (!(await isUpgrade(db))) return;
  const file = await keepCopy(source, location, 'before-upgrade').catch((cause: Error) => {
    throw new Error(
      `The store is not upgraded, as it could not be backed up first: ${cause.message}. WAYBILL_BACKUP_DIR names another place.`,
      { cause },
    );
  });
  log.warn({ file }, 'The store was backed up before its upgrade');
  await migrate(db);
}

/** Opens the store and brings its tables up to date. It is backed up before it is changed. */
export async function openStore(location: StoreLocation): Promise<Store> {
  const store = await connectStore(location);
  try {
    const { db } = store;
    await refuseNewer(await migrationsRun(db), 'store');
    if (!(await isUpgrade(db))) await migrate(db);
    else if (!location.databaseUrl) await upgrade(db, location);
    else
      await backUpInTurn(db, location, new AbortController().signal, (source) =>
        upgrade(db, location, source),
      );
    return store;
  } catch (error) {
    await store.close();
    throw error;
  }
}
