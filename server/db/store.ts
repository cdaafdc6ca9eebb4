import { log } from '../runtime/log.ts';
import { keepCopy } from './backup/backupFolder.ts';
import { connectStore, type Store } from './connectStore.ts';
import type { StoreLocation } from './location.ts';
import { migrate, migrationNames, migrationsRun, refuseNewer } from './migrate.ts';

/** Opens the store and brings its tables up to date. An embedded store is backed up before it is changed. */
export async function openStore(location: StoreLocation): Promise<Store> {
  const store = await connectStore(location);
  try {
    const run = await migrationsRun(store.db);
    await refuseNewer(run, 'store');
    const isUpgrade = run.length > 0 && run.length < (await migrationNames()).length;
    if (isUpgrade && !location.databaseUrl) {
      const file = await keepCopy(store.db, location, 'before-upgrade');
      log.warn({ file }, 'The store was backed up before its upgrade');
    }
    await migrate(store.db);
    return store;
  } catch (error) {
    await store.close();
    throw error;
  }
}
