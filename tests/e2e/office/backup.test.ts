import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { checkBackup } from '../../../server/db/backup/readBackup.ts';
import { connectStore } from '../../../server/db/connectStore.ts';
import { migrate, migrationNames } from '../../../server/db/migrate.ts';
import { openStore } from '../../../server/db/store.ts';
import { waybillOn } from '../../support/cli.ts';
import { emptyStore, hasPostgres, scratchFolder } from '../../support/stores.ts';

const RELEASED = new URL('../../promises/released/1/store.waybill', import.meta.url);
const refusal = (cause) => ({ code: 1, stdout: '', stderr: expect.stringContaining(cause) });

async function using(location, read) {
  const { db, close } = await connectStore(location);
  return read(db).finally(close);
}

test('a spoiled backup is refused before the store is touched, and another file is never written over', async () => {
  const file = join(scratchFolder(), 'firm.waybill');
  const whole = readFileSync(RELEASED);
  const edited = (change) => gzipSync(change(gunzipSync(whole).toString()));
  const spoiled = [
    [whole.subarray(0, -40), 'is damaged'],
    [whole.map((byte, at) => (at === 2000 ? byte ^ 1 : byte)), 'is damaged'],
    [edited((lines) => lines.replace(/^\[.*\n/m, '')), 'rows are missing'],
    [edited((lines) => lines.replace('"migrations":[', '"migrations":["999_later",')), 'newer Waybill'],
    [Buffer.from('name,address\n'), 'is not a Waybill backup'],
  ];
  const empty = { dataDir: scratchFolder() };
  for (const [bytes, cause] of spoiled) {
    writeFileSync(file, bytes);
    expect(await waybillOn(empty, 'restore', file)).toMatchObject(refusal(cause));
  }
  expect(readdirSync(empty.dataDir)).toEqual([]);
  expect(await waybillOn(await emptyStore('embedded'), 'backup', file)).toMatchObject(
    refusal('Choose another name'),
  );
});

test('a mistyped path is named in plain words', async () => {
  const store = { dataDir: scratchFolder() };
  mkdirSync(join(store.dataDir, 'store'));
  const missing = join(store.dataDir, 'nowhere', 'firm.waybill');
  expect(await waybillOn(store, 'backup', missing)).toMatchObject(refusal('There is no folder'));
  expect(await waybillOn(store, 'restore', missing)).toMatchObject(refusal('There is no file'));
  expect(await waybillOn(store, 'restore', store.dataDir)).toMatchObject(refusal('is a folder'));
});

test('a DATABASE_URL that does not work is named, with what to do', async ({ skip }) => {
  skip(!hasPostgres(), 'PostgreSQL is not on PATH');
  const store = await emptyStore('postgres');
  await using(store, (db) => sql`create user ${sql.id(store.name)}`.execute(db));
  const url = store.databaseUrl;
  const faults = [
    ['waybill', 'DATABASE_URL must be an address such as'],
    [url.replace(/host=.*/, `host=${store.dataDir}`), 'Check that PostgreSQL is running'],
    [url.replace('postgres@', 'stranger@'), 'refuses the user or password'],
    [url.replace(store.name, 'missing'), 'createdb --owner'],
    [url.replace('postgres@', `${store.name}@`), 'must own the database'],
  ];
  await using(store, (db) => sql`revoke create on schema public from public`.execute(db));
  for (const [databaseUrl, cause] of faults)
    expect(await waybillOn({ ...store, databaseUrl }, 'restore', fileURLToPath(RELEASED))).toMatchObject(
      refusal(cause),
    );
});

test('an older embedded store is backed up before its upgrade, and a newer one is refused', async () => {
  const location = await emptyStore('embedded');
  const older = (await migrationNames()).sort().slice(0, -1);
  await using(location, async (db) => {
    await sql`drop schema if exists public, reports, scheduler cascade; create schema public`.execute(db);
    await migrate(db, older.at(-1));
  });
  const { db, close } = await openStore(location);
  await sql`insert into kysely_migration values ('999_later', '2099-01-01T00:00:00.000Z')`.execute(db);
  await close();
  const folder = join(location.dataDir, 'backups');
  expect((await checkBackup(join(folder, readdirSync(folder)[0]))).migrations).toEqual(older);
  await expect(openStore(location)).rejects.toThrow('This store was written by a newer Waybill');
});
