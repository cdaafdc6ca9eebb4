import { expect, test } from 'vitest';
import { addMinutes } from '../../../domain/time/instants.ts';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { CENTRE, PASSWORD } from '../../support/firm.ts';
import { goTo, tabsOf } from '../../support/menu.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();

test('an admin adds a driver, opens each of their tabs, and rosters them for two weeks', async () => {
  await server.firm();
  const page = await open(`${server.url}/admin/drivers/create`, { session: server.admin });
  const fields = {
    first_name: 'Noor',
    last_name: 'Rider',
    email: 'noor@example.com',
    mobile: '12',
    password: PASSWORD,
    password_confirmation: PASSWORD,
  };
  for (const [name, value] of Object.entries(fields)) await page.locator(`input[name=${name}]`).fill(value);
  await page.getByRole('button', { name: 'Save' }).click();
  await see(page.locator('input[name=mobile][aria-invalid=true]'));
  await page.locator('input[name=mobile]').fill('07700 900456');
  await page.getByRole('button', { name: 'Save' }).click();
  await see(page.getByRole('heading', { name: 'Noor Rider' }));

  for (const tab of await tabsOf(page)) {
    await page.goto(tab);
    await see(page.getByRole('heading', { name: 'Noor Rider' }));
    await expectPage(page.getByRole('progressbar')).toHaveCount(0);
    await expectPage(page.getByRole('main').getByRole('alert')).toHaveCount(0);
    expect(await page.getByRole('main').innerText()).not.toMatch(/\b(people|fields|tabs|resources)\.\w/);
  }

  await goTo(page, 'Shifts');
  await page.getByRole('link', { name: /Add a shift: Noor Rider, Tue/ }).click();
  await page.getByLabel('Repeat for this many more weeks').fill('1');
  await page.getByRole('button', { name: 'Save' }).click();
  await see(page.getByRole('row', { name: /Noor Rider.*09:00–17:00.*8 hrs/ }));
  expect(await seriousAxeFaults(page)).toEqual([]);
  expect(await server.admin.list('shifts')).toHaveLength(2);
});

test('a controller assigns, reassigns and cancels on the dispatch page, and the inbox counts live', async () => {
  const firm = await server.firm();
  const [first, second] = [await firm.driver(), await firm.driver()];
  const controller = await firm.staff('controller');
  const order = await firm.order({ assign_policy: 'manual' });
  const page = await open(`${server.url}/admin/dispatch`, { session: controller });
  const card = page.locator(`[data-order="${order.id}"]`);
  const bar = page.getByRole('region', { name: 'Selection' });
  await card.click();
  for (const driver of [first, second]) {
    await bar.getByRole('button', { name: 'Assign', exact: true }).click();
    await page.getByRole('dialog').getByText(`Sam ${driver.last_name}`, { exact: true }).click();
    await see(page.locator(`[data-driver="${driver.id}"]`).getByText(order.address_line_1));
  }
  await bar.getByRole('button', { name: 'Cancel order' }).click();
  await page.getByRole('dialog').locator('[type=submit]').click();
  await expectPage(card).toHaveCount(0);

  await server.admin.post('/notifications', {
    notification: { user_id: controller.id, message: '<b>Bridge</b> closed' },
  });
  await page.getByRole('link', { name: 'Notifications: 1 unread' }).click();
  await page.getByText('<b>Bridge</b> closed').click();
  await see(page.getByRole('link', { name: 'Notifications: 0 unread' }));
});

test('the inbox and a driver’s activity name an order by its street', async () => {
  const firm = await server.firm();
  const driver = await firm.driver();
  const order = await firm.orderAt('pickup_done', driver);
  await driver.report(order, { event_type: 'message', text: 'The gate is shut' });
  const page = await open(`${server.url}/admin/notifications`, { session: server.admin });
  await see(page.getByRole('row', { name: /The gate is shut/ }).getByText(order.address_line_1));
  await page.goto(`${server.url}/admin/drivers/${driver.id}?tab=activity`);
  await see(page.getByRole('link', { name: order.address_line_1 }).first());
});

