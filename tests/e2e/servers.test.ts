import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { connectStore } from '../../server/db/connectStore.ts';
import { startJobs } from '../../server/jobs.ts';
import { serve } from '../support/cli.ts';
import { clientOf } from '../support/client.ts';
import { ADMIN_EMAIL, createFirm, signIn } from '../support/firm.ts';
import { runRush } from '../support/rush.ts';
import { PNG } from '../support/samples.ts';
import { WITH_ADMIN } from '../support/serverProcess.ts';
import { emptyStore, hasPostgres } from '../support/stores.ts';
import { subscribe } from '../support/subscribe.ts';

beforeEach(({ skip }) => skip(!hasPostgres(), 'PostgreSQL is not on PATH'));

test('two servers share sessions, live changes, uploads and limits, and each tells of itself', async () => {
  const store = await emptyStore('postgres');
  const env = { ...WITH_ADMIN, WAYBILL_METRICS_TOKEN: 'scrape', WAYBILL_LOG_LEVEL: 'info' };
  const [one, other] = await Promise.all([serve(store, env), serve(store, env)]);
  const admin = await signIn(() => one.url, ADMIN_EMAIL);
  const firm = await createFirm(() => one.url, admin);

  const heard = await subscribe(other.url, admin.token, 'subscription { orders_changed { id } }');
  const order = await firm.order({ assign_policy: 'manual' });
  await expect
    .poll(() => heard.messages.flatMap((each) => each.orders_changed))
    .toContainEqual({ id: order.id });

  const { logo_url } = await admin.put(`/companies/${firm.company.id}/logo`, PNG, {
    'content-type': 'image/png',
  });
  expect(Buffer.from(await (await fetch(other.url + logo_url)).arrayBuffer())).toEqual(PNG);

  const guess = async ({ url }) => {
    const user_session = { email: 'nobody@example.com', password: 'a wrong guess' };
    return (await clientOf(() => url).send('POST', '/user_sessions', { user_session })).status;
  };
  while ((await guess(one)) === 401);
  expect(await guess(other)).toBe(429);

  const { body, headers } = await clientOf(() => other.url, admin.token).send('GET', '/health');
  expect(body.store).toMatchObject({ kind: 'postgres', servers: 2 });
  await expect.poll(other.output).toContain(`"request_id":"${headers.get('x-request-id')}","method":"GET"`);
  const metrics = (token) => fetch(`${other.url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
  const refused = await metrics('guess');
  expect([refused.status, (await refused.json()).code]).toEqual([401, 'wrong_metrics_token']);
  expect(await (await metrics('scrape')).text()).toMatch(
    /waybill_store_up 1[\s\S]*route="\/api\/v2\/health",status="200"\} 1/,
  );
});

test('of two servers, one runs each turn of a scheduled job', async () => {
  const location = await emptyStore('postgres');
  const turns = [];
  const duty = { name: 'count', everySeconds: 86_400, run: async () => void turns.push(1) };
  const stores = [await connectStore(location), await connectStore(location)];
  const stops = await Promise.all(stores.map(({ db }) => startJobs({ db }, [duty], 50)));
  onTestFinished(async () => {
    await Promise.all(stops.map((stop) => stop()));
    await Promise.all(stores.map((store) => store.close()));
  });
  await expect.poll(() => turns.length, { timeout: 20_000 }).toBeGreaterThan(0);
  await sleep(300);
  const { rows } =
    await sql`select count(*) as jobs, count(distinct singleton_on) as periods from pgboss.job`.execute(
      stores[0].db,
    );
  expect(rows[0].jobs).toBe(rows[0].periods);
  expect(turns.length).toBeLessThanOrEqual(rows[0].periods);
});

test('a rush on two servers that are killed in turn ends with each order delivered and told of, once', async () => {
  const terms = { kills: 2, drivers: 5, secondsBetweenKills: 1.5, ordersASecond: 2 };
  const { orders, faults } = await runRush(await emptyStore('postgres'), terms);
  expect(faults).toEqual([]);
  expect(orders).toBeGreaterThan(2);
});
