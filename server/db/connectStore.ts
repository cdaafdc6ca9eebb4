import { mkdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Kysely, PostgresDialect } from 'kysely';
import type { Connection } from './connection.ts';
import { connectEmbedded } from './embedded/connectEmbedded.ts';
import { type FolderLock, lockFolder } from './embedded/folderLock.ts';
import { removeSnapshots } from './embedded/snapshot.ts';
import { connectPostgres } from './postgres.ts';
import type { Database, Db } from './tables.ts';

export interface StoreLocation {
  /** Holds the embedded store, which is not used when there is a `databaseUrl`, and the backups. */
  dataDir: string;
  databaseUrl?: string;
}

export interface Store {
  db: Db;
  listen: Connection['listen'];
  lock?: FolderLock;
  close: () => Promise<void>;
}

async function connect({ dataDir, databaseUrl }: StoreLocation): Promise<Connection & Pick<Store, 'lock'>> {
  if (databaseUrl) return connectPostgres(databaseUrl);
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const lock = await lockFolder(dataDir);
  await removeSnapshots(dataDir);
  return { ...connectEmbedded(resolve(dataDir, 'store')), lock };
}

/** The store as it is, whichever version wrote it. */
export async function connectStore(location: StoreLocation): Promise<Store> {
  const { pool, listen, lock } = await connect(location);
  const db = new Kysely<Database>({ dialect: new PostgresDialect({ pool }) });
  const close = async (): Promise<void> => {
    await pool.end();
    await lock?.release();
  };
  return { db, listen, lock, close };
}
