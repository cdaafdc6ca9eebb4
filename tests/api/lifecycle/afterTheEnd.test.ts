import { describe, expect, test } from 'vitest';
import { north } from '../../support/firm.ts';
import { goodsScene } from '../../support/goods.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const cancel = ({ id }) => server.admin.put(`/orders/${id}/cancel`);
const reset = ({ id }) => server.admin.send('PUT', `/orders/${id}/force_manual`, {});
const force = ({ id }, status) => server.admin.send('POST', `/orders/${id}/force_inject_status`, { status });

describe('parcels that are at a warehouse on their way', () => {
  /** Driver a has brought two parcels in from a sender's door. */
  async function broughtIn() {
    const scene = await goodsScene(server, { place: { warehouse: true } });
    const { firm, a } = scene;
    const pickup = { address_line_1: '3 Rose Lane', location: north(-800) };
    const order = await firm.orderAt('pickup_done', a, { place_id: null, pickup, parcels: 2 });
    await server.admin.post(`/warehouses/${firm.place.id}/send_through`, { order_ids: [order.id] });
    await a.report(order, { event_type: 'returned' });
    async function sendOut(step) {
      await server.admin.put(`/orders/${order.id}/force_manual`);
      await server.admin.put(`/orders/${order.id}`, { order: { user_id: a.id } });
      await a.carry(order, step);
    }
    const tickets = () => scene.openTickets({ order_id: order.id, kind: 'goods_left' });
    return { ...scene, order, sendOut, tickets };
  }

  const ENDINGS = {
    'is cancelled there': ({ order }) => cancel(order),
    'is rejected there': ({ order }) => server.admin.put(`/orders/${order.id}/reject`),
    async 'is cancelled on the road'({ order, a, sendOut, tickets }) {
      await sendOut('delivery_started');
      await cancel(order);
      expect(await tickets()).toEqual([]);
      await a.report(order, { event_type: 'returned' });
    },
    async 'is delivered in part'({ order, a, sendOut, partsOf }) {
      await sendOut('delivery_arrived');
      const [, { id }] = (await partsOf(order)).parcels;
      await a.report(order, { order_status: 'delivery_done', undelivered_parcel_ids: [id] });
      await a.report(order, { event_type: 'returned' });
    },
  };

  test.each(Object.keys(ENDINGS))(
    'get a ticket, and keep it from being deleted, when the order %s',
    async (ending) => {
      const scene = await broughtIn();
      await ENDINGS[ending](scene);
      await server.pass();
      const [ticket, ...others] = await scene.tickets();
      expect([ticket.subject, others]).toEqual([expect.stringContaining(`${scene.order.number}-2`), []]);
      for (const path of [`/places/${scene.firm.place.id}`, `/companies/${scene.firm.company.id}`])
        expect((await server.admin.send('DELETE', path)).body.code).toBe('parcels_left');

      await server.admin.put(`/tickets/${ticket.id}`, { ticket: { status: 'closed' } });
      await force(scene.order, 'archived');
      expect((await server.admin.send('DELETE', `/places/${scene.firm.place.id}`)).status).toBe(200);
    },
  );

  test('get one too when they were split off there', async () => {
    const { order, partsOf, openTickets } = await broughtIn();
    const [, { id, barcode }] = (await partsOf(order)).parcels;
    const copy = await server.admin.post(`/orders/${order.id}/duplicate`, { parcel_ids: [id] });
    await cancel(copy);
    expect(await openTickets({ order_id: copy.id })).toMatchObject([
      { kind: 'goods_left', subject: barcode },
    ]);
    expect((await partsOf(copy)).jobs[0]).toMatchObject({ kind: 'pickup', address_line_1: '3 Rose Lane' });
  });

  test('need none once the order is reset', async () => {
    const { order, tickets } = await broughtIn();
    await cancel(order);
    await reset(order);
    await server.pass();
    expect(await tickets()).toEqual([]);
  });

  test.each(['queued', 'manual'])('are scanned off a van after a reset to %s', async (assign_policy) => {
    const { firm, a, stateOf, partsOf } = await goodsScene(server, { place: { warehouse: true } });
    const order = await firm.orderAt('pickup_done', a);
    await server.admin.put('/orders/any/batch_reset', { orders: [order.id], assign_policy });
    const [{ barcode }] = (await partsOf(order)).parcels;
    await server.admin.post(`/warehouses/${firm.place.id}/scan`, { barcode });
    expect(await stateOf(order)).toMatchObject({ status: 'queued', holders: ['site'], a: [] });
  });

  test.each([
    ['handed over', ({ handOver, b }, order) => handOver(order, b)],
    [
      'reset',
      async ({ b }, order) => {
        await cancel(order);
        await reset(order);
        await server.admin.put(`/orders/${order.id}`, { order: { user_id: b.id } });
      },
    ],
  ])('are not there when a driver whose order was %s took them back offline', async (_, giveToB) => {
    const scene = await goodsScene(server, { place: { warehouse: true } });
    const { firm, a, late, partsOf, stateOf } = scene;
    const pickup = { address_line_1: '3 Rose Lane', location: north(-800) };
    const order = await firm.orderAt('pickup_done', a, { place_id: null, pickup });
    server.tick(600);
    await giveToB(scene, order);
    await server.admin.post(`/warehouses/${firm.place.id}/send_through`, { order_ids: [order.id] });
    await late(a, order, 'returned', 5);
    expect((await partsOf(order)).parcels).toMatchObject([{ holder: 'site', holder_place_id: null }]);
    expect(await stateOf(order)).toMatchObject({ driver: 'b', a: [], b: ['pickup', 'return'] });
  });

  test('need none at the warehouse that they came from', async () => {
    const { firm, a, openTickets } = await goodsScene(server, { place: { warehouse: true } });
    const order = await firm.orderAt('pickup_done', a);
    await cancel(order);
    await a.report(order, { event_type: 'returned' });
    expect(await openTickets({ order_id: order.id })).toEqual([]);
  });
});

