import { describe, expect, test } from 'vitest';
import { MOBILE, north } from '../../support/firm.ts';
import { moneyFirm } from '../../support/money.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const command = (order, name, body) => server.admin.put(`/orders/${order.id}/${name}`, body);
const edit = (order, fields) => server.admin.put(`/orders/${order.id}`, { order: fields });
const give = (order, driver) =>
  server.admin.put(`/orders/${order.id}`, { order: { user_id: driver.id }, force: true });
const prices = async (firm, orders) => (await Promise.all(orders.map(firm.shown))).map(([price]) => price);

async function failedAt(firm, driver) {
  const order = await firm.orderAt('delivery_arrived', driver);
  await driver.report(order, { order_status: 'on_hold', text: 'Nobody in' });
  await driver.report(order, { event_type: 'returned' });
  return order;
}

async function deliverAgain(order, driver) {
  await command(order, 'force_manual');
  await give(order, driver);
  await driver.carry(order);
}

describe('a cancelled order', () => {
  test('is billed its late fee as shown, then nothing once that is waived, and its price after a reset', async () => {
    const firm = await moneyFirm(server, { late_cancel_fee: 700 });
    const driver = await firm.driver();
    const order = await firm.orderAt('pickup_started', driver);
    await command(order, 'cancel');
    expect([await firm.shown(order), await firm.owed(firm.company, driver)]).toEqual([
      [700, 0],
      [700, 0],
    ]);
    await edit(order, { price_for_company: 0 });
    expect([await firm.shown(order), await firm.owed(firm.company)]).toEqual([[0, 0], [0]]);
    await deliverAgain(order, driver);
    expect([await firm.shown(order), await firm.owed(firm.company, driver)]).toEqual([
      [500, 300],
      [500, 300],
    ]);
  });

  test('is billed a price typed on it, and pays only a driver that it has', async () => {
    const firm = await moneyFirm(server);
    const driver = await firm.driver();
    const [taken, untaken] = [
      await firm.orderAt('order_arrived', driver),
      await firm.order({ assign_policy: 'manual' }),
    ];
    for (const order of [taken, untaken]) await command(order, 'cancel');
    await edit(taken, { price_for_company: 250, price_for_driver: 100 });
    await expect(edit(untaken, { price_for_driver: 100 })).rejects.toThrow(/nobody to pay/);
    expect(await firm.owed(firm.company, driver)).toEqual([250, 100]);
  });
});

describe('a booking', () => {
  test.each([
    [0, [0, 200, 200]],
    [200, [0, 200, 200]],
    [400, [0, 400, 200]],
    [900, [0, 500, 200]],
  ])('whose first drop was priced at %i and is cancelled costs %j', async (price_for_company, expected) => {
    const firm = await moneyFirm(server);
    const orders = await firm.booking(3);
    await edit(orders[0], { price_for_company });
    await command(orders[0], 'cancel');
    expect(await prices(firm, orders)).toEqual(expected);
    await command(orders[0], 'force_manual');
    expect(await prices(firm, orders)).toEqual([price_for_company, 200, 200]);
  });

  test('does not go back from a door that its way out will never reach', async () => {
    const firm = await moneyFirm(server);
    const driver = await firm.driver();
    const orders = await firm.booking(1, { return_trip: true });
    await give(orders[0], driver);
    await driver.carry(orders[0], 'pickup_done');
    await command(orders[0], 'cancel');
    expect(await prices(firm, orders)).toEqual([0, 0]);
  });

  test('keeps its minimum, also on a drop that was stated before the other was cancelled', async () => {
    const firm = await moneyFirm(server, { minimum_price: 1000 });
    const driver = await firm.driver();
    const [first, second] = await firm.booking(2);
    await give(second, driver);
    await driver.carry(second);
    expect((await firm.issue(firm.company)).net).toBe(200);
    await command(first, 'cancel');
    expect([await prices(firm, [first, second]), await firm.owed(firm.company)]).toEqual([[0, 1000], [800]]);
  });
});

