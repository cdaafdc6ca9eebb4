import { expect, test } from 'vitest';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { openPhone, press, signInOnPhone } from '../../support/driverApp.ts';
import { see } from '../../support/expectPage.ts';
import { north } from '../../support/firm.ts';
import { goodsScene } from '../../support/goods.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const open = useBrowser();
const SLOWLY = { timeout: 30_000 };

const office = (path) => open(`${server.url}/admin/${path}`, { session: server.admin });

async function phoneOf(driver) {
  const page = await openPhone(open, `${server.url}/driver`);
  await signInOnPhone(page, driver);
  await press(page, 'Not now');
  return page;
}

test('a silent driver’s ticket moves their work, and the next driver fetches and returns a failed parcel', async () => {
  const { firm, a, b, failed, openTickets, stateOf } = await goodsScene(server);
  await firm.settings({ max_orders_per_driver: 10 });
  const refused = await failed(a, { parcels: 2, address_line_1: '3 Mill Lane' });
  const cancelled = await firm.orderAt('pickup_done', a, { address_line_1: '40 Bridge Street' });
  await server.admin.put(`/orders/${cancelled.id}/cancel`, {});
  await server.pass(120);
  await a.moveTo(north(900));
  await server.pass(20 * 60);
  await b.moveTo(north(200));
  const [ticket] = await openTickets({ driver_id: a.id, kind: 'driver_silent' });

  const route = await office(`runs/${cancelled.run_id}`);
  await press(route, 'Hand over stops');
  await see(route.getByRole('dialog').getByText(`${refused.number}-1, ${refused.number}-2`));
  await press(route, 'Close', 'Cancel route');
  await see(route.getByRole('dialog').getByText('40 Bridge Street'));

  const page = await office(`tickets/${ticket.id}`);
  await see(page.getByRole('link', { name: a.mobile }));
  await see(page.locator('.leaflet-marker-icon'));
  await press(page, 'Move their work');
  await page.getByRole('dialog').getByRole('combobox').fill(b.last_name);
  await page.getByRole('option').click();
  expect(await seriousAxeFaults(page, '[role=dialog]')).toEqual([]);
  await press(page, 'Confirm');
  await see(page.getByText(`Sam ${b.last_name} is to fetch them`).first());

  const phone = await phoneOf(b);
  await see(phone.getByRole('button', { name: 'Pick up', exact: true }));
  await phone.context().setOffline(true);
  await press(phone, 'Pick up', 'Picked up', 'Handed back', 'Yes, I have left them', 'Send now');
  await phone.context().setOffline(false);
  const holders = async () =>
    (await Promise.all([refused, cancelled].map(stateOf))).map((state) => state.holders[0]).sort();
  await expect.poll(holders, SLOWLY).toEqual(['site', 'site']);
});

test('a delivery made offline stops the next driver, and its ticket shows both sides', async () => {
  const { firm, a, b, late, openTickets } = await goodsScene(server);
  const order = await firm.orderAt('pickup_done', a, { parcels: 2 });
  const other = await firm.orderAt('pickup_done', a);
  await server.pass(120);
  const page = await office(`orders/${order.id}`);
  await press(page, 'Change driver');
  await see(page.getByText(`Also on board, and staying there: ${other.number}`));
  await page.getByLabel('Give those goods up').check();
  await page.getByRole('button', { name: b.last_name }).click();
  await expect.poll(b.orders, SLOWLY).toHaveLength(1);
  await b.carry(order, 'pickup_done');
  await server.pass(120);
  await late(a, order, 'delivery_done', 3);

  const phone = await phoneOf(b);
  const notice = phone.getByRole('button', { name: `Stop: ${order.number} is no longer yours` });
  await see(notice);
  await notice.click();
  await notice.waitFor({ state: 'hidden' });
  const [spare] = await openTickets({ order_id: order.id, kind: 'goods_given_up' });
  await page.goto(`${server.url}/admin/tickets/${spare.id}`);
  await see(page.getByText(`old parcels ${order.number}-1`));
  await phone.getByRole('button', { name: 'are not needed any more' }).click();
  await press(phone, 'Handed back');
  await expect.poll(() => openTickets({ order_id: order.id }), SLOWLY).toHaveLength(1);

  const [ticket] = await openTickets({ order_id: order.id });
  await page.goto(`${server.url}/admin/tickets/${ticket.id}`);
  for (const text of ['What the office did', 'Gave up the goods on board', 'reported', 'With the customer'])
    await see(page.getByText(text));
});

