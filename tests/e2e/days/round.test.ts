// A round of 100 drops on a phone whose signal comes and goes, while the office changes it from its own phone.
import { expect, test } from 'vitest';
import { PHONE, seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { openPhone, press, reopen, signInOnPhone } from '../../support/driverApp.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { door } from '../../support/plans.ts';
import { chooseDriver, findOrder, moveStop, POCKET } from '../../support/pocket.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();
const SLOWLY = { timeout: 60_000 };
const DROPS = 100;

const read = ({ id }) => server.admin.get(`/orders/${id}`);
const reaches = (order, status) => expect.poll(async () => (await read(order)).status, SLOWLY).toBe(status);
const isAt = (phone, order) =>
  see(phone.getByRole('heading', { name: order.address_line_1, exact: true, level: 1 }));
const deliver = (phone) => press(phone, 'I have arrived', 'Delivered');

async function enter(field, text) {
  await field.fill(text);
  await field.press('Enter');
}

/** Gives the orders in the order of their drop-offs. The second is for cash, and the third has two parcels. */
async function plannedRound(firm, driver) {
  const deadline_at = new Date(Date.now() + 12 * 3600_000).toISOString();
  const orders = [];
  for (let n = 0; n < DROPS; n++) {
    const more = { 1: { cash_due: 1250, address_line_2: 'Flat 2', note: 'Ring twice' }, 2: { parcels: 2 } }[
      n
    ];
    orders.push(
      await firm.order({
        address_line_1: `${n + 1} Park Road`,
        location: door(n),
        phone: '07700 900111',
        deadline_at,
        ...more,
      }),
    );
  }
  orders.push(await firm.order({ address_line_1: '7 Park Road', location: door(6), deadline_at }));
  const route = {
    starts_at: server.now(),
    user_id: driver.id,
    orders: orders.map(({ id, version }) => ({ id, version })),
  };
  await server.admin.post(`/warehouses/${firm.place.id}/plan/commit`, { routes: [route] });
  return orders;
}

/** The parcel of the last drop-off is nowhere to be found. */
async function load(phone, orders) {
  await press(phone, 'Not now', 'Accept', 'Set off', 'I have arrived');
  await press(phone, 'Pick up');
  for (const { number } of orders.slice(3, 17)) await enter(phone.getByLabel('Type a code'), `${number}-1`);
  await see(phone.getByRole('status').filter({ hasText: 'Stop 17 · 17 Park Road' }));
  await reopen(phone);
  await press(phone, 'Pick up');
  await see(phone.getByText('14 of 102 scanned'));
  await phone.getByLabel(`Missing${orders[99].number}-1`).check();
  await press(phone, 'The rest are aboard', 'Send now');
  await reaches(orders[0], 'delivery_started');
  await expect.poll(() => read(orders[99]), SLOWLY).toMatchObject({ status: 'on_hold', user_id: null });
}

async function makeMistakes(phone, [first], customer) {
  await press(phone, 'I have arrived', 'Send now');
  await reaches(first, 'delivery_arrived');
  await press(phone, 'Not here yet');
  await reaches(first, 'delivery_started');
  await see(customer.getByText('You’re the next stop'));
  await deliver(phone);
  await press(phone, 'Undo');
  await isAt(phone, first);
  expect((await read(first)).status).not.toBe('delivery_done');
  await press(phone, 'Problem');
  await press(phone, 'With a neighbour');
  await phone.getByLabel('Which neighbour?').fill('Number 3');
  await press(phone, 'Delivered', 'Send now');
  await see(customer.getByText('Left with a neighbour: Number 3'));
}

async function meetTroubleOffline(phone, orders) {
  await phone.context().setOffline(true);
  await press(phone, 'Door');
  await phone.getByLabel('Note about the door').fill('Second bell');
  await press(phone, 'Save the note', 'I have arrived');
  await press(phone, 'Hand over');
  await phone.getByLabel('Cash collected').fill('1250');
  await expectPage(phone.getByRole('button', { name: 'Delivered' })).toBeDisabled();
  await phone.getByLabel('Cash collected').fill('10');
  await phone.getByLabel('Tick if you really took £10.00').check();
  await press(phone, 'Delivered', 'I have arrived', 'Problem', 'Refused in part');
  await phone.getByLabel(`Not delivered${orders[2].number}-2`).check();
  await see(phone.getByText(`Stays in your van, to take back: ${orders[2].number}-2`));
  await press(phone, 'Delivered', 'Problem', 'Wrong address');
  await press(phone, 'Report it', 'Send now');
  await phone.getByRole('button', { name: 'Steps saved to send' }).click();
  await see(phone.getByRole('listitem').filter({ hasText: 'Cannot deliver 4 Park Road' }));
  await press(phone, 'Close');
}

async function takeOneOutOfTurn(phone, order, passedOver) {
  await press(phone, 'Stops');
  await enter(phone.getByRole('searchbox'), `${order.number}-1`);
  await press(phone, 'Go here next');
  await reaches(order, 'delivery_started');
  expect((await read(order)).eta_at < (await read(passedOver)).eta_at).toBe(true);
  await deliver(phone);
}

async function takeABreak(phone, next) {
  await press(phone, 'Send now', 'Break', '30 mins', 'Send now');
  const minutesAway = async () => (Date.parse((await read(next)).eta_at) - Date.parse(server.now())) / 60_000;
  await expect.poll(minutesAway, SLOWLY).toBeGreaterThan(29);
  await press(phone, 'End the break');
  await expect.poll(minutesAway, SLOWLY).toBeLessThan(29);
}

test('a round of 100 drops is worked to its end, and nobody is misinformed', {
  timeout: 400_000,
}, async () => {
  const firm = await server.firm({ place: { warehouse: true } });
  const driver = await firm.driver({ transport_type: 'van' });
  const other = await firm.driver({ first_name: 'Olu' });
  const orders = await plannedRound(firm, driver);
  const phone = await openPhone(open, `${server.url}/driver`);
  await phone.setViewportSize({ width: 360, height: 640 });
  await signInOnPhone(phone, driver);
  await load(phone, orders);
  expect(await seriousAxeFaults(phone)).toEqual([]);
  const customer = await open(orders[0].tracking_url, PHONE);
  await makeMistakes(phone, orders, customer);
  await customer.close();

  await meetTroubleOffline(phone, orders);
  const office = await open(`${server.url}/admin`, { ...POCKET, session: await firm.staff('manager') });
  await findOrder(office, orders[60]);
  await press(office, 'Change driver');
  await chooseDriver(office, other);
  await server.admin.put(`/orders/${orders[70].id}/cancel`, {});
  await phone.context().setOffline(false);
  await reaches(orders[4], 'delivery_started');
  await moveStop(office, driver, orders[50], 1);
  await office.close();
  await isAt(phone, orders[50]);
  await phone.getByRole('button', { name: 'Changes to your route: 3' }).click();
  for (const news of ['Off your route: 61 Park Road', 'to take back: 71 Park Road', 'Next: 51 Park Road'])
    await see(phone.getByRole('dialog').getByText(news));
  await press(phone, 'Got it');
  await reaches(orders[4], 'pickup_done');
  await deliver(phone);
  await takeOneOutOfTurn(phone, orders[80], orders[4]);
  await takeABreak(phone, orders[4]);

  const rest = orders.slice(4, 99).filter((order) => ![50, 60, 70, 80].some((n) => orders[n] === order));
  for (const [index, order] of rest.entries()) {
    if (index % 25 === 0) await phone.context().setOffline(index % 50 === 0);
    await isAt(phone, order);
    await deliver(phone);
  }
  await phone.context().setOffline(false);
  await press(phone, 'Handed back');
  await expectPage(phone.getByRole('dialog').locator('.card')).toHaveCount(3);
  await press(phone, 'Yes, I have left them', 'Send now');
  await expect.poll(driver.orders, SLOWLY).toEqual([]);
  await expectPage(phone.getByRole('button', { name: /route|sent/ })).toHaveCount(0);

  const outcomes = { 3: 'on_hold', 60: 'assigned', 70: 'order_cancelled', 99: 'on_hold' };
  expect((await Promise.all(orders.map(read))).map(({ status }) => status)).toEqual(
    orders.map((_, n) => outcomes[n] ?? 'delivery_done'),
  );
  const kinds = (await server.admin.list('tickets', {})).map(({ kind }) => kind);
  expect(kinds).toEqual(expect.arrayContaining(['pickup_failed', 'cash_short']));
  expect(kinds).not.toContain('report_kept');
});
