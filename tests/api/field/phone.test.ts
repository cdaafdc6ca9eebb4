import { describe, expect, onTestFinished, test } from 'vitest';
import { addMinutes } from '../../../domain/time/instants.ts';
import { allowPrivateAddresses } from '../../support/endpoint.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { subscribePhone } from '../../support/push.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

const eventsOf = (order) => server.admin.get(`/orders/${order.id}/events`);
const ticketKinds = async (order) =>
  (await server.admin.list('tickets', { order_id: order.id })).map(({ kind }) => kind);
const dayOf = (driver) => driver.get(`${MOBILE}/day`);

async function atWork(status, more) {
  const firm = await server.firm();
  const driver = await firm.driver();
  const order = await firm.orderAt(status, driver, more);
  const sendLate = (order_status) =>
    driver.report(order, { order_status, offline: true, client_id: order_status, occurred_at: server.now() });
  return { firm, driver, order, sendLate };
}

describe('work done with no signal', () => {
  test('on an order cancelled meanwhile is kept once, with one ticket, and the parcel is where the driver left it', async () => {
    const { driver, order, sendLate } = await atWork('pickup_arrived');
    const [carried] = await driver.orders();
    await server.admin.put(`/orders/${order.id}/cancel`, {});
    expect((await sendLate('pickup_done')).body).toMatchObject({
      status: 'order_cancelled',
      live: true,
      parcels: [{ holder: 'driver' }],
    });
    expect((await driver.prove(carried, 'delivery', { kind: 'text', text: 'In the porch' })).status).toBe(
      200,
    );
    await sendLate('delivery_done');
    expect((await sendLate('delivery_done')).body).toMatchObject({
      status: 'delivery_done',
      live: false,
      parcels: [{ holder: 'customer' }],
    });
    const kept = (await eventsOf(order)).filter(({ event_type }) => event_type === 'report_kept');
    expect(kept.map(({ details }) => details.reported)).toEqual(['pickup_done', 'delivery_done']);
    expect([await ticketKinds(order), await driver.orders()]).toEqual([['report_kept'], []]);
  });

  test('on an order reassigned meanwhile is kept, and gives it back to the driver who has the parcel', async () => {
    const { firm, driver, order, sendLate } = await atWork('pickup_arrived');
    const other = await firm.driver();
    await server.admin.put(`/orders/${order.id}`, { order: { user_id: other.id }, force: true });
    expect((await driver.report(order, { order_status: 'pickup_done' })).status).toBe(409);
    expect((await sendLate('pickup_started')).body).toMatchObject({ user_id: other.id, email: null });
    expect((await sendLate('pickup_done')).body).toMatchObject({
      status: 'pickup_done',
      user_id: driver.id,
    });
    expect(await ticketKinds(order)).toEqual(['report_kept']);
  });

  test('that the order has already passed changes nothing', async () => {
    const { order, sendLate } = await atWork('pickup_arrived');
    expect([(await sendLate('pickup_started')).body.status, await ticketKinds(order)]).toEqual([
      'pickup_arrived',
      [],
    ]);
  });

  test.each([-600, 600])(
    'keeps its true time from a phone whose clock is out by %i minutes',
    async (error) => {
      const { driver, order } = await atWork('order_arrived');
      await server.pass(600);
      const [truth, sent_at] = [addMinutes(server.now(), -4), addMinutes(server.now(), error)];
      const byPhone = addMinutes(truth, error);
      await driver.report(order, { order_status: 'pickup_started', occurred_at: byPhone, sent_at });
      await driver.post(`${MOBILE}/positions`, {
        positions: [{ ...north(400), recorded_at: byPhone }],
        sent_at,
      });
      expect((await eventsOf(order)).at(-1).occurred_at).toBe(truth);
      expect((await server.admin.get(`/orders/${order.id}/driver`)).recorded_at).toBe(truth);
    },
  );
});

