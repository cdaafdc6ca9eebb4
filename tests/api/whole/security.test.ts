import { getIntrospectionQuery } from 'graphql';
import { createClient } from 'graphql-ws';
import { sql } from 'kysely';
import { symbols } from 'pino';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { resolveSettings } from '../../../domain/settings/index.ts';
import { Feed, MOST_BATCHES_BEHIND } from '../../../server/graphql/feeds.ts';
import { buildHttp } from '../../../server/http/buildHttp.ts';
import { pagePolicy } from '../../../server/modules/platform/routes/pagePolicy.ts';
import { log } from '../../../server/runtime/log.ts';
import { ADMIN_EMAIL, CENTRE, PASSWORD } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

vi.stubEnv('WAYBILL_TRUST_PROXY', '127.0.0.1');

// The next file shares this process, and its log.
const { level } = log;
log.level = 'info';
const logged = [];
const writing = vi.spyOn(log[symbols.streamSym], 'write').mockImplementation((line) => logged.push(line));
afterAll(() => {
  log.level = level;
  writing.mockRestore();
  vi.unstubAllEnvs();
});

const server = useServer();
const from = (address) => ({ 'x-forwarded-for': address });
const login = (user_session, headers) =>
  server.anonymous.send('POST', '/user_sessions', { user_session }, headers);

describe('headers', () => {
  test('guard every reply, and ask for HTTPS only where it is in use', async () => {
    for (const path of ['/config', '/me', '/nowhere', '/healthz']) {
      expect(Object.fromEntries((await server.anonymous.send('GET', path)).headers), path).toMatchObject({
        'content-security-policy': "default-src 'none';frame-ancestors 'none'",
        'x-content-type-options': 'nosniff',
        'referrer-policy': 'strict-origin',
      });
    }
    const hsts = async (headers) =>
      (await server.anonymous.send('GET', '/config', undefined, headers)).headers.has(
        'strict-transport-security',
      );
    expect([await hsts(), await hsts({ 'x-forwarded-proto': 'https' })]).toEqual([false, true]);
  });

  test.each([
    ['https://{s}.tile.example.org/{z}/{x}/{y}.png?key=1', 'https://*.tile.example.org'],
    ['https://mt{s}.example.org/{z}', 'https://*.example.org'],
    ['http://192.168.1.5:8080/{z}/{x}/{y}', 'http://192.168.1.5:8080'],
    ['http://[fd00::1]/{z}', 'http:'],
    ['https://a;script-src/{z}', 'https:'],
  ])('a page may load tiles from %s', (map_tile_url, source) => {
    const policy = pagePolicy('track', { ...resolveSettings([]), map_tile_url });
    expect(policy).toContain(`; img-src 'self' data: ${source};`);
    expect(policy).not.toMatch(/unsafe|upgrade/);
  });
});

test('a proxy’s headers count only when it is trusted', async () => {
  async function addressSeen(trusted) {
    vi.stubEnv('WAYBILL_TRUST_PROXY', trusted);
    const http = await buildHttp(server.app, import.meta.dirname);
    http.get('/address', { config: { access: 'public' }, schema: { hide: true } }, (request) => request.ip);
    const { body } = await http.inject({ url: '/address', headers: from('192.0.2.1, 192.0.2.2') });
    await http.close();
    return body;
  }
  onTestFinished(() => vi.stubEnv('WAYBILL_TRUST_PROXY', '127.0.0.1'));
  expect([await addressSeen(''), await addressSeen('true')]).toEqual(['127.0.0.1', '192.0.2.2']);
  await expect(addressSeen('the proxy')).rejects.toThrow('WAYBILL_TRUST_PROXY must be');
});

test('a stranger’s guesses lock out the stranger, and not the admin', async () => {
  const guess = () => login({ email: ADMIN_EMAIL, password: 'guess' }, from('192.0.2.66'));
  const replies = await Promise.all(Array.from({ length: 22 }, guess));
  expect(replies.filter(({ status }) => status === 429)).toHaveLength(2);
  expect((await login({ email: ADMIN_EMAIL, password: PASSWORD }, from('192.0.2.7'))).status).toBe(200);
});

