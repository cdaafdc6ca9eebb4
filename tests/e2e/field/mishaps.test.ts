// What goes wrong between a driver's thumb, the office and the round.
import { expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { openPhone, press, reopen, setSignal, signInOnPhone } from '../../support/driverApp.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { north } from '../../support/firm.ts';
import { POCKET } from '../../support/pocket.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();
const SLOWLY = { timeout: 30_000 };

const read = ({ id }) => server.admin.get(`/orders/${id}`);
const reaches = (order, status) => expect.poll(async () => (await read(order)).status, SLOWLY).toBe(status);
const parcelsOf = async ({ id }) => (await server.admin.get(`/orders/${id}/parts`)).parcels;
const button = (page, name) => page.getByRole('button', { name, exact: true });
const hold = ({ id }) => server.admin.post(`/orders/${id}/force_inject_status`, { status: 'on_hold' });

/** Each order is at `status`, at a door of its own unless its fields say otherwise. */
async function onTheRoad(status, ...all) {
  const firm = await server.firm();
  const driver = await firm.driver({ transport_type: 'van' });
  const orders = [];
  for (const [index, fields] of all.entries()) {
    const door = { address_line_1: `${index + 1} Park Road`, location: north(1000 * (index + 1)) };
    orders.push(await firm.orderAt(status, driver, { ...door, ...fields }));
  }
  const phone = await openPhone(open, `${server.url}/driver`);
  await phone.setViewportSize({ width: 360, height: 640 });
  await signInOnPhone(phone, driver);
  await press(phone, 'Not now');
  return { firm, driver, orders, phone };
}

test('a double tap or click takes one step, and each stop keeps its number', async () => {
  const { orders, phone } = await onTheRoad('pickup_done', {}, {});
  const { x, y } = await button(phone, 'I have arrived').boundingBox();
  // The second comes as soon as the next button is there, and is dated as a bounce is.
  const touches = await phone.context().newCDPSession(phone);
  const timestamp = Date.now() / 1000;
  for (const [index, name] of ['I have arrived', 'Delivered'].entries()) {
    await expectPage(button(phone, name)).toBeEnabled();
    for (const [type, touchPoints] of [
      ['touchStart', [{ x: x + 20, y: y + 20 }]],
      ['touchEnd', []],
    ])
      await touches.send('Input.dispatchTouchEvent', {
        type,
        touchPoints,
        timestamp: timestamp + 0.2 * index,
      });
  }
  await press(phone, 'Send now');
  await reaches(orders[0], 'delivery_arrived');
  await button(phone, 'Delivered').dblclick({ delay: 100 });
  await see(phone.getByText('Delivered · 1 Park Road'));
  await see(phone.getByText('Stop 2', { exact: true }));
});

test('an arrival by position leaves the big button as it was, and gives way to the driver’s choice', async () => {
  const near = (metres) => ({ location: north(metres) });
  const { driver, orders, phone } = await onTheRoad('pickup_done', near(100), near(200), near(300));
  await reaches(orders[0], 'delivery_started');
  await driver.moveTo(north(60));
  await see(button(phone, 'Not here yet'));
  await press(phone, 'I have arrived', 'Delivered', 'Send now');
  await reaches(orders[1], 'delivery_started');

  await setSignal(phone, false);
  await driver.moveTo(north(140));
  await reaches(orders[1], 'delivery_arrived');
  await press(phone, 'Stops');
  await phone.getByRole('button', { name: '3 Park Road' }).click();
  await press(phone, 'Go here next');
  await setSignal(phone, true);
  await reaches(orders[2], 'delivery_started');
  await reaches(orders[1], 'pickup_done');
});

test('a change to a stop comes up over its open sheet, and names the order', async () => {
  const door = { address_line_1: '5 Hill Street', location: north(1000), cash_due: 1000 };
  const { orders, phone } = await onTheRoad('pickup_done', door, { ...door, first_name: 'Ben' });
  await press(phone, 'I have arrived', 'Send now', 'Hand over');
  await server.admin.put(`/orders/${orders[1].id}/cancel`, {});
  const news = phone.getByRole('dialog', { name: 'Your route has changed' });
  await see(news.getByText(`to take back: 5 Hill Street · Ben Customer · ${orders[1].number}`));
  await press(phone, 'Got it');
  await expectPage(phone.getByLabel('Cash collected')).toHaveCount(1);
  await hold(orders[0]);
  await see(news.getByText('On hold, do not go'));
  await press(phone, 'Got it');
  await expectPage(phone.getByRole('dialog')).toHaveCount(0);
  await press(phone, 'Handed back');
  await expectPage(phone.getByText('Try the delivery again')).toHaveCount(0);
});

test('an order that the office holds can be taken back at the end of the day', async () => {
  const { driver, orders, phone } = await onTheRoad('pickup_done', {});
  await reaches(orders[0], 'delivery_started');
  await hold(orders[0]);
  await press(phone, 'Handed back', 'Got it', 'Yes, I have left them', 'Send now');
  await expect.poll(driver.orders, SLOWLY).toEqual([]);
  expect(await parcelsOf(orders[0])).toMatchObject([{ holder: 'site' }]);
  await see(phone.getByText('Nothing to carry'));
});

test('missing parcels outlast a reload; one turns up, and the office sends the other by itself', async () => {
  const {
    firm,
    orders: [order],
    phone,
  } = await onTheRoad('pickup_arrived', { parcels: 3 });
  await press(phone, 'Pick up');
  for (const n of [2, 3]) await phone.getByLabel(`Missing${order.number}-${n}`).check();
  await reopen(phone);
  await press(phone, 'Pick up');
  await see(phone.getByText('Parcels left behind: 2'));
  await press(phone, 'Picked up', 'Send now', 'Find parcel');
  await phone.getByLabel('Type a code').fill(`${order.number}-2`);
  await phone.keyboard.press('Enter');
  await press(phone, 'Take it aboard', 'Send now');
  await see(phone.getByText('Parcels: 2'));
  await expect
    .poll(() => parcelsOf(order), SLOWLY)
    .toMatchObject([{}, { holder: 'driver' }, { holder: 'site' }]);

  const office = await open(`${server.url}/admin/orders/${order.id}`, {
    ...POCKET,
    session: await firm.staff('manager'),
  });
  await see(office.getByText(`Left without these parcels: ${order.number}-3`));
  await press(office, 'Actions');
  await office.getByRole('menuitem', { name: 'Split order' }).click();
  await expectPage(office.getByLabel(`${order.number}-3`)).toBeChecked();
  await office.getByRole('dialog').locator('[type=submit]').click();
  await expect.poll(() => parcelsOf(order), SLOWLY).toHaveLength(2);
});

test('a note that does not fit the screen says so, and a stop for later waits for the driver', async () => {
  const window_start_at = new Date(Date.now() + 4 * 3600_000).toISOString();
  const note = `${'Through the yard and up the stairs. '.repeat(12)}Mind the dog.`;
  const { orders, phone } = await onTheRoad('pickup_done', { note, window_start_at });
  await press(phone, 'More below ↓');
  await expectPage(button(phone, 'More below ↓')).toHaveCount(0);
  expect((await read(orders[0])).status).toBe('pickup_done');
  await press(phone, 'Set off');
  await reaches(orders[0], 'delivery_started');
});