test('the day has offers with pay and no customer, and the pulse changes with each piece of news', async () => {
  const firm = await server.firm();
  await firm.settings({ drop_fixed_cost: 350 });
  const driver = await firm.driver();
  const pulses = [];
  const feel = async () => pulses.push((await driver.get(`${MOBILE}/pulse`)).pulse);
  await feel();
  const order = await firm.order();
  await server.pass();
  await feel();
  const { offers } = await dayOf(driver);
  expect(offers).toMatchObject([
    { pay: 350, currency: 'GBP', pickup: firm.place.name, drop_off: 'NP20 2PW', order_count: 1 },
  ]);
  await driver.post(`${MOBILE}/invitations/${offers[0].id}/accept`);
  await feel();
  await server.admin.post(`/orders/${order.id}/messages`, { message: { text: 'Use the side door' } });
  await feel();
  await feel();
  expect(new Set(pulses).size).toBe(4);
  await driver.report(order, { event_type: 'message', text: 'It is locked' });
  expect((await dayOf(driver)).orders[0].messages.map(({ text }) => text)).toEqual([
    'Use the side door',
    'It is locked',
  ]);
  expect(await ticketKinds(order)).toEqual(['message']);
});

test('terms are shown until accepted, and again when they change', async () => {
  const driver = await (await server.firm()).driver();
  for (const value of ['Be kind.', 'Be kind and quick.']) {
    await server.admin.put('/object_settings/global.0.terms_and_conditions', { object_setting: { value } });
    expect((await dayOf(driver)).terms_to_accept).toBe(value);
    await driver.post(`${MOBILE}/terms/accept`);
    expect((await dayOf(driver)).terms_to_accept).toBeNull();
  }
});

describe('push', () => {
  /** A driver whose phone is subscribed at a local stand-in for a push service, with an offer on its way. */
  async function offered(status, plan) {
    const firm = await server.firm();
    const driver = await firm.driver(plan);
    const { heard, read } = await subscribePhone(driver, status);
    // Or later tests would push to this stand-in, once it has gone.
    onTestFinished(() => driver.post(`${MOBILE}/clock_out`));
    await firm.order();
    await server.pass();
    return { heard, firm, driver, read, messages: read() };
  }

  test('tells a driver once to stop, when another has collected their order offline', async () => {
    allowPrivateAddresses();
    const { firm, driver, read } = await offered(201);
    const first = await firm.driver();
    const order = await firm.orderAt('pickup_arrived', first);
    await server.admin.put(`/orders/${order.id}`, { order: { user_id: driver.id }, force: true });
    await first.report(order, { order_status: 'pickup_done', offline: true });
    await server.pass(3);
    await server.pass(3);
    expect(read().slice(1)).toMatchObject([{ title: `Stop: ${order.number} is no longer yours` }]);
  });

  test.each([
    ['New offer', {}],
    ['New offer: £3.50', { pay_basis: 'drop', pay_rate: 350 }],
    ['New offer: £12.00 an hour', { pay_basis: 'hour', pay_rate: 1200 }],
    ['New offer', { pay_basis: 'hour', pay_rate: 0 }],
  ])('has the title "%s" for the pay plan %o', async (title, plan) => {
    allowPrivateAddresses();
    expect((await offered(201, plan)).messages).toMatchObject([{ title }]);
  });

  test('sends an offer once, signed, encrypted and lasting as long as the offer', async () => {
    allowPrivateAddresses();
    const { heard, driver } = await offered(201);
    await server.pass(1);
    const { key } = await driver.get(`${MOBILE}/push_key`);
    expect(heard.map(({ headers }) => headers)).toMatchObject([
      {
        ttl: '45',
        urgency: 'high',
        'content-encoding': 'aes128gcm',
        authorization: expect.stringContaining(`k=${key}`),
      },
    ]);
  });

  test('forgets a subscription that has expired', async () => {
    allowPrivateAddresses();
    const { heard } = await offered(410);
    await server.pass(45);
    expect(heard).toHaveLength(1);
  });

  test('does not reach a private address unless the operator allows it', async () => {
    expect((await offered(201)).heard).toEqual([]);
  });
});
