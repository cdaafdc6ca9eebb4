import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../support/cli.ts';
import { ADMIN_EMAIL, createFirm, MOBILE, signIn } from '../../support/firm.ts';
import { postgresUrl, startPostgres } from '../../support/postgres.ts';
import { findProgram } from '../../support/programs.ts';
import { emptyStore, hasPostgres, scratchFolder } from '../../support/stores.ts';
import { subscribe } from '../../support/subscribe.ts';

const PATIENCE = { timeout: 60_000, interval: 200 };

/** A firm on a server of its own. `book` keeps the numbers of the orders that were acknowledged. */
async function firmOn(store) {
  const running = { server: await serve(store) };
  const baseUrl = () => running.server.url;
  const admin = await signIn(baseUrl, ADMIN_EMAIL);
  const firm = await createFirm(baseUrl, admin);
  const driver = await firm.driver({ clockedIn: false });
  const acknowledged = [];
  async function book() {
    const reply = await admin.send('POST', '/orders', firm.orderBody());
    if (reply.status < 300) acknowledged.push(reply.body.number);
    return reply;
  }
  /** Orders are taken again, none is lost, and dispatch goes on. */
  async function expectRecovery() {
    await expect.poll(async () => (await book()).status, PATIENCE).toBeLessThan(300);
    const stored = (await admin.list('orders')).map(({ number }) => number);
    expect(stored).toEqual(expect.arrayContaining(acknowledged));
    await driver.post(`${MOBILE}/clock_in`);
    await expect.poll(driver.invitations, PATIENCE).not.toEqual([]);
  }
  return Object.assign(running, { admin, firm, acknowledged, book, expectRecovery });
}

async function expectOutage(book, cause) {
  await expect
    .poll(book, PATIENCE)
    .toMatchObject({ status: 503, body: { code: 'store_down', message: expect.stringMatching(cause) } });
}

test.for(['embedded', 'postgres'])(
  'kill -9 under load loses no acknowledged order: %s',
  async (kind, { skip }) => {
    skip(kind === 'postgres' && !hasPostgres(), 'PostgreSQL is not on PATH');
    const store = await emptyStore(kind);
    const running = await firmOn(store);
    async function bookUntilKilled() {
      while (await running.book()) if (running.acknowledged.length >= 30) running.server.kill();
    }
    await Promise.allSettled([1, 2, 3, 4].map(bookUntilKilled));
    await running.server.kill();
    expect(running.acknowledged.length).toBeGreaterThanOrEqual(30);
    running.server = await serve(store);
    await running.expectRecovery();

    // SIGTERM lets a request that has begun finish, and closes sockets that would otherwise stay.
    const heard = await subscribe(running.server.url, running.admin.token, 'subscription { tables_changed }');
    const slow = request(`${running.server.url}/api/v2/orders`, {
      method: 'POST',
      headers: { authorization: `Bearer ${running.admin.token}`, expect: '100-continue' },
    });
    await once(slow, 'continue');
    const exited = running.server.kill('SIGTERM');
    await expect.poll(() => heard.closedWith, PATIENCE).not.toBeNull();
    const [reply] = await once(slow.end(JSON.stringify(running.firm.orderBody())), 'response');
    expect(await json(reply)).toMatchObject({ number: expect.any(String) });
    expect(await exited).toEqual([0, null]);
  },
);

test('the embedded store names a disk that takes no writes, and goes on once it does', async ({ skip }) => {
  const prlimit = findProgram('prlimit');
  skip(!prlimit, 'prlimit is not on PATH');
  const { server, book, expectRecovery } = await firmOn(await emptyStore('embedded'));
  // With no room for any file, each write fails as on a full or read-only disk.
  const limitFiles = (bytes) => execFileSync(prlimit, [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
  await book();
  limitFiles(0);
  await expectOutage(book, /File too large/);
  limitFiles('unlimited');
  await expectRecovery();
});

test('the server outlasts PostgreSQL stopping, and turning read-only', async ({ skip }) => {
  skip(!hasPostgres(), 'PostgreSQL is not on PATH');
  const postgres = startPostgres();
  onTestFinished(postgres.stop);
  const databaseUrl = postgresUrl(postgres.socketFolder, 'postgres');
  const { server, admin, book, expectRecovery } = await firmOn({ dataDir: scratchFolder(), databaseUrl });
  const busy = Promise.all(Array.from({ length: 20 }, book));
  await book();
  postgres.crash();
  expect((await busy).filter(({ status }) => status >= 300 && status !== 503)).toEqual([]);
  await expectOutage(book, /ENOENT|ECONNREFUSED/);
  expect((await admin.send('GET', '/healthz')).status).toBe(503);
  postgres.start();
  await expectRecovery();

  await expect.poll(async () => (await admin.get('/health')).store.servers, PATIENCE).toBe(1);
  const heard = await subscribe(server.url, admin.token, 'subscription { orders_changed { id } }');
  const { id } = (await book()).body;
  await expect.poll(() => heard.messages.flatMap((each) => each.orders_changed)).toContainEqual({ id });

  const operator = new pg.Client(databaseUrl);
  await operator.connect();
  async function setReadOnly(isReadOnly) {
    await operator.query(`alter system set default_transaction_read_only = ${isReadOnly}`);
    await operator.query('select pg_reload_conf()');
  }
  await setReadOnly(true);
  await expectOutage(book, /read-only/);
  await setReadOnly(false);
  await operator.end();
  await expect.poll(async () => (await book()).status, PATIENCE).toBeLessThan(300);
});