test('the log holds no password, token or tracking key, even of a request that fails', async () => {
  const firm = await server.firm();
  const order = await firm.order({ assign_policy: 'manual' });
  const { pathname, search, searchParams } = new URL(order.tracking_url);
  const { short_url } = await server.admin.post(`/orders/${order.id}/generate_short_url`);
  await server.anonymous.get(pathname + search);
  await fetch(short_url, { redirect: 'manual' });
  await server.anonymous.send('GET', `/nowhere/%${search}`);
  await server.anonymous.send('POST', '/user_sessions', `{"user_session": {"password": "${PASSWORD}"`);

  // A fault of the store's, which quotes the row that it refused.
  const { schema } = server.app.db;
  await schema
    .alterTable('orders')
    .addCheckConstraint('broken', sql`id <= ${sql.lit(order.id)}`)
    .execute();
  onTestFinished(() => schema.alterTable('orders').dropConstraint('broken').execute());
  const refused = await server.admin.send('POST', '/orders', firm.orderBody({ external_id: 'Confidential' }));
  expect(refused.status).toBe(500);
  const quoted = `${order.tracking_url} ${short_url} postgres://waybill:hunter22@db Bearer ${server.admin.token}`;
  log.error({ err: new Error('Failed', { cause: new Error(quoted) }) }, quoted);

  const text = logged.join('');
  expect(text).toMatch(/"route":"\/api\/v2\/track\/:company_id.*check constraint/s);
  const secrets = [PASSWORD, server.admin.token, searchParams.get('key'), new URL(short_url).pathname];
  expect([...secrets, 'hunter22', 'Confidential'].filter((each) => text.includes(each))).toEqual([]);
});

describe('limits', () => {
  const refusalOf = async (query) => (await server.admin.post('/graphql', { query })).errors?.[0].message;

  test('hold a GraphQL operation with its fragments written out, and let introspection through', async () => {
    const doubling = Array.from(
      { length: 40 },
      (_, n) => `fragment F${n} on Query { ...F${n + 1} ...F${n + 1} }`,
    );
    for (const start of ['...F0', '__typename'])
      expect(await refusalOf(`{ ${start} } ${doubling.join(' ')}`)).toContain('1000 fields');
    expect(await refusalOf('{ ...A } fragment A on Query { ...A }')).toContain('1000 fields');
    expect(await refusalOf('{ ...A } fragment A on Query { a { ...A } }')).toContain('16 fields deep');
    expect(await refusalOf(getIntrospectionQuery())).toBeUndefined();
  });

  test('hold a socket to 50 operations', async () => {
    const url = `${server.url.replace('http', 'ws')}/graphql`;
    const client = createClient({
      url,
      webSocketImpl: WebSocket,
      connectionParams: { app_token: server.admin.token },
    });
    onTestFinished(() => client.dispose());
    const refusals = [];
    const sink = { next() {}, complete() {}, error: ([{ message }]) => refusals.push(message) };
    for (let count = 0; count < 51; count++)
      client.subscribe({ query: 'subscription { tables_changed }' }, sink);
    await expect.poll(() => refusals).toEqual(['A socket may run 50 operations at most.']);
  });

  test('drop a subscriber who falls behind, and keep one who reads', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    const feed = new Feed((items) => items);
    const dropped = [];
    const watch = (name) =>
      feed.watch(
        () => dropped.push(name),
        (items) => items,
      );
    const [quick] = [watch('quick'), watch('slow')];
    for (let batch = 0; batch < MOST_BATCHES_BEHIND + 5; batch++) {
      feed.add([batch]);
      vi.advanceTimersByTime(60);
      expect((await quick.next()).value).toEqual([batch]);
    }
    expect(dropped).toEqual(['slow']);
  });
});

describe('reach', () => {
  test('a manager of some areas changes their city’s settings, and not the firm’s', async () => {
    const firm = await server.firm();
    const coordinates = [
      [-1, -1],
      [1, -1],
      [0, 1],
    ].map(([x, y]) => ({ lat: CENTRE.lat + y / 10, lng: CENTRE.lng + x / 10 }));
    const area = await server.admin.post('/service_areas', {
      service_area: { name: 'Centre', city_id: firm.city.id, coordinates },
    });
    const [local, general] = [
      await firm.staff('manager', { service_area_ids: [area.id] }),
      await firm.staff('manager'),
    ];
    const change = async (manager, owner) =>
      (
        await manager.send('PUT', `/object_settings/${owner}.proof_pickup_text`, {
          object_setting: { value: 'optional' },
        })
      ).status;
    expect([
      await change(local, 'global.0'),
      await change(local, `city.${firm.city.id}`),
      await change(general, 'global.0'),
    ]).toEqual([403, 200, 200]);
  });

  test('an observer is given the tracking link without its key, however they ask', async () => {
    const firm = await server.firm();
    const observer = await firm.staff('observer');
    const heard = await server.subscribe(observer.token, 'subscription { orders_changed { tracking_url } }');
    const { id, tracking_url: keyed } = await firm.order({ assign_policy: 'manual' });
    const [tracking_url, key] = keyed.split('?key=');
    expect(await observer.get(`/orders/${id}`)).toMatchObject({ tracking_url });
    expect(await observer.list('orders')).toMatchObject([{ tracking_url }]);
    expect(await observer.list('orders', { tracking_url: keyed }).catch(() => [])).toEqual([]);
    await expect.poll(() => heard.messages[0]).toEqual({ orders_changed: [{ tracking_url }] });
    expect(key).toBeDefined();
  });
});
