import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { allowPrivateAddresses, useEndpoint } from '../../support/endpoint.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

async function merchant(status, more) {
  const endpoint = await useEndpoint(status);
  const firm = await server.firm({
    company: {
      middleware_url: 'http://127.0.0.1/hook',
      middleware_port: endpoint.port,
      middleware_token: 'their token',
      ...more,
    },
  });
  const path = `/companies/${firm.company.id}/webhooks`;
  const taken = () =>
    endpoint.heard.filter((each) => each.status === 200).map(({ body }) => JSON.parse(body).type);
  /** Runs the duties until `read` gives what is expected. */
  const until = (read) => expect.poll(async () => (await server.pass()) ?? read());
  return { endpoint, firm, path, taken, until, log: () => server.admin.get(path) };
}

test('each status that is on arrives signed, with the token and the merchant’s own references', async () => {
  allowPrivateAddresses();
  const { endpoint, firm, path, taken, until } = await merchant(200, {
    middleware_muted: ['pickup_started'],
  });
  const { secret } = await server.admin.post(`${path}/secret`);
  const order = await firm.orderAt('pickup_arrived', await firm.driver(), {
    external_id: 'A-1',
    metadata: { till: 3 },
  });
  await until(taken).toEqual(['order.open', 'order.assigned', 'order.order_arrived', 'order.pickup_arrived']);
  const { headers, body } = endpoint.heard.at(-1);
  expect(new Webhook(secret).verify(body, headers).data).toMatchObject({
    id: order.id,
    external_id: 'A-1',
    status: 'pickup_arrived',
    metadata: { till: 3 },
  });
  expect(headers.authorization).toBe('Bearer their token');
  expect(JSON.stringify(await server.admin.get(`/companies/${firm.company.id}`))).not.toMatch(
    /whsec_|their token/,
  );
});

test('after an outage and a restart none is missed or out of order, and a retry keeps its id', async () => {
  allowPrivateAddresses();
  const { endpoint, firm, taken, until, log } = await merchant(503);
  await firm.orderAt('order_arrived', await firm.driver());
  await until(async () => (await log()).at(-1).last_error).toBe('HTTP 503');
  await server.restart();
  endpoint.status = 200;
  await server.pass(5);
  await until(taken).toEqual(['order.open', 'order.assigned', 'order.order_arrived']);
  expect(endpoint.heard[1].headers['webhook-id']).toBe(endpoint.heard[0].headers['webhook-id']);
});

test('an endpoint that never answers delays no other, and one that is gone is stopped, misses nothing, and is resumed', async () => {
  allowPrivateAddresses();
  const [hanging, gone] = [await merchant(null), await merchant(410)];
  for (const { firm } of [hanging, gone]) await firm.order({ assign_policy: 'manual' });
  await gone.until(gone.log).toMatchObject([{ delivered_at: null, last_error: 'HTTP 410' }]);
  expect(await hanging.log()).toMatchObject([{ tries: 1, last_error: null }]);
  const told = await server.admin.list('notifications', { kind: 'webhooks_stopped' });
  expect(told).toMatchObject([{ message: `${gone.firm.company.name}: HTTP 410` }]);

  gone.endpoint.status = 200;
  await gone.firm.order({ assign_policy: 'manual' });
  await server.pass(10);
  expect(await gone.log()).toMatchObject([{ tries: 0 }, { tries: 1 }]);
  await server.admin.post(`${gone.path}/test`);
  await gone.until(gone.log).toMatchObject([{ due_at: null }, { due_at: null }]);
  await server.admin.post(`${gone.path}/${(await gone.log())[0].id}/replay`);
  await gone.until(gone.taken).toEqual(['test', 'order.open', 'order.open', 'order.open']);
});

test.each([
  ['seconds', () => '120'],
  ['a date', () => new Date(Date.parse(server.now()) + 120_000).toUTCString()],
])('Retry-After as %s holds all of a company’s posts for that long', async (_, header) => {
  allowPrivateAddresses();
  const { endpoint, firm, taken, until, log } = await merchant(429);
  endpoint.headers = { 'retry-after': header() };
  for (const _ of [1, 2]) await firm.order({ assign_policy: 'manual' });
  await until(async () => (await log()).at(-1).last_error).toBe('HTTP 429');
  endpoint.status = 200;
  await server.pass(119);
  expect(await log()).toMatchObject([{ tries: 0 }, { tries: 1 }]);
  await server.pass(1);
  await until(taken).toHaveLength(2);
});

test('an endpoint that fails all ten tries is stopped, and the secret before signs for only a day', async () => {
  allowPrivateAddresses();
  const { endpoint, firm, path, until, log } = await merchant(500);
  const [old, current] = [
    await server.admin.post(`${path}/secret`),
    await server.admin.post(`${path}/secret`),
  ];
  await firm.order({ assign_policy: 'manual' });
  for (let tries = 1; tries <= 10; tries++) {
    await until(log).toMatchObject([{ tries, last_error: 'HTTP 500' }]);
    await server.pass(24 * 3600);
  }
  expect((await server.admin.get(`/companies/${firm.company.id}`)).middleware_stopped_at).not.toBeNull();
  const verifying =
    ({ secret }, { body, headers }) =>
    () =>
      new Webhook(secret).verify(body, headers);
  expect(endpoint.heard).toHaveLength(10);
  for (const secret of [old, current]) expect(verifying(secret, endpoint.heard[0])).not.toThrow();
  expect(verifying(old, endpoint.heard[9])).toThrow();
});

test('a private address is refused unless the operator allows it', async () => {
  const { endpoint, path } = await merchant(200);
  expect([(await server.admin.send('POST', `${path}/test`)).body.message, endpoint.heard]).toEqual([
    expect.stringContaining('private'),
    [],
  ]);
  allowPrivateAddresses();
  expect((await server.admin.send('POST', `${path}/test`)).status).toBe(200);
});
