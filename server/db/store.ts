import { mkdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Kysely, PostgresDialect } from 'kysely';
import type { Duty } from '../duties.ts';
import type { Connection } from './connection.ts';
import { connectEmbedded } from './embedded/connectEmbedded.ts';
import { type FolderLock, lockFolder } from './embedded/folderLock.ts';
import { vacuum } from './embedded/vacuum.ts';
import { migrate } from './migrate.ts';
import { connectPostgres } from './postgres.ts';
import type { Database, Db } from './tables.ts';

export interface StoreLocation {
  /** The embedded store's folder. Not used when there is a `databaseUrl`. */
  dataDir: string;
  databaseUrl?: string;
}

export interface Store {
  db: Db;
  listen: Connection['listen'];
  /** Upkeep that this kind of store does not do by itself. */
  duties: Duty[];
  lock?: FolderLock;
  close: () => Promise<void>;
}

async function connect(location: StoreLocation): Promise<Connection & Pick<Store, 'duties' | 'lock'>> {
  if (location.databaseUrl) return { ...connectPostgres(location.databaseUrl), duties: [] };

  await mkdir(location.dataDir, { recursive: true, mode: 0o700 });
  const lock = await lockFolder(location.dataDir);
  const duties = [{ name: 'vacuum', everySeconds: 300, run: vacuum }];
  return { ...connectEmbedded(resolve(location.dataDir, 'store')), duties, lock };
}

/** Opens the store and brings its tables up to date. */
export async function openStore(location: StoreLocation): Promise<Store> {
  const { pool, listen, duties, lock } = await connect(location);
  const db = new Kysely<Database>({ dialect: new PostgresDialect({ pool }) });
  const close = async (): Promise<void> => {
    await db.destroy();
    await lock?.release();
  };
  try {
    await migrate(db);
  } catch (error) {
    await close();
    throw error;
  }
  return { db, listen, duties, lock, close };
}
