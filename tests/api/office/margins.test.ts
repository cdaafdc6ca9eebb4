import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { sum } from '../../../domain/collections/lists.ts';
import { addDays } from '../../../domain/time/localTime.ts';
import { billingFirm } from '../../support/billing.ts';
import { CENTRE, MOBILE, north, signInDriver } from '../../support/firm.ts';
import { square } from '../../support/samples.ts';
import { useServer } from '../../support/server.ts';
import { fleetOf } from '../../support/vehicles.ts';

// A job costs 500 and a drop pays 300. The hourly driver has 1200 an hour, which is 20 a minute.
const server = useServer({ now: '2027-01-01T09:00:00.000Z' });
const { addVehicle, addShift, today } = fleetOf(server);
const GROUPINGS = ['company', 'service', 'driver', 'route', 'day'];
const HOURLY = { pay_basis: 'hour', pay_rate: 1200 };
const minutes = (count) => server.tick(60 * count);
const figures = ({ revenue, all_pay, vehicle_cost }) => [revenue, all_pay, vehicle_cost];
const table = (groups) => Object.fromEntries(groups.map(({ key, sums }) => [key, figures(sums)]));
const added = (groups) => [0, 1, 2].map((index) => sum(groups.map(({ sums }) => figures(sums)[index])));

/** A new firm, at this hour of a new day. */
async function openFirm(time = '09:00') {
  server.tick((Date.parse(`${addDays(today(), 1)}T${time}Z`) - Date.parse(server.now())) / 1000);
  server.admin = await server.signIn('admin@example.com');
  const firm = await billingFirm(server);
  const day = today();
  const period = { from: day, to: addDays(day, 2) };
  const get = (path, more, client = server.admin) =>
    client.get(
      `/reports/margins${path}?${new URLSearchParams({ city_id: firm.city.id, ...period, ...more })}`,
    );
  return {
    ...firm,
    day,
    period,
    get,
    orders: async (more) => table((await get('/orders', more)).orders),
    /** Whatever else a test looks at, the groupings must agree. */
    async margins(more, client) {
      const report = await get('', more, client);
      for (const by of GROUPINGS) expect(added(report[by]), by).toEqual(figures(report.total));
      return report;
    },
    async other(location = CENTRE) {
      const { city_id, postal_code } = firm.company;
      const company = await server.admin.post('/companies', {
        company: { name: 'Florist', city_id, postal_code, delivery_fee: 500, cost_per_mile: 0 },
      });
      const place = await server.admin.post('/places', {
        place: {
          company_id: company.id,
          name: 'Stall',
          address_line_1: '2 High Street',
          postal_code,
          location,
        },
      });
      const order = (more) =>
        server.admin.post('/orders', {
          ...firm.orderBody({ place_id: place.id, ...more }),
          company_id: company.id,
        });
      return { id: company.id, order, orderAt: firm.orderAt };
    },
    async payslip({ id }) {
      const query = new URLSearchParams({ party: 'driver', party_id: id, ...period });
      return (await server.admin.get(`/statements/preview?${query}`)).net;
    },
  };
}

/** Sets off now, and delivers so many minutes later. */
async function job(merchant, driver, taking, more) {
  const order = await merchant.orderAt('pickup_started', driver, more);
  minutes(taking);
  await driver.carry(order);
  return order;
}
const clockOut = (driver) => driver.post(`${MOBILE}/clock_out`);
const cancel = ({ id }) => server.admin.put(`/orders/${id}/cancel`, {});
const setPrice = ({ id }, price_for_company) => server.admin.put(`/orders/${id}`, { price_for_company });

