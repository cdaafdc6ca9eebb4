import { describe, expect, onTestFinished, test } from 'vitest';
import { MOBILE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ now: '2027-03-23T10:00:00.000Z' });

const addCard = (firm, fields) =>
  server.admin.post('/rate_cards', { rate_card: { name: 'Card', city_id: firm.city.id, ...fields } });

async function linesOf(order, wanted = 'charge') {
  const { money_lines } = await server.admin.get(`/orders/${order.id}/parts`);
  const lines = money_lines.filter(({ kind }) => kind === wanted);
  const price = (await server.admin.get(`/orders/${order.id}`))[
    wanted === 'pay' ? 'price_for_driver' : 'price_for_company'
  ];
  expect(lines.reduce((sum, { amount }) => sum + amount, 0)).toBe(price);
  return lines.map(({ reason, amount }) => `${reason} ${amount}`);
}

describe('a rate card', () => {
  test('is chosen by service and then company, is one of its kind, and goes with its service', async () => {
    const firm = await server.firm();
    const { id: service_id } = await server.admin.post('/services', {
      service: { name: 'Express', delivery_fee: 900 },
    });
    const company_id = firm.company.id;
    const fee = async (more) =>
      (await server.admin.post('/orders/quote', firm.orderBody(more))).lines[0].amount;
    const fees = async () => [await fee(), await fee({ service_id })];
    await addCard(firm, { delivery_fee: 100 });
    expect(await fees()).toEqual([100, 900]);
    await addCard(firm, { company_id, delivery_fee: 200 });
    await addCard(firm, { service_id, delivery_fee: 300 });
    expect(await fees()).toEqual([200, 300]);
    await addCard(firm, { company_id, service_id, delivery_fee: 400 });
    expect(await fees()).toEqual([200, 400]);
    await expect(addCard(firm, { company_id })).rejects.toThrow('already the card');
    await expect(addCard(await server.firm(), { company_id })).rejects.toThrow('another city');
    await server.admin.delete(`/services/${service_id}`);
    expect(await server.admin.list('rate_cards', { city_id: firm.city.id })).toHaveLength(2);
  });

  test('prices a booking as it was quoted, and an order with no pin the same once it has one', async () => {
    const firm = await server.firm();
    const coordinates = [
      north(900, { lat: 51.584, lng: -3.1 }),
      north(900, { lat: 51.584, lng: -2.9 }),
      north(9000),
    ];
    const area = await server.admin.post('/service_areas', {
      service_area: { name: 'North', city_id: firm.city.id, coordinates },
    });
    await addCard(firm, {
      delivery_fee: 300,
      extra_drop_fee: 100,
      minimum_price: 700,
      distance_bands: [{ up_to: 2000, amount: 150 }],
      zones: [{ name: 'North', service_area_id: area.id, amount: 50 }],
      weight_bands: [{ over: 5000, amount: 200 }],
      surcharges: [{ from: '18:00', until: '06:00', percent: 50 }],
    });
    const { place_id, ...drop } = firm.orderBody().order;
    const drops = [
      { ...drop, parcels: [{ weight: 3000 }, { weight: 3000 }] },
      { ...drop, location: north(500) },
    ];
    const booking = { place_id, job_at: '2027-06-01 18:30', assign_policy: 'manual', drops };
    const quote = await server.admin.post('/bookings/quote', { booking });
    const { orders } = await server.admin.post('/bookings', { booking });
    expect(await linesOf(orders[0])).toEqual([
      'delivery 300',
      'distance 150',
      'zone 50',
      'weight 200',
      'surcharge 350',
    ]);
    expect(await linesOf(orders[1])).toEqual(['extra_drop 100', 'distance 150', 'surcharge 125']);
    expect(quote.price_for_company).toBe(1425);

    const order = await firm.order({
      location: null,
      address_line_1: 'Nowhere',
      postal_code: null,
      assign_policy: 'manual',
    });
    await server.admin.put(`/orders/${order.id}`, { order: { location: north(1000) } });
    expect(await linesOf(order)).toEqual([
      'delivery 300',
      'minimum 400',
      'minimum -200',
      'distance 150',
      'zone 50',
    ]);
  });

  test('charges one wait once and each further attempt, at the rates of the booking', async () => {
    const firm = await server.firm();
    const card = await addCard(firm, { cost_per_mile: 0, waiting_per_minute: 20, second_attempt_fee: 400 });
    const driver = await firm.driver();
    const orders = [
      await firm.orderAt('pickup_arrived', driver),
      await firm.orderAt('pickup_arrived', driver),
    ];
    await server.admin.put(`/rate_cards/${card.id}`, { rate_card: { waiting_per_minute: 99 } });
    await server.pass(15.5 * 60);
    for (const order of orders) await driver.carry(order, 'pickup_done');
    await driver.carry(orders[0], 'delivery_arrived');
    for (const order_status of ['on_hold', 'delivery_started', 'pickup_done', 'delivery_started'])
      expect((await driver.report(orders[0], { order_status })).status, order_status).toBeLessThan(300);
    expect(await linesOf(orders[0])).toEqual(['delivery 1200', 'waiting 100', 'second_attempt 400']);
    expect(await linesOf(orders[1])).toEqual(['delivery 1200']);
  });

  test('charges a wait on another visit, whichever order bore the last', async () => {
    const firm = await server.firm();
    await addCard(firm, { cost_per_mile: 0, waiting_per_minute: 20 });
    const driver = await firm.driver();
    const again = await firm.orderAt('pickup_arrived', driver);
    await server.pass(15.5 * 60);
    await driver.carry(again, 'pickup_done');
    for (const command of ['cancel', 'force_manual'])
      await server.admin.put(`/orders/${again.id}/${command}`);
    await driver.report(again, { event_type: 'returned' });
    await server.admin.put(`/orders/${again.id}`, { order: { user_id: driver.id } });
    const waiting = await firm.orderAt('pickup_arrived', driver);
    await server.pass(15.5 * 60);
    for (const order of [again, waiting]) await driver.carry(order, 'pickup_done');
    for (const order of [again, waiting])
      expect((await linesOf(order)).filter((line) => line.startsWith('waiting'))).toEqual(['waiting 100']);
  });

  test('charges for a cancel only when it is late, and takes that back on a reset', async () => {
    const firm = await server.firm();
    await addCard(firm, { delivery_fee: 0, cost_per_mile: 0, late_cancel_fee: 500, late_cancel_minutes: 30 });
    const driver = await firm.driver();
    const tomorrow = { job_at: '2027-03-24 12:00' };
    const end = async (how, order) => linesOf(await server.admin.put(`/orders/${(await order).id}/${how}`));
    expect(await end('cancel', firm.order({ assign_policy: 'manual' }))).toEqual([]);
    expect(await end('cancel', firm.orderAt('order_arrived', driver, tomorrow))).toEqual([]);
    expect(await end('reject', firm.orderAt('pickup_started', driver))).toEqual([]);
    expect(await end('cancel', firm.orderAt('pickup_started', driver, tomorrow))).toEqual([
      'late_cancel 500',
    ]);
    const onRoute = await firm.orderAt('pickup_started', driver);
    await server.admin.post(`/orders/${onRoute.id}/force_inject_status`, { status: 'order_cancelled' });
    expect(await linesOf(onRoute)).toEqual([]);
    const close = await firm.orderAt('order_arrived', driver);
    expect(await end('cancel', close)).toEqual(['late_cancel 500']);
    await server.admin.put('/orders/any/batch_reset', { orders: [close.id], assign_policy: 'manual' });
    expect(await linesOf(close)).toEqual(['late_cancel 500', 'late_cancel -500']);
  });
});

