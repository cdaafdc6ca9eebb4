import { beforeAll, describe, expect, test } from 'vitest';
import { ADMIN_EMAIL, MOBILE, signInDriver } from '../../support/firm.ts';
import { goodsScene } from '../../support/goods.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const put = (order, path, body = {}) => server.admin.put(`/orders/${order.id}/${path}`, body);
const force = (order, order_status) =>
  server.admin.post(`${MOBILE}/orders/${order.id}/events`, { event: { order_status } });

const OFFICE = {
  cancelled: (order) => put(order, 'cancel'),
  archived: (order) => put(order, 'cancel').then(() => force(order, 'archived')),
  reset: (order) => force(order, 'open'),
  held: (order) => force(order, 'on_hold'),
  completed: (order) => force(order, 'delivery_done'),
  'gave to b': (order, { b, handOver }) =>
    order.status === 'pickup_done'
      ? handOver(order, b, { force: true })
      : server.admin.put(`/orders/${order.id}`, { order: { user_id: b.id }, force: true }),
};

const TO_THE_DOOR = ['pickup_done', 'delivery_started', 'delivery_arrived'];
/** The steps, and where they leave the two parcels. A delivery keeps the second back if it is not the customer's. */
const STORIES = {
  collected: [['pickup_done'], ['a', 'a']],
  delivered: [
    [...TO_THE_DOOR, 'delivery_done'],
    ['customer', 'customer'],
  ],
  'partly delivered': [
    [...TO_THE_DOOR, 'delivery_done'],
    ['customer', 'a'],
  ],
  'partly delivered and returned': [
    [...TO_THE_DOOR, 'delivery_done', 'returned'],
    ['customer', 'site'],
  ],
  failed: [
    [...TO_THE_DOOR, 'on_hold'],
    ['a', 'a'],
  ],
  'failed and returned': [
    [...TO_THE_DOOR, 'on_hold', 'returned'],
    ['site', 'site'],
  ],
};
const ARRIVALS = {
  'in turn, twice': (steps) => [...steps, ...steps],
  backwards: (steps) => steps.toReversed(),
  'with the way there missing': (steps) =>
    steps.filter(({ step }) => steps.length === 1 || !TO_THE_DOOR.includes(step)),
};

describe.each(Object.keys(OFFICE))('after the office %s an order', (did) => {
  let scene;
  beforeAll(async () => {
    scene = await goodsScene(server);
    await scene.firm.settings({ max_orders_per_driver: 100, drop_fixed_cost: 300, handover_pay: 0 });
  });

  test.each(Object.keys(STORIES))(
    'that its driver %s offline, each parcel is where they put it',
    async (story) => {
      const { firm, a, late, stateOf, partsOf } = scene;
      const [names, holders] = STORIES[story];
      const cases = [];
      for (const from of ['pickup_arrived', 'pickup_done'])
        for (const arrival of Object.keys(ARRIVALS))
          if (from === 'pickup_arrived' || names.length > 1)
            cases.push({ from, arrival, order: await firm.orderAt(from, a, { parcels: 2 }) });
      await server.pass(60);
      for (const { order } of cases) await OFFICE[did](order, scene);
      await server.pass(600);

      for (const { from, arrival, order } of cases) {
        const kept = holders[1] === 'customer' ? [] : [(await partsOf(order)).parcels[1].id];
        const steps = names
          .map((step, index) => ({ step, ago: 8 - index }))
          .slice(from === 'pickup_done' ? 1 : 0);
        for (const { step, ago } of ARRIVALS[arrival](steps))
          await late(a, order, step, ago, step === 'delivery_done' ? { undelivered_parcel_ids: kept } : {});

        const state = await stateOf(order);
        const label = `from ${from}, ${arrival}`;
        expect(state.holders, label).toEqual(holders);
        if (names.includes('delivery_done'))
          expect(state, label).toMatchObject({
            status: 'delivery_done',
            driver: 'a',
            b: [],
            live: holders.includes('a'),
          });
        // Whatever is aboard has a stop to leave at, and nobody has a stop for goods that are not there.
        if (holders.includes('a')) expect([...state.a, ...state.b], label).not.toEqual([]);
        else expect(state.a, label).toEqual([]);
        const { jobs, money_lines } = await partsOf(order);
        const pay = money_lines.filter(({ kind, user_id }) => kind === 'pay' && user_id === a.id);
        if (names.length > 1)
          expect(
            pay.reduce((sum, { amount }) => sum + amount, 0),
            label,
          ).toBe(300);
        const fetches = jobs.filter(
          ({ kind, main, status }) => kind === 'pickup' && !main && status === 'pending',
        );
        if (!holders.includes('a')) expect(fetches, label).toEqual([]);
      }
    },
  );
});

