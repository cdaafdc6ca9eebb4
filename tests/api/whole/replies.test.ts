import { expect, test } from 'vitest';
import { replyChecker } from '../../support/replyFaults.ts';
import { useServer } from '../../support/server.ts';
import { refuseUntrueReplies } from '../../support/watchReplies.ts';

const server = useServer();

test('quoting, booking and cancelling answer as the reference says', async () => {
  const firm = await server.firm();
  const { place_id, ...drop } = firm.orderBody().order;
  const booking = { booking: { place_id, drops: [drop, drop] } };
  await server.admin.post('/orders/quote', firm.orderBody());
  await server.admin.post('/bookings/quote', booking);
  await server.admin.post('/bookings', booking);
  await server.admin.post('/orders/any/batch_create', { orders: [{ place_id, ...drop }, { place_id }] });
  await server.admin.put('/orders/any/batch_cancel', { orders: [(await firm.order()).id] });
  expect(refuseUntrueReplies).not.toThrow();
});

test('a missing, mistyped or undeclared field is a fault, and so is an undeclared status or media type', async () => {
  const faultsOf = replyChecker(await server.anonymous.get('/api/openapi.json'));
  const order = await (await server.firm()).order();
  const reply = { method: 'GET', path: '/api/v2/orders/{id}', status: 200, type: 'application/json' };
  const faultsWith = (fields, more) =>
    faultsOf({ ...reply, body: JSON.stringify({ ...order, ...fields }), ...more });

  expect(faultsWith({})).toEqual([]);
  expect(faultsWith({ eta_at: undefined })).toEqual(["reply must have required property 'eta_at'"]);
  expect(faultsWith({ id: '1' })).toEqual(['reply/id must be integer, and is "1"']);
  expect(faultsWith({ number: null })).toEqual(['reply/number must be string, and is null']);
  expect(faultsWith({ location: { lat: 1, lng: 1, height: 1 } })).toEqual([
    'reply/location must NOT have additional properties: height',
  ]);
  expect(faultsWith({}, { status: 201 })).toEqual(['status 201 is not declared']);
  expect(faultsWith({}, { type: 'text/csv' })).toEqual(['text/csv is not declared']);
});

test('an untrue reply fails the test that provoked it, though the test ignores it', async () => {
  const { id } = await (await server.firm()).order();
  const setItems = (items) =>
    server.app.db.updateTable('orders').set({ items }).where('id', '=', id).execute();
  await setItems('[{"name":"Tea"}]');
  await server.admin.get(`/orders/${id}`);
  await setItems('[]');
  expect(refuseUntrueReplies).toThrow(
    "GET /api/v2/orders/:id: reply/items/* must have required property 'quantity'",
  );
});

test('no reply leaves its shape open, but for the values that their senders decide', async () => {
  const { paths, components } = await server.anonymous.get('/api/openapi.json');
  const open = new Set();
  function walk(schema, place) {
    const { $ref, type, properties, items, additionalProperties, anyOf, oneOf, allOf } = schema;
    const inner = [items, additionalProperties, anyOf, oneOf, allOf].flat().filter(Boolean);
    const isSaid = $ref
      ? !$ref.endsWith('/FreeForm')
      : inner.length > 0 || properties || schema.enum || (type && type !== 'object');
    if (!isSaid) open.add(place);
    for (const each of inner) walk(each, place);
    for (const [name, each] of Object.entries(properties ?? {})) walk(each, name);
  }
  for (const [name, schema] of Object.entries(components.schemas)) walk(schema, name);
  for (const [path, methods] of Object.entries(paths))
    for (const { responses } of Object.values(methods)) {
      expect(
        Object.keys(responses).filter((status) => status < '4'),
        path,
      ).not.toEqual([]);
      for (const { content = {} } of Object.values(responses))
        for (const { schema } of Object.values(content)) walk(schema, path);
    }
  expect([...open].sort()).toEqual(['FreeForm', 'StoredRows', 'after', 'before', 'metadata']);
});