describe('revenue and pay', () => {
  test('follow a cancel, an edit and a reopening, and put the customer who loses most first', async () => {
    const firm = await openFirm();
    const florist = await firm.other();
    const [kept, reopened] = [await firm.deliver(), await firm.deliver()];
    await cancel(await firm.orderAt('pickup_started', firm.driver));
    await cancel(await firm.orderAt('delivery_arrived', firm.driver));
    await setPrice(await florist.orderAt('delivery_done', firm.driver), 100);
    const report = await firm.margins();
    expect(report.company.map(({ name, sums }) => [name, sums.margin])).toEqual([
      ['Florist', -200],
      [firm.company.name, 600],
    ]);
    expect(report.has_vehicle_costs).toBe(false);

    await server.admin.post(`/orders/${reopened.id}/force_inject_status`, { status: 'delivery_started' });
    const orders = await firm.orders({ by: 'company', key: firm.company.id });
    expect([orders[kept.id], orders[reopened.id]]).toEqual([[500, 300, 0], undefined]);
    expect(figures((await firm.margins()).total)).toEqual([1100, 900, 0]);

    const sheet = (path) => firm.get(path).then((text) => parse(text, { bom: true }));
    expect((await sheet('/export')).slice(0, 2)).toEqual([
      ['Company', 'Revenue (GBP)', 'Pay (GBP)', 'Vehicle cost (GBP)', 'Margin (GBP)', 'Margin rate (%)'],
      ['Florist', '1', '3', '0', '-2', '-200'],
    ]);
    expect(sum((await sheet('/orders/export')).slice(1).map((row) => Number(row[4])))).toBe(2);
  });

  test('agree with the invoices through credits, a price that then falls, a cancelled invoice and a write-off', async () => {
    const firm = await openFirm();
    const [credited, whole] = [await firm.deliver(), await firm.deliver()];
    await firm.credit(await firm.issue(firm.period), { bill_again: true });
    expect((await firm.margins()).total.revenue).toBe(1000);
    const invoice = await firm.issue(firm.period);
    await firm.credit(invoice, { order_ids: [credited.id] });
    await firm.credit(invoice, { net: 150 });
    const expected = { [credited.id]: [0, 300, 0], [whole.id]: [500, 300, 0], credit: [-150, 0, 0] };
    expect(await firm.orders({ by: 'company', key: firm.company.id })).toEqual(expected);

    await setPrice(credited, 200);
    await firm.pay(invoice, 60, { kind: 'write_off' });
    expect(await firm.orders()).toEqual(expected);
    expect(await firm.margins()).toMatchObject({ total: { revenue: 350 }, written_off: 60 });
  });

  test('never add two currencies', async () => {
    const firm = await openFirm();
    const { id } = await firm.deliver();
    await firm.deliver();
    await server.app.db.updateTable('orders').set({ currency: 'EUR' }).where('id', '=', id).execute();
    expect(await firm.margins()).toMatchObject({
      total: { revenue: 500, all_pay: 300 },
      other_currency_orders: 1,
    });
  });
});

