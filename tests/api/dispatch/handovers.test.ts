import { describe, expect, test } from 'vitest';
import { addMinutes } from '../../../domain/time/instants.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { goodsScene } from '../../support/goods.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const AT_A_WAREHOUSE = { place: { warehouse: true } };
const force = (order, order_status) =>
  server.admin.post(`${MOBILE}/orders/${order.id}/events`, { event: { order_status } });
const preOrderIds = async ({ place }) =>
  (await server.admin.get(`/warehouses/${place.id}/pre_orders`)).orders.map(({ id }) => id);

async function planned(firm, driver, count, more) {
  const orders = [];
  for (let n = 1; n <= count; n++) orders.push(await firm.order({ location: north(300 * n), ...more }));
  const run = await server.admin.post('/runs', { run: { place_id: firm.place.id } });
  for (const { id } of orders) await server.admin.post('/stops', { run_id: run.id, order: id });
  if (driver) await server.admin.post(`/runs/${run.id}/assign`, { user_id: driver.id });
  return { run, orders };
}

describe('a route that is handed over', () => {
  test('leaves no parcel behind: failed, kept back, cancelled, reset, held or on its way', async () => {
    const { firm, a, b, stateOf, failed, partsOf } = await goodsScene(server);
    await firm.settings({ max_orders_per_driver: 10 });
    const refused = await failed(a);
    const partial = await firm.orderAt('delivery_arrived', a, { parcels: 2 });
    await a.report(partial, {
      order_status: 'delivery_done',
      undelivered_parcel_ids: [(await partsOf(partial)).parcels[1].id],
    });
    const goingBack = [refused, partial];
    for (const status of ['order_cancelled', 'open', 'on_hold']) {
      goingBack.push(await firm.orderAt('pickup_done', a));
      await force(goingBack.at(-1), status);
    }
    const onward = await firm.orderAt('pickup_done', a);
    const uncollected = await firm.orderAt('order_arrived', a);
    await force(uncollected, 'on_hold');
    const { run_id } = onward;
    expect((await server.admin.get(`/runs/${run_id}/work_in_hand`)).count).toBe(7);

    await server.admin.post(`/runs/${run_id}/hand_over`, { user_ids: [b.id] });
    expect(await a.orders()).toEqual([]);
    expect((await a.get(`${MOBILE}/day`)).hand_overs).toHaveLength(6);
    expect(await stateOf(uncollected)).toMatchObject({
      status: 'on_hold',
      driver: null,
      holders: ['site'],
      b: [],
    });
    for (const order of goingBack) {
      const { status } = await stateOf(order);
      expect((await stateOf(order)).b).toEqual(['pickup', 'return']);
      for (const order_status of ['pickup_started', 'pickup_done']) await b.report(order, { order_status });
      expect(await stateOf(order)).toMatchObject({
        status,
        b: ['return'],
        holders: expect.arrayContaining(['b']),
      });
      await b.report(order, { event_type: 'returned' });
      expect((await stateOf(order)).holders).toEqual(order === partial ? ['customer', 'site'] : ['site']);
    }
    await b.carry(onward);
    expect([await b.orders(), (await server.admin.get(`/users/${a.id}/work_in_hand`)).count]).toEqual([
      [],
      0,
    ]);
  });

  test('is timed from now, loaded or not', async () => {
    const { firm, a, b } = await goodsScene(server, AT_A_WAREHOUSE);
    const { run, orders } = await planned(firm, a, 3, { job_at: addMinutes(server.now(), 360) });
    for (const order of orders.slice(1)) await a.carry(order, 'pickup_done');
    await server.admin.post(`/runs/${run.id}/hand_over`, { user_ids: [b.id] });
    const etas = (await b.orders()).map(({ eta_at }) => eta_at < addMinutes(server.now(), 60));
    expect(etas).toEqual([true, true, true]);
  });

  test.each(['order_cancelled', 'open'])(
    'still has its failed parcel fetched when the order becomes %s',
    async (status) => {
      const { a, b, failed, handOver, stateOf } = await goodsScene(server);
      const order = await failed(a);
      await handOver(order, b);
      await force(order, status);
      expect(await stateOf(order)).toMatchObject({ holders: ['a'], a: [], b: ['pickup', 'return'] });
      await a.report(order, { event_type: 'returned' });
      expect(await stateOf(order)).toMatchObject({ holders: ['site'], a: [], b: [] });
      expect((await b.get(`${MOBILE}/day`)).stop_notices).toHaveLength(1);
    },
  );
});