test('a user signs in, changes their language and password, and stays signed in', async () => {
  const observer = await (await server.firm()).staff('observer');
  const page = await open(`${server.url}/`);
  await page.getByRole('link', { name: 'Forgot your password?' }).click();
  await see(page.getByRole('heading', { name: 'Forgot your password?' }));
  await page.getByLabel('Email').fill(observer.email);
  await page.getByRole('button', { name: 'Send me a link' }).click();
  await see(page.getByText('Ask an admin for a reset link'));
  await page.getByRole('link', { name: 'Back to sign-in' }).click();
  await page.locator('input[name=password]').fill(PASSWORD);
  await page.getByLabel('Email').fill(observer.email);
  await page.keyboard.press('Enter');

  await page.getByRole('link', { name: observer.last_name }).click();
  await page.getByRole('button', { name: 'Change password' }).click();
  const passwords = {
    current_password: PASSWORD,
    password: 'another long phrase',
    password_confirmation: 'another long phrase',
  };
  for (const [name, value] of Object.entries(passwords))
    await page.locator(`input[name=${name}]`).fill(value);
  await page.keyboard.press('Enter');
  await see(page.getByText('Password changed'));
  await page.getByRole('main').getByRole('combobox').click();
  await page.getByRole('option', { name: 'Italiano' }).click();
  await page.getByRole('button', { name: 'Save' }).click();
  await see(page.getByRole('heading', { name: 'Il mio profilo' }));
});

test.each([
  ['manager', ['Market sectors'], 'market_sectors'],
  [
    'controller',
    ['Shifts', 'Companies', 'Drivers', 'Staff', 'Sites', 'Customers', 'Cities', 'Provider settings', 'Map'],
    'drivers',
  ],
  [
    'observer',
    ['Dispatch', 'Shifts', 'Companies', 'Drivers', 'Sites', 'Customers', 'Provider settings', 'Map'],
    'settings',
  ],
  [
    'dispatcher',
    ['Dispatch', 'Routes', 'Shifts', 'Companies', 'Drivers', 'Provider settings', 'Map'],
    'shifts',
  ],
])('a %s is not offered what is closed to them, and cannot go there', async (role, hidden, path) => {
  const page = await open(`${server.url}/admin/${path}`, {
    session: await (await server.firm()).staff(role),
  });
  await see(page.getByRole('heading', { name: 'Your role does not allow this' }));
  await page.getByRole('navigation').getByRole('link', { name: 'Home' }).waitFor();
  const menu = await page.getByRole('navigation').getByRole('link').allInnerTexts();
  expect(menu.some((item) => item.startsWith('Orders'))).toBe(true);
  expect(menu.filter((item) => hidden.includes(item))).toEqual([]);
});

test('the list of shifts fits 1280 px in German', async () => {
  const firm = await server.firm();
  const driver = await firm.driver({ first_name: 'Maximiliane', last_name: 'Schmidt-Hohenberg' });
  const base = await server.admin.post('/way_points', {
    way_point: { name: 'Hauptbahnhof Nordausgang', city_id: firm.city.id, location: CENTRE },
  });
  const hours = (count) => addMinutes(server.now(), count * 60);
  for (const from of [-1, 200]) {
    const times = { starts_at: hours(from), ends_at: hours(from + 8.5) };
    const shift = { ...times, city_id: firm.city.id, user_id: driver.id, way_point_id: base.id };
    await server.admin.post('/shifts', { shift: { ...shift, transport_type: 'motorbike' } });
  }
  const session = { ...server.admin, language: 'de' };
  const page = await open(`${server.url}/admin/shifts/list`, { session });
  await see(page.getByRole('columnheader', { name: 'Gestempelt' }));
  await see(page.getByText('Schmidt-Hohenberg').first());
  const { x, width } = await page.getByRole('table').boundingBox();
  expect(x + width).toBeLessThanOrEqual(1280 - 16);
});
