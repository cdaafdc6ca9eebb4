import { expect, test } from 'vitest';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { goTo } from '../../support/menu.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();

test('a dispatcher reorders a route, takes that back, and narrows the map and the drawer', async () => {
  const firm = await server.firm();
  const [driver, other] = [await firm.driver(), await firm.driver()];
  const orders = [];
  for (const metres of [300, 900])
    orders.push(
      await firm.orderAt('pickup_done', driver, {
        location: north(metres),
        address_line_1: `${metres} Mill Road`,
      }),
    );
  const page = await open(`${server.url}/admin/dispatch`, { session: server.admin });
  const stops = page.getByRole('listitem', { name: `Sam ${driver.last_name}` }).locator('.stop');
  const streets = orders.map(({ address_line_1 }) => address_line_1);
  const showsStops = (texts) => expectPage(stops).toHaveText(texts);

  await showsStops(streets);
  await stops.last().hover();
  await page.mouse.down();
  await stops.first().hover({ position: { x: 6, y: 10 } });
  await page.mouse.up();
  await showsStops(streets.toReversed());
  await page.keyboard.press('z');
  await showsStops(streets);

  await page.getByRole('navigation').getByRole('link', { name: 'Map' }).click();
  await see(page.getByRole('heading', { name: 'Map' }));
  await page.getByRole('button', { name: 'Filters' }).click();
  await page.getByRole('combobox', { name: 'Drivers' }).click();
  await page.getByRole('option', { name: `Sam ${other.last_name}` }).click();
  await page.keyboard.press('Escape');
  await see(page.getByRole('tab', { name: 'Orders 0' }));
  await page.getByRole('button', { name: 'All', exact: true }).click();
  await see(page.getByRole('tab', { name: 'Orders 2' }));
  for (const order of orders) await driver.carry(order);
  await see(page.getByRole('tab', { name: 'Orders 0' }));
});

test('a dispatcher drags, undoes, uses keys, outlasts a dropped socket and lassos on the map', async () => {
  const firm = await server.firm();
  const driver = await firm.driver();
  const order = await firm.order({ assign_policy: 'manual', location: north(300) });
  const page = await open(`${server.url}/admin/dispatch`, { session: server.admin });
  const row = page.getByRole('list', { name: 'Unassigned' }).getByText(order.number);
  const lane = page.getByRole('listitem', { name: `Sam ${driver.last_name}` });
  const stop = lane.getByRole('button', { name: `Delivery ${order.number}` });

  await row.hover();
  await page.mouse.down();
  await lane.locator('.lane-driver').hover();
  await see(page.getByText('On time'));
  await page.mouse.up();
  await see(stop);
  await page.keyboard.press('z');
  await see(row);
  for (const key of ['j', 'a']) await page.keyboard.press(key);
  await see(page.getByRole('dialog').getByText('On time'));
  await page.keyboard.press('Enter');
  await see(stop);
  expect(await seriousAxeFaults(page)).toEqual([]);

  await page.context().setOffline(true);
  await server.restart();
  await see(page.getByText('The connection is lost'));
  await server.admin.put(`/orders/${order.id}/force_manual`);
  await page.context().setOffline(false);
  await see(row);
  await expectPage(lane.locator('.stop')).toHaveCount(0);
  await expectPage(page.getByText('The connection is lost')).toHaveCount(0);

  await page.getByRole('navigation').getByRole('link', { name: 'Map' }).click();
  await see(page.getByRole('tab', { name: 'Orders 1' }));
  await page.getByRole('button', { name: 'Draw around' }).click();
  const { x, y, width, height } = await page.locator('.lasso').boundingBox();
  await page.mouse.move(x + 60, y + 60);
  await page.mouse.down();
  for (const [dx, dy] of [
    [width - 9, 60],
    [width - 9, height - 9],
    [60, height - 9],
  ])
    await page.mouse.move(x + dx, y + dy);
  await page.mouse.up();
  await see(page.getByRole('region', { name: 'Selection' }).getByText(order.number));
  expect(await seriousAxeFaults(page)).toEqual([]);
  await page.getByRole('button', { name: 'Open 1', exact: true }).click();
  await see(page.getByRole('tab', { name: 'Orders 0' }));
});

test('a change of driver that is refused says why until it is settled, and can be made anyway', async () => {
  const firm = await server.firm();
  const [driver, other] = [await firm.driver(), await firm.driver()];
  const order = await firm.orderAt('pickup_done', driver);
  const page = await open(`${server.url}/admin/orders/${order.id}`, { session: server.admin });
  await page.getByRole('button', { name: 'Change driver' }).click();
  const dialog = page.getByRole('dialog');
  const option = dialog.getByRole('button', { name: `Sam ${other.last_name}` });
  await see(option);
  await other.post(`${MOBILE}/clock_out`);
  await option.click();
  await see(dialog.getByRole('alert'));
  await option.getByText('Assign anyway').click();
  await see(page.getByText('Order assigned'));
  expect((await server.admin.get(`/orders/${order.id}`)).user_id).toBe(other.id);
});

test('next month’s orders stay off today’s board, and a dispatcher gives one out from its own day', async () => {
  const firm = await server.firm();
  const driver = await firm.driver();
  const job_at = new Date(Date.now() + 30 * 86_400_000).toISOString();
  const later = await firm.order({ job_at });
  const page = await open(`${server.url}/admin/dispatch`, { session: server.admin });
  const rowOf = ({ number }) => page.getByRole('list', { name: 'Unassigned' }).getByText(number);
  const lane = page.getByRole('listitem', { name: `Sam ${driver.last_name}` });
  await see(lane);
  const alsoLater = await firm.order({ job_at });
  const todays = await firm.order({ assign_policy: 'manual' });
  await see(rowOf(todays));
  for (const order of [later, alsoLater]) await expectPage(rowOf(order)).toHaveCount(0);

  await page.getByLabel('Day of the orders').fill(later.day);
  await see(rowOf(alsoLater));
  await expectPage(rowOf(todays)).toHaveCount(0);
  await rowOf(later).hover();
  await page.mouse.down();
  await lane.locator('.lane-driver').hover();
  await see(page.getByText('On time'));
  await page.mouse.up();
  await expectPage(rowOf(later)).toHaveCount(0);
  expect(await seriousAxeFaults(page)).toEqual([]);

  await page.getByRole('button', { name: 'Back to today' }).click();
  await see(rowOf(todays));
  await see(lane.getByRole('button', { name: `Delivery ${later.number}` }));
});

test('the board and the map lead with an order’s street, and B opens a new order', async () => {
  const firm = await server.firm();
  await firm.order({ assign_policy: 'manual', address_line_1: '7 Mill Road' });
  const page = await open(`${server.url}/admin/dispatch`, { session: server.admin });
  for (const name of ['Dispatch', 'Map']) {
    await goTo(page, name);
    await see(page.getByRole('heading', { name }));
    await page.locator('.lines b', { hasText: '7 Mill Road' }).click();
    await see(page.getByRole('link', { name: '7 Mill Road' }));
    await page.keyboard.press('b');
    await page.getByRole('dialog', { name: 'New order' }).press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
  }
});