describe('hourly pay', () => {
  test('goes to the work of each hour, leaves idle hours in a row, and does not move with a filter', async () => {
    const firm = await openFirm();
    const florist = await firm.other(north(7000));
    const addArea = (name, centre) =>
      server.admin.post('/service_areas', {
        service_area: { name, city_id: firm.city.id, coordinates: square(centre) },
      });
    const [area] = [await addArea('North', north(7000)), await addArea('Centre', CENTRE)];
    const driver = await firm.newDriver(HOURLY);
    await job(firm, driver, 10);
    await job(florist, driver, 30, { location: north(7100) });
    minutes(110);
    await clockOut(driver);

    const report = await firm.margins();
    expect(table(report.company)).toEqual({
      [firm.company.id]: [500, 300, 0],
      [florist.id]: [500, 900, 0],
      idle: [0, 1800, 0],
    });
    expect(report.total.all_pay).toBe(await firm.payslip(driver));
    const northManager = await firm.staff('manager', { service_area_ids: [area.id] });
    for (const asked of [[{ company_id: florist.id }], [{ service_area_id: area.id }], [{}, northManager]])
      expect(table((await firm.margins(...asked)).company)).toEqual({ [florist.id]: [500, 900, 0] });
    const controller = await firm.staff('controller');
    expect((await controller.send('GET', '/reports/margins')).status).toBe(403);
  });

  test('is borne by an order that is handed over, and by one that is cancelled on the way', async () => {
    const firm = await openFirm();
    const [giver, taker] = [await firm.newDriver(HOURLY), await firm.newDriver(HOURLY)];
    const order = await firm.orderAt('delivery_started', giver);
    minutes(30);
    await server.admin.put(`/orders/${order.id}/hand_over`, { user_id: taker.id });
    await taker.carry(order, 'pickup_started');
    minutes(20);
    await taker.carry(order);
    minutes(10);
    await clockOut(giver);
    const dropped = await firm.orderAt('pickup_started', taker);
    minutes(15);
    await cancel(dropped);
    await clockOut(taker);
    expect(await firm.orders()).toEqual({ [order.id]: [500, 2400, 0], [dropped.id]: [0, 300, 0] });
    expect(table((await firm.margins()).driver)).toEqual({
      [giver.id]: [0, 1200, 0],
      [taker.id]: [500, 1500, 0],
    });
  });

  test('counts on the day worked, by that day’s plan, for an order that fails and is delivered the next day', async () => {
    const firm = await openFirm('22:00');
    const driver = await firm.newDriver(HOURLY);
    const order = await firm.orderAt('delivery_started', driver);
    minutes(30);
    await driver.carry(order, 'delivery_arrived');
    await driver.report(order, { order_status: 'on_hold', resolution_additional_info: 'Nobody in' });
    await clockOut(driver);
    expect(table((await firm.margins()).company)).toEqual({ unfinished: [0, 600, 0] });

    minutes(3 * 60);
    const next = addDays(firm.day, 1);
    await server.admin.post(`/users/${driver.id}/pay_plans`, {
      pay_plan: { ...HOURLY, pay_rate: 1500, starts_on: next },
    });
    await driver.post(`${MOBILE}/clock_in`);
    await server.admin.post(`/orders/${order.id}/force_inject_status`, { status: 'delivery_started' });
    minutes(20);
    await driver.carry(order);
    await clockOut(driver);
    expect(table((await firm.margins()).day)).toEqual({ [firm.day]: [500, 600, 0], [next]: [0, 500, 0] });
    expect(await firm.orders()).toEqual({ [order.id]: [500, 1100, 0] });
    expect(await firm.payslip(driver)).toBe(1100);
  });
});

describe('vehicle cost', () => {
  test('is one day out for a shift past midnight, in the vehicle that the shift names', async () => {
    const firm = await openFirm('23:30');
    const driver = await firm.newDriver({ ...HOURLY, transport_type: 'van' });
    await addVehicle({ user_id: driver.id, fixed_cost: 9999 });
    const van = await addVehicle({ city_id: firm.city.id, fixed_cost: 3000, cost_per_hour: 600 });
    await addShift(driver, 0, { vehicle_id: van.id });
    const orders = [await job(firm, driver, 20), await job(firm, driver, 30), await job(firm, driver, 10)];
    await clockOut(driver);
    const { day } = await firm.margins();
    expect(table(day)).toEqual({ [firm.day]: [1000, 600, 3300], [addDays(firm.day, 1)]: [500, 600, 300] });
    const parts = await firm.orders();
    expect(orders.map(({ id }) => parts[id])).toEqual([
      [500, 400, 2200],
      [500, 600, 1300],
      [500, 200, 100],
    ]);
  });

  test('goes by the costs of its day, once a slip has been put right', async () => {
    const firm = await openFirm();
    const van = await addVehicle({ user_id: firm.driver.id, fixed_cost: 30 });
    const costs = (fixed_cost) => server.admin.put(`/vehicles/${van.id}`, { vehicle: { fixed_cost } });
    await costs(3000);
    for (const fixed_cost of [5000, null]) {
      await job(firm, firm.driver, 10);
      await server.pass(24 * 3600);
      await costs(fixed_cost);
      firm.driver = await signInDriver(() => server.url, firm.driver);
    }
    expect(table((await firm.margins()).day)).toEqual({
      [firm.day]: [500, 300, 3000],
      [addDays(firm.day, 1)]: [500, 300, 5000],
    });
  });

  test('goes by distance, and stays with the driver who had the vehicle after it is passed on or deleted', async () => {
    const firm = await openFirm();
    const next = await firm.newDriver();
    const van = await addVehicle({ user_id: firm.driver.id, cost_per_km: 20 });
    await job(firm, next, 10);
    // 2 km as the crow flies, which is taken as 3 by road.
    await job(firm, firm.driver, 10, { location: north(2000) });
    const expected = { [firm.driver.id]: [500, 300, 60], [next.id]: [500, 300, 0] };
    expect(table((await firm.margins()).driver)).toEqual(expected);
    minutes(1);
    await server.admin.put(`/vehicles/${van.id}`, { vehicle: { user_id: next.id } });
    expect(table((await firm.margins()).driver)).toEqual(expected);
    await server.admin.send('DELETE', `/vehicles/${van.id}`);
    expect(table((await firm.margins()).driver)).toEqual(expected);
  });
});