test.each([
  [null, 300],
  ['drop', 1000],
  ['distance', 932],
  ['hour', 0],
])('a driver paid by %s is shown and paid %i, with an extra on top', async (pay_basis, pay) => {
  const firm = await server.firm();
  await firm.settings({ drop_fixed_cost: 300 });
  const driver = await firm.driver({ pay_basis, pay_rate: 1000 });
  const [hourly_rate, since] = [pay_basis === 'hour' ? 1000 : null, server.now()];
  const order = await firm.order();
  await server.pass();
  expect((await driver.get(`${MOBILE}/day`)).offers).toMatchObject([{ pay, hourly_rate }]);
  await driver.post(`${MOBILE}/invitations/${(await driver.invitations())[0].id}/accept`);
  await server.admin.post(`/orders/${order.id}/extras`, {
    extra: { note: 'Toll', price_for_company: 250, price_for_driver: 200 },
  });
  expect(await driver.orders()).toMatchObject([{ price_for_driver: pay + 200 }]);
  await driver.carry(order);
  expect(await server.admin.get(`/orders/${order.id}`)).toMatchObject({
    price_for_company: 1562,
    price_for_driver: pay + 200,
  });
  expect(await linesOf(order, 'pay')).toContain('extra 200');
  await server.pass(360 - (Date.parse(server.now()) - Date.parse(since)) / 1000);
  expect((await driver.get(`${MOBILE}/day`)).totals.earnings).toBe(pay + 200 + hourly_rate / 10);
});

test('a firm whose rates are per km charges, pays and exports by the km', async () => {
  const setUnit = (value) =>
    server.admin.put('/object_settings', { object_settings: { rate_distance_unit: value } });
  await setUnit('km');
  onTestFinished(() => setUnit(null));
  const firm = await server.firm({ company: { cost_per_mile: 50 } });
  await firm.settings({ drop_distance_cost: 20 });
  const driver = await firm.driver({ pay_basis: 'distance', pay_rate: 30 });
  const order = await firm.orderAt('delivery_done', driver, { location: north(10_000) });
  expect(await linesOf(order)).toEqual(['delivery 1200', 'distance 750']);
  expect(await linesOf(order, 'pay')).toEqual([
    'delivery 300',
    'delivery -300',
    'delivery 300',
    'pay_plan 150',
  ]);
  expect(String((await server.admin.send('GET', '/companies/export')).body)).toContain('Cost per km');
});
