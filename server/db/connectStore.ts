import { mkdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Connection } from './connection.ts';
import { connectEmbedded } from './embedded/connectEmbedded.ts';
import { type FolderLock, lockFolder } from './embedded/folderLock.ts';
import { removeSnapshot } from './embedded/snapshot.ts';
import type { StoreLocation } from './location.ts';
import { makePrivate } from './makePrivate.ts';
import { connectPostgres } from './postgres.ts';
import { sharedDb } from './shares.ts';
import type { Db } from './tables.ts';

export interface Store {
  db: Db;
  listen: Connection['listen'];
  check: Connection['check'];
  lock?: FolderLock;
  close: () => Promise<void>;
}

async function connect({ dataDir, databaseUrl }: StoreLocation): Promise<Connection & Pick<Store, 'lock'>> {
  await makePrivate(dataDir);
  if (databaseUrl) return connectPostgres(databaseUrl);
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const lock = await lockFolder(dataDir);
  await removeSnapshot(dataDir);
  return { ...connectEmbedded(resolve(dataDir, 'store')), lock };
}

/** The store as it is, whichever version wrote it. */
export async function connectStore(location: StoreLocation): Promise<Store> {
  const connection = await connect(location);
  const { pool, listen, check, lock } = connection;
  const close = async (): Promise<void> => {
    await pool.end();
    await lock?.release();
  };
  return { db: sharedDb(connection), listen, check, lock, close };
}
