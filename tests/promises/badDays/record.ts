// Works random bad days on a built checkout of bd4fff5, and keeps its store with what its statements had still to
// bill and pay: node --import tsx tests/promises/badDays/record.ts CHECKOUT [SEED]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { ADMIN_EMAIL, createFirm, MOBILE, north, STEPS, signIn } from '../../support/firm.ts';
import { startProcess } from '../../support/serverProcess.ts';
import { BAD_DAYS } from './files.ts';

const CARD = {
  name: 'Card',
  extra_drop_fee: 200,
  minimum_price: 1000,
  late_cancel_fee: 700,
  second_attempt_fee: 150,
  surcharges: [{ from: '00:00', until: '00:00', percent: 10, amount: 30 }],
};

function commandsOf(admin, drivers) {
  const put = (name, body) => (order) => admin.send('PUT', `/orders/${order.id}/${name}`, body);
  const driverOf = async (order) => {
    const { user_id } = await admin.get(`/orders/${order.id}`);
    return drivers.find(({ id }) => id === user_id);
  };
  const carry = (statuses) => async (order, number) => {
    if (!(await driverOf(order)))
      await admin.send('PUT', `/orders/${order.id}`, {
        order: { user_id: drivers[number % 3].id },
        force: true,
      });
    const driver = await driverOf(order);
    for (const order_status of driver ? statuses : []) {
      const { status, body } = await driver.report(order, { order_status });
      if (status < 300 && order_status === 'delivery_arrived' && number % 2)
        await driver.prove(body, 'delivery', { kind: 'collect_money', amount: 400 + number });
    }
  };
  const price = (name) => (order, number) =>
    admin.send('PUT', `/orders/${order.id}`, { [name]: 100 * number });
  return [
    ...[2, 4, 6, 7].map((count) => carry(STEPS.slice(0, count))),
    carry([...STEPS.slice(0, 6), 'on_hold']),
    async (order) => (await driverOf(order))?.report(order, { event_type: 'returned' }),
    carry([...STEPS.slice(0, 6), 'on_hold', ...STEPS.slice(4)]),
    ...[4, 7].map((count) => async (order, number) => {
      await carry(STEPS.slice(0, 4))(order, number);
      await put('hand_over', { user_id: drivers[(number + 1) % 3].id, fresh_goods: number > 7, force: true })(
        order,
      );
      await carry(STEPS.slice(0, count))(order, number);
    }),
    ...['cancel', 'cancel', 'complete', 'force_manual'].map((name) => put(name)),
    ...['price_for_company', 'price_for_driver'].map(price),
    (order, number) =>
      admin.send('POST', `/orders/${order.id}/extras`, {
        extra: { note: 'Toll', price_for_company: 50 + number, price_for_driver: 40 },
      }),
    (order, number) =>
      admin.send('POST', `/orders/${order.id}/force_inject_status`, {
        status: number > 3 ? 'archived' : 'order_cancelled',
      }),
  ];
}

async function work(url, seed) {
  const admin = await signIn(() => url, ADMIN_EMAIL);
  const firm = await createFirm(() => url, admin, { company: { delivery_fee: 500 } });
  await firm.settings({ drop_fixed_cost: 300, max_orders_per_driver: 100, geofence: 'disabled' });
  await admin.post('/rate_cards', { rate_card: { ...CARD, city_id: firm.city.id } });
  const drivers = [
    await firm.driver(),
    await firm.driver({ pay_basis: 'drop', pay_rate: 420 }),
    await firm.driver({ pay_basis: 'distance', pay_rate: 90 }),
  ];
  const orders = [];
  for (let number = 0; number < 45; number++) {
    const { place_id, ...drop } = firm.orderBody({
      location: north(500 + 300 * (number % 7)),
      cash_due: 450,
    }).order;
    const booking = { place_id, assign_policy: 'manual', drops: Array(1 + (number % 3)).fill(drop) };
    orders.push(...(await admin.post('/bookings', { company_id: firm.company.id, booking })).orders);
  }
  const period = { from: localDay(-2), to: localDay(2) };
  const parties = [
    { party: 'company', party_id: firm.company.id },
    ...drivers.map(({ id }) => ({ party: 'driver', party_id: id })),
  ].map((party) => ({ ...party, ...period }));
  const step = fc.tuple(
    fc.constantFrom(...commandsOf(admin, drivers)),
    fc.constantFrom(...orders),
    fc.nat(9),
  );
  for (const [index, [command, order, number]] of fc
    .sample(fc.noBias(step), { seed, numRuns: 360 })
    .entries()) {
    await command(order, number);
    if (index === 150) for (const statement of parties) await admin.post('/statements', { statement });
  }
  for (const driver of drivers) await driver.send('POST', `${MOBILE}/clock_out`);
  const due = [];
  for (const query of parties) {
    const { net, cash, prices } = await admin.get(`/statements/preview?${new URLSearchParams(query)}`);
    due.push({ query, net, cash, prices: Object.fromEntries(prices) });
  }
  return due;
}

function localDay(daysAhead) {
  return new Date(Date.now() + daysAhead * 86_400_000).toISOString().slice(0, 10);
}

const [checkout, seed = 1] = process.argv.slice(2);
const main = resolve(checkout, 'dist/server/cli/main.js');
const dataDir = mkdtempSync(join(tmpdir(), 'waybill-bad-days-'));
const server = await startProcess({ dataDir }, undefined, [], main);
const due = await work(server.url, Number(seed)).finally(() => server.kill('SIGTERM'));
writeFileSync(BAD_DAYS.due, `${JSON.stringify(due, null, 2)}\n`);
rmSync(BAD_DAYS.store, { force: true });
execFileSync(process.execPath, [main, 'backup', BAD_DAYS.store, '--data', dataDir]);
rmSync(dataDir, { recursive: true });
