import { describe, expect, test } from 'vitest';
import { addSeconds } from '../../../domain/time/instants.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

const eventsOf = (order) => server.admin.get(`/orders/${order.id}/events`);

async function atWork(status) {
  const firm = await server.firm();
  const driver = await firm.driver();
  return { firm, driver, order: await firm.orderAt(status, driver) };
}

describe('events', () => {
  test('a repeated client id, or the status that the order has, changes nothing', async () => {
    const { driver, order } = await atWork('order_arrived');
    await driver.report(order, { order_status: 'pickup_started', client_id: 'a' });
    await driver.report(order, { order_status: 'pickup_arrived' });
    const before = await eventsOf(order);
    for (const event of [
      { order_status: 'pickup_started', client_id: 'a' },
      { order_status: 'pickup_arrived' },
    ]) {
      expect(await driver.report(order, event)).toMatchObject({
        status: 200,
        body: { status: 'pickup_arrived' },
      });
    }
    expect(await eventsOf(order)).toEqual(before);
  });

  test('a step out of turn answers 409 and names the one allowed', async () => {
    const { driver, order } = await atWork('order_arrived');
    for (const order_status of ['delivery_done', 'order_cancelled', 'open']) {
      const { status, body } = await driver.report(order, { order_status });
      expect([status, body.message]).toEqual([409, expect.stringContaining('pickup_started')]);
    }
  });

  test('keep the time when they happened, but a wrong clock bends no timeline', async () => {
    const { driver, order } = await atWork('order_arrived');
    const start = server.now();
    await server.pass(100);
    await driver.report(order, { order_status: 'pickup_started', occurred_at: addSeconds(start, 30) });
    await driver.report(order, { order_status: 'pickup_arrived', occurred_at: '2001-01-01T00:00:00Z' });
    await driver.report(order, { order_status: 'pickup_done', occurred_at: '2090-01-01T00:00:00Z' });
    const steps = (await eventsOf(order)).filter(({ order_status }) => order_status).slice(-3);
    expect(steps.map(({ occurred_at }) => occurred_at)).toEqual([
      addSeconds(start, 30),
      addSeconds(start, 30),
      server.now(),
    ]);
  });

  test('a parcel cancelled on the road stays live until it is back at its site', async () => {
    const { driver, order } = await atWork('delivery_started');
    expect(await server.admin.put(`/orders/${order.id}/cancel`, {})).toMatchObject({
      status: 'order_cancelled',
      live: true,
    });
    expect(await driver.get(`${MOBILE}/stops`)).toMatchObject([{ kind: 'return' }]);
    const { body } = await driver.report(order, { event_type: 'returned' });
    expect(body).toMatchObject({ live: false, parcels: [{ holder: 'site' }] });
    expect(await driver.orders()).toEqual([]);
  });

  test('a failed attempt can be tried again', async () => {
    const { driver, order } = await atWork('delivery_arrived');
    await driver.report(order, { order_status: 'on_hold' });
    await driver.report(order, { order_status: 'delivery_started' });
    expect(await driver.carry(order)).toMatchObject({
      status: 'delivery_done',
      live: false,
      parcels: [{ holder: 'customer' }],
    });
    expect((await eventsOf(order)).map(({ event_type }) => event_type)).toContain('attempt_failed');
  });
});

describe('positions', () => {
  test('an old one joins the trail and leaves the marker alone', async () => {
    const driver = await (await server.firm()).driver({ at: null });
    const heard = await server.subscribe(
      server.admin.token,
      'subscription { drivers_moved { id location { lat lng } recorded_at } }',
    );
    await driver.moveTo(north(100));
    await driver.moveTo(north(900), addSeconds(server.now(), -3600));
    const marker = { id: driver.id, location: north(100), recorded_at: server.now() };
    await expect.poll(() => heard.messages).toEqual([{ drivers_moved: [marker] }]);
    const { data } = await server.admin.post('/graphql', {
      query: '{ live_drivers { id location { lat lng } recorded_at } }',
    });
    expect(data.live_drivers).toContainEqual(marker);
    const trail = server.app.db.selectFrom('positions').select('lat').where('user_id', '=', driver.id);
    expect(await trail.orderBy('recorded_at').execute()).toEqual([
      { lat: north(900).lat },
      { lat: north(100).lat },
    ]);
  });

  test('a bad one names its field', async () => {
    const driver = await (await server.firm()).driver();
    const { status, body } = await driver.send('POST', `${MOBILE}/positions`, {
      positions: [{ lat: 91, lng: 0 }],
    });
    expect([status, Object.keys(body.errors)]).toEqual([422, ['positions.0']]);
  });
});

test('a driver is told neither the company’s price nor the customer’s link', async () => {
  const { driver } = await atWork('order_arrived');
  const [order] = await driver.orders();
  expect(Object.keys(order).filter((name) => /price|tracking/.test(name))).toEqual(['price_for_driver']);
});
