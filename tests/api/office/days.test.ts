import { describe, expect, test } from 'vitest';
import { up as markStatedHandIns } from '../../../server/db/migrations/273_stated_handins.ts';
import { MOBILE, signInDriver } from '../../support/firm.ts';
import { moneyFirm } from '../../support/money.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const today = () => server.now().slice(0, 10);
const report = (name, firm, from, to = from) =>
  server.admin.get(`/reports/${name}?${new URLSearchParams({ city_id: firm.city.id, from, to })}`);

/** Gives the driver signed in again. */
async function nextDay(driver) {
  await server.pass(86_400);
  return signInDriver(() => server.url, { id: driver.id, email: driver.email, user_type: 'driver' });
}

describe('a pay plan', () => {
  async function workAnHour(driver) {
    await driver.post(`${MOBILE}/clock_in`);
    server.tick(3600);
    await driver.post(`${MOBILE}/clock_out`);
  }

  test('that is changed today leaves past days’ hours at the old rate, until one is dated back', async () => {
    const firm = await moneyFirm(server);
    let driver = await firm.driver({ pay_basis: 'hour', pay_rate: 1000, clockedIn: false });
    const first = today();
    await workAnHour(driver);
    driver = await nextDay(driver);
    await server.admin.put(`/users/${driver.id}`, { user: { pay_rate: 1500 } });
    await workAnHour(driver);
    expect((await report('drivers', firm, first, today())).total.pay).toBe(2500);
    expect((await firm.issue(driver)).net).toBe(2500);

    await server.admin.post(`/users/${driver.id}/pay_plans`, {
      pay_plan: { starts_on: first, pay_basis: 'hour', pay_rate: 1600 },
    });
    expect(await firm.owed(driver)).toEqual([700]);
    expect(
      (await server.admin.get(`/users/${driver.id}/pay_plans`)).map(({ starts_on }) => starts_on),
    ).toEqual([null, first]);
  });

  test('pays the drops of its own days, and none before it starts', async () => {
    const firm = await moneyFirm(server);
    let driver = await firm.driver();
    const yesterdays = await firm.orderAt('delivery_done', driver);
    driver = await nextDay(driver);
    await driver.post(`${MOBILE}/clock_in`);
    const todays = await firm.orderAt('delivery_done', driver);
    const start = (starts_on, pay_rate) =>
      server.admin.post(`/users/${driver.id}/pay_plans`, {
        pay_plan: { starts_on, pay_basis: 'drop', pay_rate },
      });
    await start(today(), 400);
    await start('2027-03-01', 900);
    const later = await firm.orderAt('delivery_done', driver);
    expect(await Promise.all([yesterdays, todays, later].map(firm.shown))).toEqual([
      [500, 300],
      [500, 400],
      [500, 400],
    ]);
    await expect(start('2026-01-01', 1)).rejects.toThrow(/100 days/);
  });
});

describe('cash', () => {
  const cashOn = async (firm, day) =>
    (await server.admin.get(`/cash_up?city_id=${firm.city.id}&day=${day}`)).drivers;
  async function typedAtDoor(amount, settings = {}) {
    const firm = await moneyFirm(server);
    await firm.settings(settings);
    const driver = await firm.driver();
    const order = await firm.orderAt('delivery_arrived', driver, { cash_due: 2000 });
    await driver.prove(order, 'delivery', { kind: 'collect_money', amount });
    return { firm, driver, order };
  }

  test('is not booked when "Delivered" is refused, nor after the attempt then fails', async () => {
    const { firm, driver, order } = await typedAtDoor(2000, { proof_delivery_pin: 'mandatory' });
    expect((await driver.report(order, { order_status: 'delivery_done' })).status).toBe(422);
    expect(await cashOn(firm, today())).toEqual([]);
    await driver.report(order, { order_status: 'on_hold' });
    await server.admin.put(`/orders/${order.id}/complete`);
    expect(await cashOn(firm, today())).toMatchObject([{ collected: 0, in_hand: 0 }]);
  });

  test('is corrected by a manager with a reason, and handed in next morning for its own day', async () => {
    const { firm, driver, order } = await typedAtDoor(200);
    const path = `/orders/${order.id}/cash_corrections`;
    const cash_correction = { amount: 2000, reason: 'A nought was left off' };
    expect((await server.admin.send('POST', path, { cash_correction })).status).toBe(409);
    await driver.report(order, { order_status: 'delivery_done' });
    const day = today();
    await nextDay(driver);

    const [controller, manager] = [await firm.staff('controller'), await firm.staff('manager')];
    expect((await controller.send('POST', path, { cash_correction })).status).toBe(403);
    expect((await manager.send('POST', path, { cash_correction: { amount: 2000 } })).status).toBe(422);
    for (let times = 0; times < 2; times++) await manager.post(path, { cash_correction });
    const events = await server.admin.get(`/orders/${order.id}/events`);
    expect(events.filter(({ event_type }) => event_type === 'cash_corrected')).toMatchObject([
      { details: { cash: { before: 200, after: 2000 }, text: cash_correction.reason } },
    ]);

    const handIn = (more) =>
      controller.send('POST', `/users/${driver.id}/cash_handins`, {
        cash_handin: { amount: 1000, currency: 'GBP', ...more },
      });
    expect([
      (await handIn({ day })).status,
      (await handIn()).status,
      (await handIn({ day: '2028-01-01' })).status,
    ]).toEqual([201, 201, 422]);
    expect(await cashOn(firm, day)).toMatchObject([
      { due: 2000, collected: 2000, handed_in: 2000, difference: 0, in_hand: 0 },
    ]);
    expect(await cashOn(firm, today())).toEqual([]);
  });
});

