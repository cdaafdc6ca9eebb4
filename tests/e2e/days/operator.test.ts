import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkBackup } from '../../../server/db/backup/readBackup.ts';
import { connectStore } from '../../../server/db/connectStore.ts';
import { allRows } from '../../support/allRows.ts';
import { useBrowser } from '../../support/browser.ts';
import { serve, waybillOn } from '../../support/cli.ts';
import { clientOf } from '../../support/client.ts';
import { see } from '../../support/expectPage.ts';
import { ADMIN_EMAIL, createFirm, signIn } from '../../support/firm.ts';
import { PNG } from '../../support/samples.ts';
import { emptyStore, hasPostgres, scratchFolder } from '../../support/stores.ts';

const open = useBrowser();
const refusal = (cause) => ({ code: 1, stdout: '', stderr: expect.stringContaining(cause) });
const AWKWARD = { note: 'Zoë 🚲 "a\\b"\n\u2028null', metadata: { none: null, list: [1.5, '{}'] } };
const WATCHED = { WAYBILL_METRICS_TOKEN: 'scrape', WAYBILL_LOG_LEVEL: 'info' };

async function rowsOf(location) {
  const { db, close } = await connectStore(location);
  // Each store has its own place for the bytes of uploads, and notes whether it has the key.
  const { server_keys: _, company_logos, ...rows } = await allRows(db).finally(close);
  return { ...rows, company_logos: company_logos.map(({ file }) => file) };
}

async function backUpWhileOrdersComeIn(store, file, firm) {
  let isDone = false;
  const backingUp = waybillOn(store, 'backup', file).finally(() => {
    isDone = true;
  });
  for (let count = 0; !isDone && count < 150; count++) await firm.order({ assign_policy: 'manual' });
  expect(await backingUp).toMatchObject({ code: 0 });
}

async function expectSharedLimits(one, other) {
  const guess = async ({ url }) => {
    const user_session = { email: 'nobody@example.com', password: 'a wrong guess' };
    return (await clientOf(() => url).send('POST', '/user_sessions', { user_session })).status;
  };
  while ((await guess(one)) === 401);
  expect(await guess(other)).toBe(429);
}

async function expectLogsAndMetrics(server, token) {
  const { headers } = await clientOf(() => server.url, token).send('GET', '/cities');
  await expect.poll(server.output).toContain(`"request_id":"${headers.get('x-request-id')}","method":"GET"`);
  const metrics = (bearer) =>
    fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${bearer}` } });
  const refused = await metrics('guess');
  expect([refused.status, (await refused.json()).code]).toEqual([401, 'wrong_metrics_token']);
  expect(await (await metrics('scrape')).text()).toMatch(
    /waybill_store_up 1[\s\S]*route="\/api\/v2\/cities",status="200"\} \d/,
  );
}

async function moveBack(postgres, embedded, file) {
  expect(await waybillOn(postgres, 'backup', file)).toMatchObject({ code: 0 });
  expect(await waybillOn(embedded, 'restore', file)).toMatchObject(refusal('--force'));
  const { stderr } = await waybillOn(embedded, 'restore', file, '--force');
  expect((await checkBackup(/\S+before-restore\S+/.exec(stderr)[0])).rows).toBeGreaterThan(50);
  expect(await rowsOf(embedded)).toEqual(await rowsOf(postgres));
}

test('an operator backs up a running firm, restores it onto PostgreSQL, adds a server, loses one, and moves back', async ({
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
  const { id } = await firm.orderAt('delivery_done', await firm.driver(), AWKWARD);
  async function story() {
    const { tracking_url: _, ...order } = await admin.get(`/orders/${id}`);
    const logo = Buffer.from(await (await fetch(server.url + logo_url)).arrayBuffer());
    return { order, logo, events: await admin.get(`/orders/${id}/events`) };
  }
  const before = { ...(await story()), logo: PNG };

  await backUpWhileOrdersComeIn(embedded, file, firm);
  expect(await waybillOn(embedded, 'restore', file, '--force')).toMatchObject(
    refusal('Another Waybill process'),
  );
  expect(await server.kill('SIGTERM')).toEqual([0, null]);

  copyFileSync(join(embedded.dataDir, 'secret.key'), join(postgres.dataDir, 'secret.key'));
  expect(await waybillOn(postgres, 'restore', file)).toMatchObject({ code: 0 });
  const [one, other] = await Promise.all([serve(postgres, WATCHED), serve(postgres, WATCHED)]);
  server = one;
  expect(await story()).toEqual(before);
  expect(await waybillOn(postgres, 'restore', file, '--force')).toMatchObject(refusal('Stop every server'));

  // The session is the one from before the move, and the page is the other server's.
  const page = await open(`${other.url}/admin/health`, { session: admin });
  await see(page.getByText(/PostgreSQL.*2 servers/));
  await page
    .getByRole('navigation')
    .getByRole('link', { name: /^Orders/ })
    .click();
  await see(page.getByRole('heading', { name: 'Orders' }));
  const soonest = { assign_policy: 'manual', deadline_at: new Date(Date.now() + 600_000).toISOString() };
  const order = await firm.order(soonest);
  expect(order.id).toBeGreaterThan(id);
  await see(page.getByText(order.number));
  await expectSharedLimits(one, other);
  await expectLogsAndMetrics(other, admin.token);

  await one.kill();
  server = other;
  expect(await story()).toEqual(before);
  await see(page.getByText((await firm.order(soonest)).number));
  await page.close();
  await other.kill('SIGTERM');
  await moveBack(postgres, embedded, file);
}, 300_000);
