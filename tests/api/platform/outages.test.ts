import { once } from 'node:events';
import { createServer } from 'node:net';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished, test } from 'vitest';
import { decideInThread } from '../../../server/modules/dispatch/matching/decideInThread.ts';
import { allowPrivateAddresses } from '../../support/endpoint.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const PATIENCE = { timeout: 40_000, interval: 100 };

function collectGarbage() {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
}

/** Gives the threads that this process starts from now on. */
function watchThreads(onStart = () => {}) {
  const threads = [];
  const listener = (thread) => threads.push(thread) && onStart(thread);
  process.on('worker', listener);
  const stop = () => process.off('worker', listener);
  onTestFinished(stop);
  return { threads, stop };
}

test('a crashed planner thread is named, changes nothing, and the next plan works', async () => {
  const firm = await server.firm({ place: { warehouse: true } });
  const order = await firm.order();
  const flush = () => server.admin.send('POST', `/warehouses/${firm.place.id}/manual_flush`, {});
  const { stop } = watchThreads((thread) => thread.terminate());
  expect(await flush()).toMatchObject({ status: 503, body: { code: 'planner_crashed' } });
  stop();
  expect((await flush()).body.runs).toMatchObject([{ order_ids: [order.id] }]);
});

test('matching goes on after its thread has crashed, or has been ended', async () => {
  await expect(decideInThread(null)).rejects.toThrow();
  const { threads } = watchThreads((thread) => threads.length === 1 && thread.terminate());
  const firm = await server.firm();
  const driver = await firm.driver();
  await firm.order();
  await expect.poll(driver.invitations, PATIENCE).not.toEqual([]);
  expect(threads.length).toBeGreaterThan(1);
});

test('with every outside service silent an order is still delivered, and once they are down each says why', async () => {
  allowPrivateAddresses();
  const callers = new Set();
  const silent = createServer((socket) => callers.add(socket.on('error', () => {})));
  await once(silent.listen(0, '127.0.0.1'), 'listening');
  const { port } = silent.address();
  const url = `http://127.0.0.1:${port}`;
  const goDown = () => {
    silent.close();
    for (const socket of callers) socket.destroy();
  };
  onTestFinished(goDown);
  const object_settings = {
    ...{ travel_source: 'osrm', router_url: url, geocoder_url: url },
    ...{ smtp_host: '127.0.0.1', smtp_port: port, mail_from: 'office@example.com' },
    ...{ twilio_url: url, twilio_account_sid: 'AC1', twilio_auth_token: 'token', twilio_from: 'Bakery' },
    ...{ bamboo_url: url, bamboo_api_key: 'key', deputy_url: url, deputy_token: 'token' },
    ...{ sentry_dsn: `http://key@127.0.0.1:${port}/1` },
    ...{ openreplay_url: url, openreplay_project_key: 'key', usage_analytics: true },
  };
  await server.admin.put('/object_settings', { object_settings });
  const firm = await server.firm({ company: { middleware_url: url } });
  const driver = await firm.driver();
  const tries = ['geocoder', 'bamboo', 'deputy', 'sentry', 'openreplay']
    .map((name) => `/integrations/${name}/test`)
    .concat('/mail/test', '/travel/test')
    .map((path) => server.admin.send('POST', path, {}));

  // Nothing else holds a request's time limit, so it must outlive a garbage collection.
  const collecting = setInterval(collectGarbage, 2000);
  const order = await firm.order({ phone: '07700 900123' }).finally(() => clearInterval(collecting));
  await expect.poll(driver.invitations, PATIENCE).not.toEqual([]);
  await driver.post(`/api/mobile/v1/invitations/${(await driver.invitations())[0].id}/accept`);
  expect(await driver.carry(order)).toMatchObject({ status: 'delivery_done', distance_estimated: true });

  goDown();
  for (const { status, body } of await Promise.all(tries)) {
    expect(status).toBeGreaterThanOrEqual(400);
    expect(body.message).toMatch(/ECONN|ETIMEDOUT|UND_ERR|closed|Greeting|Timeout/);
  }
  const { integrations, queues } = await server.admin.get('/health');
  expect(integrations.filter(({ last_error }) => last_error)).toHaveLength(5);
  expect(queues.find(({ name }) => name === 'webhooks').waiting).toBeGreaterThan(5);
});
