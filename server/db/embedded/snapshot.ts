import { constants } from 'node:fs';
import { copyFile, mkdir, readdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Kysely, PostgresDialect, type RawBuilder, sql } from 'kysely';
import { nth } from '../../../domain/collections/lists.ts';
import { ignoreMissing } from '../files/folder.ts';
import type { Database, Db } from '../tables.ts';
import { connectEmbedded } from './connectEmbedded.ts';

// Reading every row would keep the store's one connection for as long as the backup takes, so a backup is read from
// a copy. It is made as PostgreSQL's base backups are, with nobody kept waiting: the files as they are found, and
// then the log since a checkpoint before, which puts right whatever changed meanwhile when the copy is opened.

const CONTROL = join('global', 'pg_control');
const LOG = 'pg_wal';
/** It keeps the log from being reused. */
const SLOT = sql.lit('snapshot');
const LEFT_FOR_LATER = [CONTROL, LOG, join('pg_replslot', 'snapshot')];

const snapshotIn = (dataDir: string): string => resolve(dataDir, 'snapshots');

export const removeSnapshot = (dataDir: string): Promise<void> =>
  rm(snapshotIn(dataDir), { recursive: true, force: true });

async function copyStore(db: Db, from: string, to: string, signal: AbortSignal): Promise<void> {
  async function copy(name: string): Promise<void> {
    signal.throwIfAborted();
    await copyFile(join(from, name), join(to, name), constants.COPYFILE_FICLONE).catch(ignoreMissing);
  }
  const makeFolder = (name: string): Promise<unknown> =>
    mkdir(join(to, name), { recursive: true, mode: 0o700 });
  async function copyFolder(folder: string): Promise<void> {
    await makeFolder(folder);
    for (const entry of await readdir(join(from, folder), { withFileTypes: true })) {
      const name = join(folder, entry.name);
      if (!LEFT_FOR_LATER.includes(name)) await (entry.isDirectory() ? copyFolder(name) : copy(name));
    }
  }

  await makeFolder('global');
  const first = await db.connection().execute(async (held) => {
    await sql`checkpoint`.execute(held);
    await copy(CONTROL);
    return logFile(held, sql`select redo_wal_file as name from pg_control_checkpoint()`);
  });
  await copyFolder('');
  const last = await logFile(db, sql`select pg_walfile_name(pg_current_wal_insert_lsn()) as name`);
  await makeFolder(LOG);
  for (const name of (await readdir(join(from, LOG))).sort())
    if (name >= first && name <= last) await copy(join(LOG, name));
}

const logFile = async (db: Db, query: RawBuilder<{ name: string }>): Promise<string> =>
  nth((await query.execute(db)).rows, 0).name;

/** Lends `read` a copy of the store. One at a time. */
export async function withSnapshot<T>(
  db: Db,
  dataDir: string,
  signal: AbortSignal,
  read: (snapshot: Db) => Promise<T>,
): Promise<T> {
  const folder = snapshotIn(dataDir);
  try {
    await sql`select pg_create_physical_replication_slot(${SLOT}, true, true)`.execute(db);
    await copyStore(db, resolve(dataDir, 'store'), folder, signal).finally(() =>
      sql`select pg_drop_replication_slot(${SLOT})`.execute(db),
    );
    const { pool } = connectEmbedded(folder);
    return await read(new Kysely<Database>({ dialect: new PostgresDialect({ pool }) })).finally(() =>
      pool.end(),
    );
  } finally {
    await removeSnapshot(dataDir);
  }
}
