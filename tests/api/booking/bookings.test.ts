import { beforeEach, expect, test } from 'vitest';
import { MOBILE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
let admin;
let firm;
beforeEach(async () => {
  admin = server.admin;
  firm ??= await server.firm();
});

const read = ({ id }, path = '') => admin.get(`/orders/${id}${path}`);
const countOrders = async () => (await admin.list('orders')).length;
const drop = (metres, more) => ({
  address_line_1: `${metres} North Road`,
  phone: '07700 900456',
  location: north(metres),
  ...more,
});
const bodyOf = ({ place }, more) => ({
  booking: { place_id: place.id, drops: [drop(3000), drop(1000)], ...more },
});
const stopsOf = async (order) =>
  (await admin.get(`/runs/${(await read(order)).run_id}/stops`)).map(
    (stop) => `${stop.kind} ${stop.address_line_1}`,
  );

test('the pickup is paid once, as quoted, and a quote stores nothing', async () => {
  const before = await countOrders();
  const quote = await admin.post('/bookings/quote', bodyOf(firm));
  expect(await countOrders()).toBe(before);
  const { orders } = await admin.post('/bookings', bodyOf(firm));
  expect(orders.map((order) => order.price_for_company)).toEqual([1536, 112]);
  expect(orders).toMatchObject(quote.orders.map(({ lines: _, ...quoted }) => quoted));
  expect(quote.price_for_company).toBe(1648);
});

test('one offer takes all of it to one driver, nearest drop first, and a reset takes all of it back', async () => {
  const own = await server.firm();
  const driver = await own.driver();
  const { orders } = await admin.post('/bookings', bodyOf(own));
  await server.pass();
  const offers = await driver.invitations();
  expect(offers).toHaveLength(1);
  await driver.post(`${MOBILE}/invitations/${offers[0].id}/accept`);
  expect((await driver.orders()).map(({ status }) => status)).toEqual(['order_arrived', 'order_arrived']);
  expect(await stopsOf(orders[0])).toEqual([
    'pickup 1 High Street',
    'pickup 1 High Street',
    'delivery 1000 North Road',
    'delivery 3000 North Road',
  ]);

  const other = await own.driver();
  await admin.put(`/orders/${orders[1].id}`, { order: { user_id: other.id }, force: true });
  expect([(await driver.orders()).length, (await other.orders()).length]).toEqual([0, 2]);
  await admin.put(`/orders/${orders[1].id}/force_manual`);
  expect(await other.orders()).toEqual([]);
});

test('a return trip is driven as booked, and then back', async () => {
  const driver = await firm.driver();
  const { orders } = await admin.post(
    '/bookings',
    bodyOf(firm, { return_trip: true, assign_policy: 'manual' }),
  );
  await admin.put(`/orders/${orders[0].id}`, { order: { user_id: driver.id } });
  expect((await stopsOf(orders[0])).slice(2)).toEqual([
    'delivery 3000 North Road',
    'delivery 1000 North Road',
    'pickup 1000 North Road',
    'delivery 1 High Street',
  ]);
  for (const order of orders) expect((await driver.carry(order)).status).toBe('delivery_done');
});

test('the rest is still dispatched when the first order is cancelled', async () => {
  const { orders } = await admin.post('/bookings', bodyOf(firm));
  await admin.put(`/orders/${orders[0].id}/cancel`);
  await server.pass();
  expect((await read(orders[1])).status).toBe('dispatching');
});

test('the fee is always on one order that still stands, however they are cancelled and reset', async () => {
  const drops = [drop(1000), drop(1000), drop(1000)];
  const { orders } = await admin.post('/bookings', bodyOf(firm, { drops, assign_policy: 'manual' }));
  async function pricesAfter(index, command) {
    const reply = await admin.put(`/orders/${orders[index].id}/${command}`);
    const now = await Promise.all(orders.map((order) => read(order)));
    expect(reply.version).toBe(now[index].version);
    return now.map((order) => order.price_for_company);
  }
  expect(await pricesAfter(0, 'cancel')).toEqual([0, 1312, 112]);
  expect(await pricesAfter(2, 'reject')).toEqual([0, 1312, 0]);
  expect(await pricesAfter(1, 'cancel')).toEqual([0, 0, 0]);
  expect(await pricesAfter(2, 'force_manual')).toEqual([0, 0, 1312]);
  expect(await pricesAfter(0, 'force_manual')).toEqual([1312, 0, 112]);
  await admin.put(`/orders/${orders[0].id}`, { price_for_company: 0 });
  expect(await pricesAfter(0, 'cancel')).toEqual([0, 0, 112]);
});

test('its whole weight must fit the vehicle', async () => {
  const driver = await firm.driver({ capacity: 15_000 });
  const drops = [drop(500, { weight: 10_000 }), drop(600, { weight: 10_000 })];
  const { orders } = await admin.post('/bookings', bodyOf(firm, { drops, assign_policy: 'manual' }));
  const { body } = await admin.send('PUT', `/orders/${orders[0].id}`, { order: { user_id: driver.id } });
  expect(body.message).toContain('capacity');
});

test.each([
  ['phone', { phone: '12' }],
  ['location', { location: null, address_line_1: 'Nowhere', postal_code: null }],
  ['external_id', { external_id: 'twice' }],
])('a bad %s in one drop is named, and no drop is stored', async (field, fields) => {
  const before = await countOrders();
  const drops = [drop(500, { external_id: 'twice' }), drop(600, fields)];
  const { body } = await admin.send('POST', '/bookings', bodyOf(firm, { drops }));
  expect(Object.keys(body.errors)).toEqual([`drops.1.${field}`]);
  expect(await countOrders()).toBe(before);
});

test('the form needs an email unless the company says otherwise', async () => {
  const { company } = await server.firm();
  const rules = () => admin.get(`/bookings/form_rules?company_id=${company.id}`);
  expect(await rules()).toEqual({ email_required: true });
  await admin.put(`/object_settings/company.${company.id}.order_email_required`, {
    object_setting: { value: false },
  });
  expect(await rules()).toEqual({ email_required: false });
});

test('a pickup at any address needs no site', async () => {
  const booking = { pickup: drop(-1000), drops: [drop(1000, { parcels: 3 })] };
  const { id, orders } = await admin.post('/bookings', { company_id: firm.company.id, booking });
  expect([id, orders]).toMatchObject([
    null,
    [{ place_id: null, pickup_address: '-1000 North Road', distance: 3000 }],
  ]);
  expect((await read(orders[0], '/parts')).parcels).toHaveLength(3);
});
