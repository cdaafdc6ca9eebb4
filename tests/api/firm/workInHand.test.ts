import { expect, test } from 'vitest';
import { MOBILE } from '../../support/firm.ts';
import { goodsScene } from '../../support/goods.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

async function expectRefused(order, method, path, body) {
  const { status, body: error } = await server.admin.send(method, path, body);
  expect([status, error.message]).toEqual([409, expect.stringContaining(order.number)]);
}

const HOLDINGS = {
  'an order to collect': ({ firm, a }) => firm.orderAt('order_arrived', a),
  'goods aboard': ({ firm, a }) => firm.orderAt('delivery_started', a),
  'a failed parcel': ({ a, failed }) => failed(a),
  'a cancelled parcel': async ({ firm, a }) =>
    server.admin.put(`/orders/${(await firm.orderAt('pickup_done', a)).id}/cancel`, {}),
  'goods that another is to fetch': async ({ firm, a, b, handOver }) =>
    handOver(await firm.orderAt('pickup_done', a), b),
  'goods that were given up': async ({ firm, a, b, handOver }) =>
    handOver(await firm.orderAt('pickup_done', a), b, { fresh_goods: true }),
  'a failed parcel to fetch': async ({ a, b, failed, handOver }) => handOver(await failed(b), a),
};

test.each(Object.keys(HOLDINGS))(
  'a driver with %s is not removed until it is taken back',
  async (holding) => {
    const scene = await goodsScene(server);
    const order = await HOLDINGS[holding](scene);
    const path = `/users/${scene.a.id}`;
    await expectRefused(order, 'PUT', path, { user: { status: 'disabled' } });
    await expectRefused(order, 'PUT', path, { user: { user_type: 'controller' } });
    await expectRefused(order, 'DELETE', path);

    expect(await server.admin.post(`${path}/take_back`)).toEqual({
      count: 0,
      orders: [],
      run_ids: [],
      given_up: [],
    });
    const { holders, b } = await scene.stateOf(order);
    expect(holders[0] === 'site' || b.includes('return')).toBe(true);
    expect((await server.admin.put(path, { user: { status: 'disabled' } })).status).toBe('disabled');
  },
);

test('a planned route that was not loaded goes back on the queue whole', async () => {
  const { firm, a } = await goodsScene(server, { place: { warehouse: true } });
  const order = await firm.order();
  const { runs } = await server.admin.post(`/warehouses/${firm.place.id}/manual_flush`, {});
  await server.admin.post(`/runs/${runs[0].id}/assign`, { user_id: a.id });
  await server.admin.post(`/users/${a.id}/take_back`);
  expect(await server.admin.get(`/orders/${order.id}`)).toMatchObject({
    status: 'queued',
    run_id: runs[0].id,
    user_id: null,
  });
});

test.each([false, true])(
  'a site (warehouse: %s) with an order out is removed only by a merge',
  async (warehouse) => {
    const { firm, a, partsOf } = await goodsScene(server, { place: { warehouse } });
    const order = await firm.orderAt('delivery_arrived', a);
    await expectRefused(order, 'DELETE', `/places/${firm.place.id}`);
    if (warehouse)
      await expectRefused(order, 'PUT', `/places/${firm.place.id}`, { place: { warehouse: false } });
    const { id, version, ...fields } = firm.place;
    const other = await server.admin.post('/places', { place: { ...fields, name: 'Other' } });
    await server.admin.post('/warehouses/merge', {
      original_warehouse_id: id,
      target_warehouse_id: other.id,
      delete_original: true,
    });
    await a.report(order, { order_status: 'on_hold' });
    await a.report(order, { event_type: 'returned' });
    expect((await partsOf(order)).parcels).toMatchObject([{ holder_place_id: other.id }]);
  },
);

test('a company is not removed until its cancelled goods are back', async () => {
  const { firm, a } = await goodsScene(server);
  const order = await firm.orderAt('pickup_done', a);
  const path = `/companies/${firm.company.id}`;
  await expectRefused(order, 'DELETE', path);
  await server.admin.put(`/orders/${order.id}/cancel`, {});
  await expectRefused(order, 'DELETE', path);
  expect((await server.admin.get(`${path}/work_in_hand`)).orders[0].parcels).toMatchObject([
    { holder: 'driver', holder_name: `Sam ${a.last_name}` },
  ]);
  await a.post(`${MOBILE}/orders/${order.id}/events`, { event: { event_type: 'returned' } });
  expect((await server.admin.send('DELETE', path)).status).toBe(200);
});
