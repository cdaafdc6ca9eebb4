import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import pg from 'pg';
import { beforeEach, describe, expect, inject, onTestFinished, test } from 'vitest';
import { openStore } from '../../../server/db/store.ts';
import { withoutTimeouts } from '../../../server/db/timeouts.ts';
import { serve, waybillOn } from '../../support/cli.ts';
import { clientOf } from '../../support/client.ts';
import { ADMIN_EMAIL, createFirm, signIn } from '../../support/firm.ts';
import { throughPgBouncer } from '../../support/pgbouncer.ts';
import { postgresUrl } from '../../support/postgres.ts';
import { findProgram } from '../../support/programs.ts';
import { emptyStore, hasPostgres, removeStore } from '../../support/stores.ts';

const onPostgres = process.env.TEST_STORE === 'postgres';
beforeEach(({ skip }) => skip(!hasPostgres(), 'PostgreSQL is not on PATH'));

async function newStore() {
  const store = await emptyStore();
  onTestFinished(() => removeStore(store));
  return store;
}

/** Passes bytes on to PostgreSQL, until it is told to swallow them, as a dead network does. */
async function flakyNetwork({ name, dataDir }) {
  const network = { isSilent: false, databaseUrl: postgresUrl(dataDir, name) };
  const relay = createServer({ allowHalfOpen: true }, (near) => {
    const far = connect(join(inject('postgresSocket'), '.s.PGSQL.5432'));
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on('data', (bytes) => network.isSilent || to.write(bytes));
      from.on('end', () => network.isSilent || to.end()).on('error', () => undefined);
    }
  });
  await once(relay.listen(join(dataDir, '.s.PGSQL.5432')), 'listening');
  onTestFinished(() => void relay.close());
  return network;
}

describe.runIf(onPostgres)('on PostgreSQL', () => {
  test('every wait has a timeout, but for work that lifts them, and only while it lasts', async () => {
    const { db, close } = await openStore(await newStore());
    onTestFinished(close);
    const unlimited = async (on) =>
      (
        await sql`select name from pg_settings where setting = '0'
          and name in ('lock_timeout', 'statement_timeout', 'idle_in_transaction_session_timeout')`.execute(
          on,
        )
      ).rows.length;
    expect([await unlimited(db), await withoutTimeouts(db, unlimited), await unlimited(db)]).toEqual([
      0, 3, 0,
    ]);
  });

  test('a start waits for another server’s migration, however long that takes', async () => {
    const store = await newStore();
    const other = new pg.Client(store.databaseUrl);
    await other.connect();
    await other.query('begin; select pg_advisory_xact_lock(3853314791062309107)');
    const opening = openStore(store);
    expect(await Promise.race([opening, sleep(1500, 'waiting')])).toBe('waiting');
    await other.end();
    await (await opening).close();
  });

  test('a server that has gone silent is named by calls and the health check, and is used again once it is back', async () => {
    const store = await newStore();
    const network = await flakyNetwork(store);
    const { url } = await serve({ ...store, databaseUrl: network.databaseUrl });
    const admin = await signIn(() => url, ADMIN_EMAIL);
    const health = () => clientOf(() => url).send('GET', '/healthz');

    network.isSilent = true;
    const down = { status: 503, body: { code: 'store_down' } };
    expect(await Promise.all([health(), admin.send('GET', '/orders')])).toMatchObject([down, down]);
    network.isSilent = false;
    await expect.poll(async () => (await health()).status).toBe(200);
    expect(await admin.get('/orders')).toEqual([]);
  });
});

describe.runIf(onPostgres)('behind PgBouncer', () => {
  beforeEach(({ skip }) => skip(!findProgram('pgbouncer'), 'PgBouncer is not on PATH'));

  test.each([
    { pool_mode: 'transaction' },
    { pool_mode: 'statement' },
    { pool_mode: 'transaction', server_round_robin: 1 },
  ])('a start is refused with the remedy: %j', async (settings) => {
    const store = await newStore();
    const databaseUrl = await throughPgBouncer(store.name, settings);
    // A pooler that has been in use has several connections to hand out.
    const pool = new pg.Pool({ connectionString: databaseUrl });
    await Promise.all([1, 2, 3].map(() => pool.query('select pg_sleep(0.2)')));
    await pool.end();
    expect(await waybillOn({ ...store, databaseUrl }, 'serve', '--port', '0')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('pool_mode = session'),
    });
  });

  test('in session mode an order is taken and offered', async () => {
    const store = await newStore();
    const { url } = await serve({
      ...store,
      databaseUrl: await throughPgBouncer(store.name, { pool_mode: 'session' }),
    });
    const admin = await signIn(() => url, ADMIN_EMAIL);
    const firm = await createFirm(() => url, admin);
    const driver = await firm.driver();
    await firm.order();
    await expect.poll(driver.invitations).toHaveLength(1);
    expect((await admin.get('/health')).store.servers).toBe(1);
  });
});