test('removing a driver or a site asks where the work goes, and then does both', async () => {
  const { firm, a } = await goodsScene(server);
  const order = await firm.orderAt('pickup_done', a);
  const page = await office(`drivers/${a.id}?tab=roles`);
  await page.getByRole('radio', { name: /^Controller/ }).check();
  await press(page, 'Save');
  await see(page.getByRole('dialog').getByText(`${order.number}-1`));
  await page.getByLabel('Take them back').check();
  await press(page, 'Confirm');
  await expect
    .poll(async () => (await server.admin.get(`/users/${a.id}`)).user_type, SLOWLY)
    .toBe('controller');

  await page.goto(`${server.url}/admin/places/${firm.place.id}`);
  await press(page, 'Delete', 'Confirm');
  await see(page.getByLabel('Into'));
  await page.getByLabel('Cancel the orders').check();
  await press(page, 'Confirm');
  await see(page.getByText('Deleted'));
  expect((await server.admin.get(`/orders/${order.id}`)).status).toBe('order_cancelled');
});

test('the split dialog shares weight and basket as the parcels, and moves the cash that is typed', async () => {
  const goods = { parcels: 4, weight: 40_000, cash_due: 5000, items: [{ name: 'Red wine', quantity: 24 }] };
  const order = await (await server.firm()).order({ assign_policy: 'manual', ...goods });
  const page = await office(`orders/${order.id}`);
  await press(page, 'Actions');
  await page.getByRole('menuitem', { name: 'Split order' }).click();
  for (const n of [3, 4]) await page.getByLabel(`${order.number}-${n}`).check();
  await page.getByRole('dialog').getByLabel('Cash').fill('20');
  await see(
    page.getByRole('row', { name: 'Red wine' }).getByRole('cell', { name: '12', exact: true }).last(),
  );
  await see(page.getByRole('cell', { name: '£30.00' }));
  await press(page, 'Split order');
  await see(page.getByText('This is the new order'));
  expect(await server.admin.get(`/orders/${order.id}`)).toMatchObject({
    weight: 20_000,
    cash_due: 3000,
    items: [{ quantity: 12 }],
  });
});

test('the ticket of a split-off order leads to the order that the driver worked on', async () => {
  const { firm, a, late, partsOf, openTickets } = await goodsScene(server);
  const order = await firm.orderAt('pickup_arrived', a, { parcels: 2 });
  const parcel_ids = (await partsOf(order)).parcels.map(({ id }) => id);
  const split = { parcel_ids: parcel_ids.slice(1), assign_policy: 'manual' };
  const copy = await server.admin.post(`/orders/${order.id}/duplicate`, split);
  await late(a, order, 'pickup_done', 0, { parcel_ids });
  const [ticket] = await openTickets({ order_id: copy.id });
  const page = await office(`tickets/${ticket.id}`);
  await see(page.getByText(`their steps on order ${order.number} count for this one too`));
  await page.getByRole('link', { name: order.number }).click();
  await page.waitForURL(`**/orders/${order.id}`);
});

test('the ticket for parcels left at a warehouse names their sender', async () => {
  const { firm, a, openTickets } = await goodsScene(server, { place: { warehouse: true } });
  const pickup = { address_line_1: '3 Rose Lane', location: north(-800) };
  const order = await firm.orderAt('pickup_done', a, { place_id: null, pickup });
  await server.admin.post(`/warehouses/${firm.place.id}/send_through`, { order_ids: [order.id] });
  await a.report(order, { event_type: 'returned' });
  await server.admin.put(`/orders/${order.id}/cancel`);
  const [ticket] = await openTickets({ order_id: order.id });
  const page = await office(`tickets/${ticket.id}`);
  await see(page.getByText('Sender: 3 Rose Lane'));
});

test('a sixth wrong PIN is said so, and does not look delivered', async () => {
  const { firm, a, stateOf } = await goodsScene(server);
  await firm.settings({ proof_delivery_pin: 'mandatory' });
  const order = await firm.orderAt('delivery_arrived', a);
  for (let tries = 0; tries < 5; tries++) await a.prove(order, 'delivery', { kind: 'pin', text: 'none' });
  const phone = await phoneOf(a);
  await press(phone, 'Hand over');
  await phone.getByRole('textbox', { name: 'PIN' }).fill('0000');
  await press(phone, 'Delivered');
  await see(phone.getByText('Too many wrong PINs'));
  expect((await stateOf(order)).status).toBe('delivery_arrived');
  await press(phone, 'Cannot deliver', 'Report it', 'Send now');
  await expect.poll(async () => (await stateOf(order)).status, SLOWLY).toBe('on_hold');
});