describe('nobody fetches goods from themselves', () => {
  const ON_BOARD = { status: 'pickup_done', driver: 'a', holders: ['a'], a: ['delivery'], b: [] };

  test.each([
    ['handed over', (order, driver, { handOver }) => handOver(order, driver)],
    [
      'reassigned',
      (order, { id }) => server.admin.put(`/orders/${order.id}`, { order: { user_id: id }, force: true }),
    ],
  ])('when a handover is %s back before it was collected', async (_how, giveBack) => {
    const scene = await goodsScene(server);
    const { firm, a, b, handOver, stateOf } = scene;
    const order = await firm.orderAt('delivery_started', a);
    await handOver(order, b);
    await giveBack(order, a, scene);
    expect(await stateOf(order)).toMatchObject(ON_BOARD);
    expect((await a.carry(order)).status).toBe('delivery_done');
  });

  test.each(['offer', 'marketplace'])(
    'when a collected order is reset, and its carrier takes it from the %s',
    async (way) => {
      const { firm, a, b, stateOf } = await goodsScene(server);
      await b.post(`${MOBILE}/clock_out`);
      const order = await firm.orderAt('pickup_done', a);
      await force(order, 'open');
      await server.admin.put(
        `/orders/${order.id}/${way === 'offer' ? 'force_auto' : 'enable_marketplace'}`,
        {},
      );
      await server.pass();
      const [offer] = await a.invitations();
      await a.post(
        way === 'offer'
          ? `${MOBILE}/invitations/${offer.id}/accept`
          : `${MOBILE}/marketplace/${order.id}/claim`,
      );
      expect(await stateOf(order)).toMatchObject(ON_BOARD);
    },
  );

  test('but they fetch what the other driver has collected', async () => {
    const { firm, a, b, handOver, stateOf } = await goodsScene(server);
    const order = await firm.orderAt('pickup_done', a);
    await handOver(order, b);
    await b.carry(order, 'pickup_done');
    await handOver(order, a);
    expect(await stateOf(order)).toMatchObject({ holders: ['b'], a: ['pickup', 'delivery'], b: [] });
    await a.carry(order);
    expect(await stateOf(order)).toMatchObject({ holders: ['customer'], a: [], b: [] });
  });

  test.each(['their route', 'a route that they get later'])(
    'when a collected order is removed, and added to %s',
    async (where) => {
      const { firm, a, stateOf } = await goodsScene(server, AT_A_WAREHOUSE);
      const { run, orders } = await planned(firm, a, 2);
      await a.carry(orders[0], 'pickup_done');
      await server.admin.delete(`/runs/${run.id}/orders/${orders[0].id}`);
      const target = where === 'their route' ? run : (await planned(firm, null, 0)).run;
      await server.admin.post('/stops', { run_id: target.id, order: orders[0].id });
      await server.admin.post(`/runs/${target.id}/assign`, { user_id: a.id });
      expect(await stateOf(orders[0])).toMatchObject(ON_BOARD);
      expect((await server.admin.get(`/orders/${orders[0].id}`)).run_id).toBe(target.id);
    },
  );
});

describe('parcels that were given up for fresh ones', () => {
  async function replaced() {
    const scene = await goodsScene(server);
    const order = await scene.firm.orderAt('pickup_done', scene.a, { parcels: [{ barcode: 'OLD-1' }] });
    await scene.handOver(order, scene.b, { fresh_goods: true });
    await scene.b.carry(order, 'pickup_done');
    const holders = async () =>
      (await scene.openTickets({ order_id: order.id, kind: 'goods_given_up' })).map(
        ({ driver_id }) => driver_id,
      );
    return { ...scene, order, holders };
  }

  test('are on a ticket and in the app until they are handed back', async () => {
    const { a, order, holders, stateOf, late } = await replaced();
    expect((await a.get(`${MOBILE}/day`)).given_up).toMatchObject([{ barcodes: 'OLD-1' }]);
    expect((await server.admin.send('DELETE', `/users/${a.id}`)).body.message).toContain(order.number);
    await late(a, order, 'on_hold');
    expect(await holders()).toEqual([a.id]);
    await a.report(order, { event_type: 'returned' });
    expect([await holders(), await stateOf(order)]).toMatchObject([
      [],
      { status: 'pickup_done', holders: ['b'] },
    ]);
  });

  test('make the fresh ones spare if they were delivered after all', async () => {
    const { a, b, order, holders, stateOf, late } = await replaced();
    await late(a, order, 'delivery_done');
    expect([await holders(), await stateOf(order)]).toMatchObject([
      [b.id],
      { status: 'delivery_done', driver: 'a', b: [] },
    ]);
  });
});