test('on any days, each row is the sum of its orders, and pay is the payslips’', {
  timeout: 120_000,
}, async () => {
  const step = fc.record({
    who: fc.nat(1),
    whose: fc.nat(1),
    seconds: fc.nat(5000),
    metres: fc.nat(4000),
    ending: fc.constantFrom('deliver', 'deliver', 'cancel', 'hand over', 'leave'),
  });
  const days = fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 7 }), async (steps) => {
    const firm = await openFirm('21:07');
    const merchants = [firm, await firm.other()];
    const drivers = [firm.driver, await firm.newDriver({ ...HOURLY, pay_rate: 1237 })];
    for (const { id } of drivers)
      await addVehicle({ user_id: id, fixed_cost: 1001, cost_per_km: 17.3, cost_per_hour: 211 });
    for (const { who, whose, seconds, metres, ending } of steps) {
      const order = await merchants[whose].orderAt('delivery_started', drivers[who], {
        location: north(metres),
      });
      server.tick(seconds);
      if (ending === 'cancel') await cancel(order);
      if (ending === 'deliver') await drivers[who].carry(order);
      if (ending !== 'hand over') continue;
      await server.admin.put(`/orders/${order.id}/hand_over`, { user_id: drivers[1 - who].id });
      await drivers[1 - who].carry(order);
    }
    const report = await firm.margins();
    expect(report.total.all_pay).toBe(sum(await Promise.all(drivers.map(firm.payslip))));
    for (const by of GROUPINGS)
      for (const { key, sums } of report[by])
        expect(added((await firm.get('/orders', { by, key })).orders), `${by} ${key}`).toEqual(figures(sums));
    for (const { key, sums } of report.day)
      expect((await firm.margins({ from: key, to: key })).total).toEqual(sums);
    const { id } = firm.company;
    expect(table((await firm.margins({ company_id: id })).company)[id]).toEqual(table(report.company)[id]);
  });
  await fc.assert(days, { seed: 20, numRuns: 3, endOnFailure: true });
});

test('routes and orders past those that are shown add up in one row, which opens too', async () => {
  const firm = await openFirm();
  const order = await firm.deliver();
  await copyOrder(order.id, 210);
  const { route, total } = await firm.margins();
  expect([route.length, total.revenue]).toEqual([51, 211 * 500]);
  expect((await firm.get('/orders', { by: 'route', key: 'rest' })).total).toEqual(route.at(-1).sums);
  const { orders } = await firm.get('/orders', { sort: 'all_pay', order: 'desc' });
  expect([orders.length, orders[0].key, table(orders).rest]).toEqual([
    201,
    String(order.id),
    [11 * 500, 0, 0],
  ]);
});

/** Each copy has a route of its own and no pay. */
async function copyOrder(id, copies) {
  const copy = (table, row, changes) =>
    `insert into ${table} select (jsonb_populate_record(null::${table}, to_jsonb(original) || jsonb_build_object('id', 100000 + n, ${changes}))).*
      from ${table} as original, generate_series(1, ${copies}) as n where id = ${row};`;
  await sql
    .raw(copy('runs', `(select run_id from stops where order_id = ${id} limit 1)`, `'route_alias', null`))
    .execute(server.app.db);
  await sql
    .raw(copy('orders', id, `'run_id', 100000 + n, 'number', n, 'external_id', n, 'tracking_key', n`))
    .execute(server.app.db);
}