describe.each(['order_cancelled', 'delivery_done'])('an order that is %s', (status) => {
  async function ended() {
    const scene = await goodsScene(server);
    const order = await scene.firm.orderAt('order_arrived', scene.a);
    await force(order, status);
    return { ...scene, order };
  }

  test.each([
    ['companies', 'company'],
    ['places', 'place'],
  ])('is not reopened until its archived record in %s is restored', async (resource, name) => {
    const { firm, order } = await ended();
    const other = (await ended()).order;
    await server.admin.delete(`/${resource}/${firm[name].id}`);
    for (const { body } of [await reset(order), await force(order, 'pickup_done')])
      expect(body).toMatchObject({
        code: 'restore_owner_first',
        message: expect.stringContaining(firm[name].name),
      });
    const batch = { orders: [order.id, other.id], assign_policy: 'auto' };
    const { results } = await server.admin.put('/orders/any/batch_reset', batch);
    expect(results.map(({ ok }) => ok)).toEqual([false, true]);

    await server.admin.put(`/${resource}/${firm[name].id}/restore`);
    expect((await reset(order)).body.status).toBe('open');
  });

  test.each([
    ['DELETE', undefined],
    ['PUT', { user: { status: 'disabled' } }],
    ['PUT', { user: { user_type: 'controller' } }],
  ])('is not forced back on a driver who was removed by %s %j', async (method, body) => {
    const { a, order } = await ended();
    expect((await server.admin.send(method, `/users/${a.id}`, body)).status).toBe(200);
    expect((await force(order, 'pickup_done')).body.code).toBe('needs_driver');
    expect((await reset(order)).body.status).toBe('open');
  });
});

test.each([
  ['before', [reset, (order, a) => a.report(order, { event_type: 'returned' })]],
  ['after', [(order, a) => a.report(order, { event_type: 'returned' }), reset]],
])(
  'an order delivered in part, and reset %s the rest is back, goes out for the rest alone',
  async (_, steps) => {
    const { firm, a, b, partsOf, stateOf } = await goodsScene(server);
    const order = await firm.orderAt('delivery_arrived', a, { parcels: 3 });
    const [, , { id, barcode }] = (await partsOf(order)).parcels;
    await a.report(order, { order_status: 'delivery_done', undelivered_parcel_ids: [id] });
    for (const step of steps) await step(order, a);
    expect((await stateOf(order)).holders).toEqual(['customer', 'customer', 'site']);
    const split = await server.admin.send('POST', `/orders/${order.id}/duplicate`, { parcel_ids: [id] });
    expect(split.status).toBe(422);

    await firm.settings({ proof_delivery_barcode: 'mandatory' });
    await server.admin.put(`/orders/${order.id}`, { order: { user_id: b.id } });
    await b.carry(order, 'delivery_arrived');
    expect((await stateOf(order)).holders).toEqual(['customer', 'customer', 'b']);
    await b.prove(order, 'delivery', { kind: 'barcode', barcodes: barcode });
    await b.report(order, { order_status: 'delivery_done' });
    expect(await stateOf(order)).toMatchObject({
      live: false,
      holders: ['customer', 'customer', 'customer'],
    });
  },
);