test.each([false, true])(
  'a cancelled route’s parcels can be planned again (with a driver: %s)',
  async (hasDriver) => {
    const { firm, a, stateOf } = await goodsScene(server, AT_A_WAREHOUSE);
    const { run, orders } = await planned(firm, hasDriver && a, 2);
    if (hasDriver) await a.carry(orders[0], 'pickup_done');
    await server.admin.put(`/runs/${run.id}/cancel`, {});
    if (hasDriver) {
      expect(await stateOf(orders[0])).toMatchObject({ holders: ['a'], a: ['return'] });
      await a.report(orders[0], { event_type: 'returned' });
    }
    expect(await preOrderIds(firm)).toEqual(orders.map(({ id }) => id));
    const { runs } = await server.admin.post(`/warehouses/${firm.place.id}/manual_flush`, {});
    expect(runs.flatMap(({ order_ids }) => order_ids)).toHaveLength(2);
  },
);

test('a silent driver has one ticket with all their orders, open until the goods have left them, and is ranked last', async () => {
  const { firm, a, b, failed, openTickets } = await goodsScene(server);
  await firm.settings({ max_orders_per_driver: 10 });
  const orders = [
    await failed(a),
    await firm.orderAt('pickup_done', a),
    await firm.orderAt('pickup_done', a),
  ];
  await server.pass(15 * 60);
  await b.moveTo(north(9000));
  const silences = () => openTickets({ driver_id: a.id, kind: 'driver_silent' });
  const [ticket, ...others] = await silences();
  const story = await server.admin.get(`/tickets/${ticket.id}/story`);
  expect([others, story.orders.map(({ id }) => id)]).toEqual([[], orders.map(({ id }) => id)]);
  expect(story.driver).toMatchObject({
    mobile: a.mobile,
    location: north(0),
    recorded_at: expect.any(String),
  });
  const waiting = await firm.order({ assign_policy: 'manual' });
  const ranked = (await server.admin.get(`/orders/${waiting.id}/drivers`)).map(({ id }) => id);
  expect(ranked.indexOf(a.id)).toBeGreaterThan(ranked.indexOf(b.id));
  await server.admin.put(`/orders/${waiting.id}/force_auto`, {});
  await server.pass();
  expect([await a.invitations(), await b.invitations()]).toMatchObject([[], [{ order_id: waiting.id }]]);

  await server.admin.post(`/users/${a.id}/hand_over`, { user_ids: [b.id] });
  await server.pass(10);
  const closing = await server.admin.send('PUT', `/tickets/${ticket.id}`, { ticket: { status: 'closed' } });
  expect([closing.body.code, await silences()]).toMatchObject(['silent_with_goods', [{ id: ticket.id }]]);
  await b.report(orders[0], { order_status: 'pickup_done' });
  for (const order of orders.slice(1)) await b.carry(order, 'pickup_done');
  await server.pass(10);
  expect(await silences()).toEqual([]);
});

test.each([
  ['leave_open', 'open'],
  ['cancel', 'order_cancelled'],
])(
  'a planned route that is cancelled with %s takes its failed order along',
  async (cancel_action, status) => {
    const { firm, a, stateOf } = await goodsScene(server);
    const run = await server.admin.post('/runs', { run: { place_id: firm.place.id } });
    const orders = [
      await firm.order({ assign_policy: 'queued' }),
      await firm.order({ assign_policy: 'queued' }),
    ];
    for (const { id } of orders) await server.admin.post('/stops', { run_id: run.id, order: id });
    await server.admin.post(`/runs/${run.id}/assign`, { user_id: a.id, force: true });
    await a.carry(orders[0], 'delivery_arrived');
    await a.report(orders[0], { order_status: 'on_hold' });
    await server.admin.put(`/runs/${run.id}/cancel`, { cancel_action });
    expect(await stateOf(orders[0])).toMatchObject({ status, holders: ['a'], a: ['return'] });
  },
);