test('a delivery of an order that went to another driver stops them, and its ticket shows both sides', async () => {
  const scene = await goodsScene(server);
  const { firm, a, b, late, handOver, openTickets } = scene;
  await firm.settings({ drop_fixed_cost: 300 });
  const order = await firm.orderAt('pickup_done', a);
  await server.pass(60);
  await handOver(order, b);
  await b.carry(order, 'pickup_started');
  await server.pass(60);
  await late(a, order, 'delivery_done', 1.5);
  expect((await server.admin.get(`/orders/${order.id}`)).price_for_driver).toBe(300);

  expect((await b.get(`${MOBILE}/day`)).stop_notices).toMatchObject([{ number: order.number }]);
  expect((await a.get(`${MOBILE}/day`)).stop_notices).toEqual([]);
  const [ticket, ...others] = await openTickets({ order_id: order.id });
  expect([ticket, others]).toMatchObject([{ kind: 'report_kept', driver_id: a.id }, []]);
  const story = await server.admin.get(`/tickets/${ticket.id}/story`);
  expect(story.office.at(-1)).toMatchObject({ order_status: 'assigned', details: { driver_id: b.id } });
  expect(story.street.filter(({ actor_id }) => actor_id === a.id).at(-1).details.reported).toBe(
    'delivery_done',
  );
  expect(story.orders).toMatchObject([{ status: 'delivery_done', parcels: [{ holder: 'customer' }] }]);
});

test('a parcel that was loaded after it was taken off the route is with the driver, and no pre-order', async () => {
  const { firm, a, late, stateOf } = await goodsScene(server, { place: { warehouse: true } });
  const orders = [await firm.order(), await firm.order()];
  const { runs } = await server.admin.post(`/warehouses/${firm.place.id}/manual_flush`, { num_of_runs: 1 });
  await server.admin.post(`/runs/${runs[0].id}/assign`, { user_id: a.id });
  await server.admin.delete(`/runs/${runs[0].id}/orders/${orders[0].id}`);
  await late(a, orders[0], 'pickup_done');
  expect(await stateOf(orders[0])).toMatchObject({ status: 'pickup_done', holders: ['a'], a: ['delivery'] });
  expect((await server.admin.get(`/warehouses/${firm.place.id}/pre_orders`)).orders).toEqual([]);
});

test('what another driver did later stands, and so does their delivery', async () => {
  const scene = await goodsScene(server);
  const { firm, a, b, late, stateOf } = scene;
  const order = await firm.orderAt('pickup_arrived', a);
  await OFFICE['gave to b'](order, scene);
  await server.pass(120);
  await b.carry(order, 'pickup_done');
  await late(a, order, 'pickup_done', 1);
  expect(await stateOf(order)).toMatchObject({ driver: 'b', holders: ['b'] });
  await b.carry(order);
  await late(a, order, 'delivery_done');
  expect(await stateOf(order)).toMatchObject({ status: 'delivery_done', driver: 'b', holders: ['customer'] });
});

test('a return sends the driver who was to fetch the goods to the pickup', async () => {
  const { firm, a, b, late, stateOf, handOver } = await goodsScene(server);
  const order = await firm.orderAt('pickup_done', a);
  await handOver(order, b);
  await late(a, order, 'returned');
  expect(await stateOf(order)).toMatchObject({
    status: 'assigned',
    holders: ['site'],
    a: [],
    b: ['pickup', 'delivery'],
  });
  expect((await b.orders())[0].jobs.find(({ status }) => status === 'pending')).toMatchObject({
    main: true,
    kind: 'pickup',
  });
});

test('goods that were handed in at a warehouse are there, though the office had reset their order', async () => {
  const { firm, a, late, partsOf } = await goodsScene(server);
  const { id, version, ...site } = firm.place;
  const depot = await server.admin.post('/places', { place: { ...site, name: 'Depot', warehouse: true } });
  const order = await firm.orderAt('pickup_done', a);
  await server.admin.post(`/warehouses/${depot.id}/send_through`, { order_ids: [order.id] });
  const [{ job_id }] = await a.get(`${MOBILE}/stops`);
  await force(order, 'open');
  await late(a, order, 'returned', 0, { job_id });
  expect((await partsOf(order)).parcels).toMatchObject([{ holder_place_id: depot.id }]);
  expect(await a.orders()).toEqual([]);
});