describe('a driver who reached the door', () => {
  test('is paid, and the drop billed once, though the parcel goes back and the order is cancelled', async () => {
    const firm = await moneyFirm(server, { late_cancel_fee: 700 });
    const driver = await firm.driver();
    const [returned, atDoor] = [await failedAt(firm, driver), await firm.orderAt('delivery_arrived', driver)];
    for (const order of [returned, atDoor]) {
      await command(order, 'cancel');
      await server.admin.post(`/orders/${order.id}/force_inject_status`, { status: 'archived' });
      expect(await firm.shown(order)).toEqual([500, 300]);
    }
    expect(await firm.owed(firm.company, driver)).toEqual([1000, 600]);
  });

  test('is paid less where their plan says so, and a second attempt costs its fee and pays its own driver', async () => {
    const firm = await moneyFirm(server, { second_attempt_fee: 150, failed_attempt_percent: 40 });
    const [first, second] = [await firm.driver(), await firm.driver()];
    await server.admin.post(`/users/${first.id}/pay_plans`, {
      pay_plan: { starts_on: '2027-01-01', failed_attempt_percent: 50 },
    });
    const [resent, givenUp] = [await failedAt(firm, first), await failedAt(firm, first)];
    await deliverAgain(resent, second);
    await command(givenUp, 'cancel');
    expect([await firm.shown(resent), await firm.shown(givenUp)]).toEqual([
      [650, 450],
      [200, 150],
    ]);
    expect(await firm.owed(firm.company, first, second)).toEqual([850, 300, 300]);
  });

  test.each([['delivery_done'], ['delivery_arrived', 'delivery_done']])(
    'keeps the pay that was typed for their failed attempt, when that visit goes on to %s',
    async (...statuses) => {
      const firm = await moneyFirm(server);
      const driver = await firm.driver();
      const order = await firm.orderAt('delivery_arrived', driver);
      await driver.report(order, { order_status: 'on_hold' });
      await edit(order, { price_for_driver: 888 });
      for (const status of statuses)
        await server.admin.post(`/orders/${order.id}/force_inject_status`, { status });
      expect(await firm.owed(driver)).toEqual([888]);
    },
  );

  test('is the only one paid: an order completed with no driver pays nothing', async () => {
    const firm = await moneyFirm(server);
    const order = await firm.order({ assign_policy: 'manual' });
    await command(order, 'complete');
    expect(await firm.shown(order)).toEqual([500, 0]);
  });
});

describe('a handover of three orders', () => {
  async function handedOver(more, settings = {}) {
    const firm = await moneyFirm(server);
    await firm.settings(settings);
    const [giver, taker] = [await firm.driver(), await firm.driver()];
    const orders = [];
    for (let count = 0; count < 3; count++) orders.push(await firm.orderAt('pickup_done', giver));
    for (const order of orders) await command(order, 'hand_over', { user_id: taker.id, ...more });
    return { firm, giver, taker, orders };
  }

  test.each([
    ['of the goods', {}, {}, 300],
    ['with fresh goods', { fresh_goods: true }, {}, 300],
    ['at the firm’s own rate', {}, { handover_pay: 120 }, 120],
  ])('%s pays the giver once, and the taker what the app showed', async (_, more, settings, pay) => {
    const { firm, giver, taker, orders } = await handedOver(more, settings);
    expect((await taker.orders()).map(({ price_for_driver }) => price_for_driver)).toEqual([300, 300, 300]);
    for (const order of orders) await taker.carry(order);
    expect(await firm.owed(firm.company, giver, taker)).toEqual([1500, pay, 900]);
    expect((await giver.get(`${MOBILE}/day`)).totals.earnings).toBe(pay);
  });

  test.each([
    [1, [600, 600]],
    [3, [900, 0]],
  ])('of which %i are given back pays %j', async (count, expected) => {
    const { firm, giver, taker, orders } = await handedOver();
    for (const order of orders.slice(0, count)) await give(order, giver);
    for (const [index, order] of orders.entries()) await (index < count ? giver : taker).carry(order);
    expect(await firm.owed(giver, taker)).toEqual(expected);
  });

  test('whose pay is cut by hand leaves no driver owing', async () => {
    const { firm, giver, taker, orders } = await handedOver();
    await taker.carry(orders[0]);
    await edit(orders[0], { price_for_driver: 100 });
    expect(await firm.owed(giver, taker)).toEqual([100, 0]);
  });
});

test('an offer shows what its own driver will get, whatever the order has paid others', async () => {
  const firm = await moneyFirm(server);
  const first = await firm.driver();
  const order = await failedAt(firm, first);
  await first.post(`${MOBILE}/clock_out`);
  const second = await firm.driver({ pay_basis: 'drop', pay_rate: 420 });
  await command(order, 'force_auto');
  await server.pass();
  expect((await second.get(`${MOBILE}/day`)).offers).toMatchObject([{ pay: 420 }]);
});

test('an edit prices an order again by the card that it was booked under, until it is collected or priced by hand', async () => {
  const firm = await moneyFirm(server, {
    weight_bands: [{ over: 10_000, amount: 400 }],
    distance_bands: [
      { up_to: 2000, amount: 0 },
      { up_to: 9000, amount: 150 },
    ],
  });
  const driver = await firm.driver();
  const [waiting, byHand] = [
    await firm.order({ assign_policy: 'manual' }),
    await firm.order({ assign_policy: 'manual' }),
  ];
  const collected = await firm.orderAt('pickup_done', driver);
  await edit(byHand, { price_for_company: 450 });
  await server.admin.put(`/rate_cards/${firm.card.id}`, {
    rate_card: { delivery_fee: 9000, weight_bands: [] },
  });
  for (const order of [waiting, byHand, collected])
    await edit(order, { weight: 20_000, location: north(5000) });
  expect(await prices(firm, [waiting, byHand, collected])).toEqual([1050, 450, 500]);
  expect((await server.admin.get(`/orders/${waiting.id}/events`)).at(-1).details).toEqual({
    price_for_company: { before: 500, after: 1050 },
  });
});
