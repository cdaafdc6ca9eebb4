// Maps in real processes: killed, restored, doubled, short of disk, and on a system that has no router.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serve, waybillOn } from '../../support/cli.ts';
import { ADMIN_EMAIL, createFirm, signIn } from '../../support/firm.ts';
import { addMap, RIVERBY, sendMap, settledMap } from '../../support/maps.ts';
import { houseAt } from '../../support/osm.ts';
import { findProgram } from '../../support/programs.ts';
import { WITH_ADMIN } from '../../support/serverProcess.ts';
import { emptyStore, hasPostgres, removeStore } from '../../support/stores.ts';

async function newStore(kind = 'embedded') {
  const store = await emptyStore(kind);
  onTestFinished(() => removeStore(store));
  return store;
}

async function start(store, env) {
  const server = await serve(store, { ...WITH_ADMIN, ...env });
  return { ...server, admin: await signIn(() => server.url, ADMIN_EMAIL) };
}

const firmOn = ({ url, admin }) =>
  createFirm(() => url, admin, { place: { location: houseAt('Mill Lane', 100) } });
const book = ({ admin }, firm) =>
  admin.post(
    '/orders',
    firm.orderBody({ address_line_1: '100 Ferry Road', postal_code: null, location: null }),
  );
const BY_ROAD = { location: houseAt('Ferry Road', 100), distance_estimated: false };
const childrenOf = (pid) => readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
const isRunning = (pid) =>
  existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));

test('a server killed while it builds finishes the map on its next start, and a backup has the file but not the graph', async () => {
  const store = await newStore();
  const first = await start(store);
  const firm = await firmOn(first);
  await sendMap(first.admin, firm.city);
  await first.kill();
  const second = await start(store);
  expect(await settledMap(second, firm.city)).toMatchObject({ state: 'ready' });
  expect(await book(second, firm)).toMatchObject(BY_ROAD);

  const backup = join(store.dataDir, 'all.waybill');
  expect((await waybillOn(store, 'backup', backup)).code).toBe(0);
  expect(gunzipSync(readFileSync(backup)).length).toBeLessThan(2 * RIVERBY.length + 50_000);
  const routers = process.platform === 'linux' ? childrenOf(second.pid) : [];
  await second.kill();
  await vi.waitFor(() => expect(routers.filter(isRunning)).toEqual([]), 10_000);

  const elsewhere = await newStore();
  expect((await waybillOn(elsewhere, 'restore', backup)).code).toBe(0);
  const restored = await start(elsewhere);
  expect(await settledMap(restored, firm.city)).toMatchObject({ state: 'ready', addresses: 1910 });
  expect(await book(restored, firm)).toMatchObject(BY_ROAD);
});

test('each of two servers builds the map from the stored file, and drops it when it is removed', async ({
  skip,
}) => {
  skip(!hasPostgres(), 'PostgreSQL is not on PATH');
  const store = await newStore('postgres');
  const one = await start(store);
  const WAYBILL_SECRET_KEY = readFileSync(join(store.dataDir, 'secret.key'), 'utf8').trim();
  const two = await start({ ...store, dataDir: join(store.dataDir, 'second') }, { WAYBILL_SECRET_KEY });
  const firm = await firmOn(one);
  await addMap(one, firm.city);
  expect(await settledMap(two, firm.city)).toMatchObject({ state: 'ready' });
  expect(await book(two, firm)).toMatchObject(BY_ROAD);
  await one.admin.delete(`/cities/${firm.city.id}/map`);
  await vi.waitFor(async () => expect((await book(two, firm)).location).toBeNull(), 20_000);
});

test('a disk that fills while a map is built says so, and loses nothing', async ({ skip }) => {
  skip(!hasPostgres() || !findProgram('prlimit'), 'PostgreSQL or prlimit is not on PATH');
  const server = await start(await newStore('postgres'));
  const firm = await firmOn(server);
  await addMap(server, firm.city);
  const limitFiles = (bytes) => execFileSync('prlimit', ['--pid', `${server.pid}`, `--fsize=${bytes}:`]);
  // The first is too little for the file, and the second for what is built from it.
  for (const bytes of [1000, RIVERBY.length]) {
    limitFiles(bytes);
    expect(await addMap(server, firm.city)).toMatchObject({
      state: 'failed',
      error: expect.stringMatching(/disk became full/),
    });
    expect(await book(server, firm)).toMatchObject(BY_ROAD);
  }
  limitFiles('unlimited');
  expect(await addMap(server, firm.city)).toMatchObject({ state: 'ready' });
});

test('where Valhalla has no binary, a map still gives addresses, and the server says why it gives no roads', async () => {
  const NODE_OPTIONS = `--import=${new URL('../../support/otherProcessor.js', import.meta.url)}`;
  const server = await start(await newStore(), { NODE_OPTIONS });
  const firm = await firmOn(server);
  expect(await addMap(server, firm.city)).toMatchObject({ state: 'ready', has_router: false });
  expect(await book(server, firm)).toMatchObject({ ...BY_ROAD, distance_estimated: true });
  expect(server.output()).toMatch(/router does not run on this system/);
});
