import { expect, test } from 'vitest';
import { north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
let serial = 0;
const underOneKey = (method = 'POST') => {
  const headers = { 'idempotency-key': `key-${++serial}` };
  return (path, body) => server.admin.send(method, path, body, headers);
};
const countOf = async (table) => (await server.app.db.selectFrom(table).selectAll().execute()).length;

/** By kind: the table that grows, the path, and a body that differs with its argument. */
const CALLS = {
  order: async (firm) => ['orders', '/orders', (note) => firm.orderBody({ note })],
  batch: async (firm) => [
    'orders',
    '/orders/any/batch_create',
    (note) => ({ orders: [firm.orderBody().order, firm.orderBody({ note }).order] }),
  ],
  booking: async (firm) => [
    'orders',
    '/bookings',
    (note) => ({ booking: { place_id: firm.place.id, drops: [firm.orderBody({ note }).order] } }),
  ],
  record: async () => [
    'payment_modes',
    '/payment_modes',
    (name) => ({ payment_mode: { name, kind: 'cash' } }),
  ],
  split: async (firm) => ['orders', `/orders/${(await firm.order()).id}/duplicate`, (source) => ({ source })],
  message: async (firm) => [
    'order_events',
    `/orders/${(await firm.order()).id}/messages`,
    (text) => ({ message: { text } }),
  ],
  extra: async (firm) => [
    'money_lines',
    `/orders/${(await firm.order()).id}/extras`,
    (note) => ({ extra: { note, price_for_company: 100 } }),
  ],
  'hand-in': async (firm) => [
    'cash_handins',
    `/users/${(await firm.driver()).id}/cash_handins`,
    (note) => ({ cash_handin: { note, amount: 100, currency: 'GBP' } }),
  ],
};

test.each(Object.keys(CALLS))('one key makes one %s, and refuses another body', async (kind) => {
  const [table, path, bodyOf] = await CALLS[kind](await server.firm());
  const send = underOneKey();
  const before = await countOf(table);
  const [first, second] = await Promise.all([send(path, bodyOf('one')), send(path, bodyOf('one'))]);
  expect(first.status).toBeLessThan(300);
  expect(second.body).toEqual(first.body);
  const after = await countOf(table);
  expect(after - before).toBe(kind === 'batch' ? 2 : 1);
  expect(await send(path, bodyOf('two'))).toMatchObject({ status: 422, body: { code: 'key_reused' } });
  expect(await countOf(table)).toBe(after);
});

test('of two bodies sent at once under one key, only the one that is stored is confirmed', async () => {
  const firm = await server.firm();
  const send = underOneKey();
  const replies = await Promise.all(['a', 'b', 'c'].map((note) => send('/orders', firm.orderBody({ note }))));
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 422, 422]);
});

test('the order of fields does not count, and a key stored without its body still answers', async () => {
  const firm = await server.firm();
  const send = underOneKey();
  const first = await send('/orders', firm.orderBody({ metadata: { a: 1, b: 2 } }));
  expect((await send('/orders', firm.orderBody({ metadata: { b: 2, a: 1 } }))).body).toEqual(first.body);
  await server.app.db.updateTable('idempotency_keys').set({ body_hash: null }).execute();
  expect((await send('/orders', firm.orderBody())).body).toEqual(first.body);
});

test('a repeated command on all that waits leaves later orders alone, and says what it did', async () => {
  const firm = await server.firm({ place: { warehouse: true } });
  await firm.order();
  const [send, path] = [underOneKey(), `/warehouses/${firm.place.id}/manual_cancel`];
  const byNoon = { cutoff_time: '12:00' };
  const first = await send(path, byNoon);
  const later = await firm.order({ location: north(500) });
  expect((await send(path, byNoon)).body).toEqual(first.body);
  expect((await send(path, { order_ids: [later.id] })).status).toBe(422);
  expect((await server.admin.get(`/orders/${later.id}`)).status).toBe('queued');
});

test('an edit or a cancel that is sent again gets its first reply, and another edit is made', async () => {
  const { id, version } = await (await server.firm()).order({ assign_policy: 'manual' });
  const send = underOneKey('PUT');
  const edit = () => send(`/orders/${id}`, { order: { note: 'one', version } });
  expect([(await edit()).status, (await edit()).status]).toEqual([200, 200]);
  expect((await send(`/orders/${id}`, { order: { note: 'two' } })).body.note).toBe('two');
  const cancel = async () => (await send('/orders/any/batch_cancel', { orders: [id] })).body.results[0].ok;
  expect([await cancel(), await cancel()]).toEqual([true, true]);
});

test('an API key is made once', async () => {
  const path = `/companies/${(await server.firm()).company.id}/api_keys`;
  const [send, body] = [underOneKey(), { api_key: { name: 'Shop', scopes: ['read'] } }];
  expect([(await send(path, body)).status, (await send(path, body)).body.code]).toEqual([
    201,
    'token_shown_once',
  ]);
  expect(await server.admin.get(path)).toHaveLength(1);
});
