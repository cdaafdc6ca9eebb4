import { describe, expect, test } from 'vitest';
import { addMinutes } from '../../../domain/time/instants.ts';
import { CENTRE, MOBILE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const DIRECT = { driver_assignment_strategy: 'direct' };

const read = (order) => server.admin.get(`/orders/${order.id}`);
const holders = async (...orders) => (await Promise.all(orders.map(read))).map(({ user_id }) => user_id);
const offerCounts = (drivers) =>
  Promise.all(drivers.map(async (driver) => (await driver.invitations()).length));
const stopsOf = async (driver) =>
  (await driver.get(`${MOBILE}/stops`)).map(({ kind, order_id }) => `${kind} ${order_id}`);
const from = (location) => ({ pickup: { address_line_1: '2 Mill Lane', location } });

async function firmWith(settings) {
  const firm = await server.firm();
  await firm.settings(settings);
  return firm;
}

describe.each(['v2_ranking', 'v1_ranking', 'radius_broadcast', 'way_point_broadcast'])(
  '%s',
  (driver_selection_strategy) => {
    async function threeDrivers(settings) {
      const firm = await firmWith({ driver_selection_strategy, max_invites: 1, ...settings });
      const base = await server.admin.post('/way_points', {
        way_point: { name: 'Base', city_id: firm.city.id, location: CENTRE },
      });
      await server.admin.put(`/places/${firm.place.id}`, { place: { way_point_id: base.id } });
      const drivers = [
        await firm.driver({ at: north(100) }),
        await firm.driver({ at: north(2500), way_point_id: base.id }),
        await firm.driver({ at: north(4000), way_point_id: base.id }),
      ];
      const order = await firm.order();
      await server.pass();
      return { drivers, order };
    }

    test('invites whom it should', async () => {
      const expected = { radius_broadcast: [1, 1, 0], way_point_broadcast: [0, 1, 1] }[
        driver_selection_strategy
      ] ?? [1, 0, 0];
      expect(await offerCounts((await threeDrivers({})).drivers)).toEqual(expected);
    });

    test('assigns directly, and the log says why', async () => {
      const { drivers, order } = await threeDrivers(DIRECT);
      const [index, metres_away] = driver_selection_strategy === 'way_point_broadcast' ? [1, 3750] : [0, 150];
      expect(await holders(order)).toEqual([drivers[index].id]);
      const events = await server.admin.get(`/orders/${order.id}/events`);
      expect(events.at(-1).details.why).toMatchObject({ strategy: driver_selection_strategy, metres_away });
    });
  },
);

describe('v2_ranking', () => {
  test('weighs orders together, where nearest-first would strand the second', async () => {
    const firm = await firmWith(DIRECT);
    const [between, beyond] = [
      await firm.driver({ at: north(900) }),
      await firm.driver({ at: north(-1100) }),
    ];
    const orders = [
      await firm.order({ location: north(-3000) }),
      await firm.order({ ...from(north(2000)), location: north(5000) }),
    ];
    await server.pass();
    expect(await holders(...orders)).toEqual([beyond.id, between.id]);
  });

  test('prefers a driver about to finish next door to an idle one across town', async () => {
    const firm = await firmWith(DIRECT);
    const finishing = await firm.driver({ at: north(100) });
    await firm.driver({ at: north(6000) });
    await firm.orderAt('delivery_arrived', finishing, { location: north(100) });
    const order = await firm.order();
    await server.pass();
    expect(await holders(order)).toEqual([finishing.id]);
  });

  test('sends a driver to arrive as the goods are ready', async () => {
    const firm = await firmWith(DIRECT);
    const driver = await firm.driver({ at: north(1000) });
    const ready_at = addMinutes(server.now(), 15);
    const order = await firm.order({ ready_at });
    await server.pass();
    expect(await holders(order)).toEqual([null]);
    await server.pass(10 * 60);
    expect(await read(order)).toMatchObject({ user_id: driver.id, pickup_eta_at: ready_at });
  });

  test('bundles orders that go the same way, nearer drop first, unless the policy is single', async () => {
    for (const policy of ['multi', 'single']) {
      const firm = await firmWith(DIRECT);
      await server.admin.put(`/places/${firm.place.id}`, { place: { dispatcher_policy: policy } });
      const near = await firm.driver();
      await firm.driver({ at: north(-3000) });
      const [far, close] = [
        await firm.order({ location: north(2000) }),
        await firm.order({ location: north(1500) }),
      ];
      await server.pass();
      expect(new Set(await holders(far, close)).size).toBe(policy === 'multi' ? 1 : 2);
      if (policy === 'multi')
        expect((await stopsOf(near)).slice(2)).toEqual([`delivery ${close.id}`, `delivery ${far.id}`]);
    }
  });

  test('gives the only driver to the service with the higher priority', async () => {
    const firm = await firmWith({ ...DIRECT, max_orders_per_driver: 1 });
    const express = await server.admin.post('/services', {
      service: { name: 'Express', deadline_minutes: 60, priority: 80 },
    });
    const driver = await firm.driver();
    const orders = [await firm.order(), await firm.order({ service_id: express.id, location: north(1500) })];
    await server.pass();
    expect(await holders(...orders)).toEqual([null, driver.id]);
  });

  test('ranks an old position with a margin, and keeps its driver eligible', async () => {
    const firm = await firmWith({ ...DIRECT, max_orders_per_driver: 1 });
    const [silent, heard] = [await firm.driver({ at: north(100) }), await firm.driver({ at: north(600) })];
    await server.pass(30 * 60);
    await heard.moveTo(north(600));
    for (const driver of [heard, silent]) {
      const order = await firm.order({ location: north(8000) });
      await server.pass();
      expect(await holders(order)).toEqual([driver.id]);
    }
  });
});

test('an order lists each driver with an ETA, or why they were passed over', async () => {
  const firm = await firmWith({ driver_selection_strategy: 'radius_broadcast' });
  const drivers = [
    await firm.driver(),
    await firm.driver({ at: north(5000) }),
    await firm.driver({ clockedIn: false }),
  ];
  const order = await firm.order({ assign_policy: 'manual' });
  const options = await server.admin.get(`/orders/${order.id}/drivers`);
  expect(drivers.map((driver) => options.find(({ id }) => id === driver.id))).toMatchObject([
    { pickup_eta_at: server.now(), obstacles: [], passed_over: null },
    { obstacles: [], passed_over: 'outside_radius' },
    { obstacles: ['clocked_out'] },
  ]);
  await server.admin.put(`/orders/${order.id}`, { order: { user_id: drivers[0].id } });
  expect((await read(order)).eta_at).toBe(options[0].eta_at);
});

describe('the marketplace', () => {
  const claim = (driver, order) => driver.send('POST', `${MOBILE}/marketplace/${order.id}/claim`);

  test('shows an order to eligible drivers without its contact, and the first claim wins', async () => {
    const firm = await server.firm();
    const drivers = [await firm.driver(), await firm.driver(), await firm.driver()];
    const small = await firm.driver({ capacity: 1 });
    const order = await firm.order({ weight: 500 });
    expect((await claim(drivers[0], order)).status).toBe(404);
    await server.admin.put(`/orders/${order.id}/enable_marketplace`);
    await server.pass();
    expect(await offerCounts(drivers)).toEqual([0, 0, 0]);
    const listed = await drivers[0].get(`${MOBILE}/marketplace`);
    expect(listed).toMatchObject([{ id: order.id }]);
    expect(JSON.stringify(listed)).not.toMatch(/cara/i);
    expect([await small.get(`${MOBILE}/marketplace`), (await claim(small, order)).status]).toEqual([[], 409]);

    const replies = await Promise.all(drivers.map((driver) => claim(driver, order)));
    const won = await read(order);
    expect(won).toMatchObject({ status: 'order_arrived', marketplace: false });
    expect(replies.map(({ status }) => status)).toEqual(
      drivers.map(({ id }) => (id === won.user_id ? 200 : 409)),
    );
    expect(replies.find(({ status }) => status === 409).body.message).toContain(won.driver_name);
  });

  test('gives an order back to dispatch when it is taken off', async () => {
    const order = await (await server.firm()).order();
    await server.admin.put(`/orders/${order.id}/enable_marketplace`);
    expect(await server.admin.put(`/orders/${order.id}/disable_marketplace`)).toMatchObject({
      status: 'dispatching',
      marketplace: false,
    });
  });
});

describe('remote commands', () => {
  test('clocking out withdraws offers, and is safe to repeat', async () => {
    const firm = await server.firm();
    const driver = await firm.driver();
    await firm.order();
    await server.pass();
    for (const _ of [1, 2]) await server.admin.get(`/users/${driver.id}/remote_clock_out`);
    await server.pass(60);
    expect(await offerCounts([driver])).toEqual([0]);
  });

  test('a wiped phone is told so, and cannot renew its session', async () => {
    const { id, email } = await (await server.firm()).driver();
    const session = await server.anonymous.post(`${MOBILE}/sessions`, {
      session: { email, password: 'correct horse battery' },
    });
    await server.admin.get(`/users/${id}/remote_wipe`);
    expect(await server.as(session.app_token).send('GET', `${MOBILE}/orders`)).toMatchObject({
      status: 401,
      body: { code: 'wiped' },
    });
    expect((await server.anonymous.send('POST', '/user_sessions/any/refresh', session)).status).toBe(401);
  });

  test('a recalculation sequences the stops from where the driver is now', async () => {
    const firm = await firmWith({ mocked_position_seconds: 0 });
    const driver = await firm.driver();
    const [near, far] = [
      await firm.orderAt('pickup_done', driver),
      await firm.orderAt('pickup_done', driver, { location: north(3000) }),
    ];
    expect(await stopsOf(driver)).toEqual([`delivery ${near.id}`, `delivery ${far.id}`]);
    await driver.moveTo(north(4000));
    await server.admin.get(`/users/${driver.id}/reset_route_recalculation`);
    expect(await stopsOf(driver)).toEqual([`delivery ${far.id}`, `delivery ${near.id}`]);
  });
});
