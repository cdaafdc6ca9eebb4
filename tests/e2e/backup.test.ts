import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { checkBackup } from '../../server/db/backup/readBackup.ts';
import { connectStore } from '../../server/db/connectStore.ts';
import { migrate, migrationNames } from '../../server/db/migrate.ts';
import { openStore } from '../../server/db/store.ts';
import { allRows } from '../support/allRows.ts';
import { serve, waybillOn } from '../support/cli.ts';
import { ADMIN_EMAIL, createFirm, signIn } from '../support/firm.ts';
import { PNG } from '../support/samples.ts';
import { emptyStore, hasPostgres, scratchFolder } from '../support/stores.ts';

const refusal = (cause) => ({ code: 1, stdout: '', stderr: expect.stringContaining(cause) });

async function using(location, read) {
  const { db, close } = await connectStore(location);
  return read(db).finally(close);
}

test('a firm moves from a running embedded store to PostgreSQL and back, with its uploads', async ({
  skip,
}) => {
  skip(!hasPostgres(), 'PostgreSQL is not on PATH');
  const [embedded, postgres] = [await emptyStore('embedded'), await emptyStore('postgres')];
  const file = join(scratchFolder(), 'firm.waybill');
  let server = await serve(embedded);
  const admin = await signIn(() => server.url, ADMIN_EMAIL);
  const firm = await createFirm(() => server.url, admin);
  const { logo_url } = await admin.put(`/companies/${firm.company.id}/logo`, PNG, {
    'content-type': 'image/png',
  });
  const awkward = { note: 'Zoë 🚲 "a\\b"\n\u2028null', metadata: { none: null, list: [1.5, '{}'] } };
  const { id } = await firm.orderAt('delivery_done', await firm.driver(), awkward);
  const story = async () => {
    const { tracking_url: _, ...order } = await admin.get(`/orders/${id}`);
    return [order, await admin.get(`/orders/${id}/events`)];
  };
  const before = await story();

  let isBackedUp = false;
  const backingUp = waybillOn(embedded, 'backup', file).finally(() => {
    isBackedUp = true;
  });
  for (let count = 0; !isBackedUp && count < 150; count++) await firm.order({ assign_policy: 'manual' });
  expect(await backingUp).toMatchObject({ code: 0 });
  expect(await waybillOn(embedded, 'restore', file, '--force')).toMatchObject(
    refusal('Another Waybill process'),
  );
  await server.kill();

  expect(await waybillOn(postgres, 'restore', file)).toMatchObject({ code: 0 });
  server = await serve(postgres);
  expect(await story()).toEqual(before);
  expect(Buffer.from(await (await fetch(server.url + logo_url)).arrayBuffer())).toEqual(PNG);
  expect((await firm.order({ assign_policy: 'manual' })).id).toBeGreaterThan(id);
  expect(await waybillOn(postgres, 'restore', file, '--force')).toMatchObject(refusal('Stop every server'));
  await server.kill();

  expect(await waybillOn(postgres, 'backup', file)).toMatchObject({ code: 0 });
  expect(await waybillOn(embedded, 'restore', file)).toMatchObject(refusal('--force'));
  const { stderr } = await waybillOn(embedded, 'restore', file, '--force');
  expect((await checkBackup(/\S+before-restore\S+/.exec(stderr)[0])).rows).toBeGreaterThan(50);
  expect(await using(embedded, allRows)).toEqual(await using(postgres, allRows));

  const whole = readFileSync(file);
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
  expect(await waybillOn(postgres, 'backup', file)).toMatchObject(refusal('Choose another name'));
});

test('a mistyped path is named in plain words', async () => {
  const store = { dataDir: scratchFolder() };
  mkdirSync(join(store.dataDir, 'store'));
  const missing = join(store.dataDir, 'nowhere', 'firm.waybill');
  expect(await waybillOn(store, 'backup', missing)).toMatchObject(refusal('There is no folder'));
  expect(await waybillOn(store, 'restore', missing)).toMatchObject(refusal('There is no file'));
  expect(await waybillOn(store, 'restore', store.dataDir)).toMatchObject(refusal('is a folder'));
});

test('an older embedded store is backed up before its upgrade, and a newer one is refused', async () => {
  const location = await emptyStore('embedded');
  const older = (await migrationNames()).sort().slice(0, -1);
  await using(location, async (db) => {
    await sql`drop schema if exists public, reports cascade; create schema public`.execute(db);
    await migrate(db, older.at(-1));
  });
  const { db, close } = await openStore(location);
  await sql`insert into kysely_migration values ('999_later', '2099-01-01T00:00:00.000Z')`.execute(db);
  await close();
  const folder = join(location.dataDir, 'backups');
  expect((await checkBackup(join(folder, readdirSync(folder)[0]))).migrations).toEqual(older);
  await expect(openStore(location)).rejects.toThrow('This store was written by a newer Waybill');
});