test('a plain event counts as late by its time, but only on an order that was changed behind the driver', async () => {
  const { firm, a, stateOf } = await goodsScene(server);
  const order = await firm.orderAt('pickup_done', a);
  const delivery = { order_status: 'delivery_done', occurred_at: server.now() };
  expect((await a.report(order, delivery)).status).toBe(409);
  await server.pass(60);
  await put(order, 'cancel');
  expect((await a.report(order, { order_status: 'delivery_done' })).status).toBe(409);
  expect((await a.report(order, delivery)).status).toBe(200);
  expect(await stateOf(order)).toMatchObject({ status: 'delivery_done', holders: ['customer'], a: [] });
});

test('a hold outlasts the steps that were taken without knowing of it', async () => {
  const { firm, a, late, stateOf } = await goodsScene(server);
  const order = await firm.orderAt('pickup_done', a);
  await force(order, 'on_hold');
  await late(a, order, 'delivery_started');
  expect(await stateOf(order)).toMatchObject({ status: 'on_hold', holders: ['a'] });
});

test('a delivery that lacks a mandatory proof is delivered, and a person is asked to look', async () => {
  const { firm, a, late, openTickets } = await goodsScene(server);
  await firm.settings({ proof_delivery_pin: 'mandatory' });
  const order = await firm.orderAt('delivery_arrived', a);
  expect((await late(a, order, 'delivery_done', 0, { order_resolution_id: 999_999 })).status).toBe(
    'delivery_done',
  );
  const [ticket] = await openTickets({ order_id: order.id });
  const { street } = await server.admin.get(`/tickets/${ticket.id}/story`);
  expect(street.at(-1).details.refusal).toBe('proof_required');
});

test('a failure that is heard of after the next driver’s is not paid a second time', async () => {
  const { firm, a, b, late, handOver, partsOf } = await goodsScene(server);
  await firm.settings({ drop_fixed_cost: 300, handover_pay: 0 });
  const order = await firm.orderAt('delivery_arrived', a);
  await server.pass(120);
  await handOver(order, b);
  await b.carry(order, 'delivery_arrived');
  await b.report(order, { order_status: 'on_hold' });
  await late(a, order, 'on_hold', 1);
  const pay = (await partsOf(order)).money_lines.filter(
    ({ kind, user_id }) => kind === 'pay' && user_id === a.id,
  );
  expect(pay.reduce((sum, { amount }) => sum + amount, 0)).toBe(300);
});

test('a delivery that is heard of the next day is paid on its own', async () => {
  const { firm, a, b, late } = await goodsScene(server);
  await firm.settings({ drop_fixed_cost: 300 });
  const order = await firm.orderAt('pickup_done', a);
  await server.pass(24 * 3600);
  const admin = await server.signIn(ADMIN_EMAIL);
  await admin.put(`/orders/${order.id}/hand_over`, { user_id: b.id, force: true });
  await late(await signInDriver(() => server.url, a), order, 'delivery_done', 24 * 60);
  const { money_lines, timeline } = await admin.get(`/orders/${order.id}/parts`);
  const pay = money_lines.filter(({ kind, user_id }) => kind === 'pay' && user_id === a.id);
  expect(pay.filter(({ day }) => day === order.day)).toMatchObject([{ amount: 300 }]);
  expect(timeline.at(-1).occurred_at).toBe(server.now());
});

test.each([
  ['to deliver', ({ b }, order) => b.carry(order, 'pickup_done')],
  [
    'to take back',
    async ({ b }, order) => {
      await b.carry(order, 'delivery_arrived');
      await b.report(order, { order_status: 'on_hold' });
    },
  ],
])('steps of an earlier turn do not fetch the parcels that a driver is given anew %s', async (_, work) => {
  const scene = await goodsScene(server);
  const { firm, a, b, late, handOver, stateOf } = scene;
  const order = await firm.orderAt('pickup_arrived', a);
  server.tick(600);
  await server.admin.put(`/orders/${order.id}`, { order: { user_id: b.id }, force: true });
  await work(scene, order);
  server.tick(60);
  await handOver(order, a, { force: true });
  const before = await stateOf(order);
  for (const [place, step] of [...TO_THE_DOOR, 'on_hold', 'returned'].entries())
    await late(a, order, step, 10 - place);
  expect(await stateOf(order)).toEqual({ ...before, holders: ['b'] });
});

test('a delivery made offline keeps its time, though the driver is seen at the door afterwards', async () => {
  const { firm, a, late } = await goodsScene(server);
  const order = await firm.orderAt('delivery_started', a);
  const deliveredAt = server.now();
  server.tick(3600);
  await a.post(`${MOBILE}/positions`, { positions: [{ ...order.location, recorded_at: server.now() }] });
  expect((await server.admin.get(`/orders/${order.id}`)).status).toBe('delivery_arrived');
  for (const step of ['delivery_arrived', 'delivery_done']) await late(a, order, step, 60);
  expect((await server.admin.get(`/orders/${order.id}`)).ended_at).toBe(deliveredAt);
});