test('a day on the dashboard stays as it happened when its failed parcel goes back, and out again on another', async () => {
  const firm = await moneyFirm(server);
  let driver = await firm.driver();
  const order = await firm.orderAt('delivery_arrived', driver);
  await driver.report(order, { order_status: 'on_hold', text: 'Dog in\nthe garden' });
  const first = today();
  const figures = async (day) => {
    await server.pass();
    const { total, reasons } = await report('overview', firm, day);
    return { total, reasons };
  };
  const before = await figures(first);
  expect(before).toMatchObject({
    total: { orders: 1, pickups: 1, failures: 1, attempted: 1 },
    reasons: [{ key: 'Dog in the garden' }],
  });

  await driver.report(order, { event_type: 'returned' });
  expect(await figures(first)).toEqual(before);
  driver = await nextDay(driver);
  await server.admin.put(`/orders/${order.id}`, { order: { job_at: server.now() } });
  await server.admin.put(`/orders/${order.id}/force_manual`);
  await server.admin.put(`/orders/${order.id}`, { order: { user_id: driver.id }, force: true });
  await driver.carry(order);
  expect(await figures(first)).toEqual(before);
  expect((await figures(today())).total).toMatchObject({
    orders: 1,
    pickups: 1,
    delivered: 1,
    failures: 0,
    attempted: 0,
    charges: 500,
    pay: 600,
  });
});

test('an attempt that failed with no signal is on the dashboard, billed and paid, though the office had cancelled it', async () => {
  const firm = await moneyFirm(server, { late_cancel_fee: 700 });
  const driver = await firm.driver();
  const order = await firm.orderAt('delivery_started', driver);
  await server.admin.put(`/orders/${order.id}/cancel`);
  await driver.report(order, { order_status: 'delivery_arrived', offline: true });
  await driver.report(order, { order_status: 'on_hold', offline: true, text: 'Refused' });
  await server.pass();
  expect(await report('overview', firm, today())).toMatchObject({
    total: { failures: 1, cancelled: 1, charges: 500, pay: 300 },
    reasons: [{ key: 'Refused' }],
  });
});

test('a driver who is given another role is still paid, and hands in the day before’s cash after today’s', async () => {
  const firm = await moneyFirm(server);
  async function deliver(driver, amount) {
    const order = await firm.orderAt('delivery_arrived', driver, { cash_due: amount });
    await driver.prove(order, 'delivery', { kind: 'collect_money', amount });
    await driver.carry(order);
  }
  const [driver, first] = [await firm.driver(), today()];
  await deliver(driver, 2300);
  const rested = await nextDay(driver);
  await rested.post(`${MOBILE}/clock_in`);
  await deliver(rested, 500);
  await server.admin.put(`/users/${driver.id}`, { user: { user_type: 'controller' } });
  await server.admin.post(`/users/${driver.id}/cash_handins`, {
    cash_handin: { amount: 2300, currency: 'GBP' },
  });
  const choices = await server.admin.list('choices/users', { has_driven: true, city_id: firm.city.id });
  expect(choices).toMatchObject([{ id: driver.id }]);
  const { drivers } = await server.admin.get(`/cash_up?city_id=${firm.city.id}&day=${first}`);
  expect([drivers, await firm.owed(driver)]).toMatchObject([[{ handed_in: 2300, in_hand: 500 }], [600]]);
});

test.each([false, true])(
  'each hand-in is on one statement, even if its day was stated before (upgraded since: %s)',
  async (isUpgraded) => {
    const firm = await moneyFirm(server);
    const [driver, first] = [await firm.driver(), today()];
    const handIn = (amount) =>
      server.admin.post(`/users/${driver.id}/cash_handins`, {
        cash_handin: { amount, currency: 'GBP', day: first },
      });
    async function workAndState(by, from) {
      await firm.orderAt('delivery_done', by);
      const statement = { party: 'driver', party_id: driver.id, from, to: today() };
      return (await server.admin.post('/statements', { statement })).handed_in;
    }
    await handIn(2000);
    expect(await workAndState(driver, first)).toBe(2000);
    const rested = await nextDay(driver);
    await rested.post(`${MOBILE}/clock_in`);
    await handIn(300);
    if (isUpgraded) {
      await server.app.db.schema.alterTable('cash_handins').dropColumn('statement_id').execute();
      await markStatedHandIns(server.app.db);
    }
    expect(await workAndState(rested, today())).toBe(300);
    expect(await workAndState(rested, first)).toBe(0);
  },
);
