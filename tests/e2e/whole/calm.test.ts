import { expect, test } from 'vitest';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { expectPage } from '../../support/expectPage.ts';
import { CENTRE } from '../../support/firm.ts';
import { goTo, HUB, HUB_ITEMS, hrefs, MENU_ITEMS, openTab, tabsOf } from '../../support/menu.ts';
import { blemishesOf } from '../../support/screens.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();
const add = (table, key, fields) => server.admin.post(`/${table}`, { [key]: fields });
const openAt = (path, session = server.admin) => open(`${server.url}/admin/${path}`, { session });

/** One of each thing that joins the menu or a row of tabs. */
async function useEverything(firm, driver) {
  const [city_id, company_id, place_id] = [firm.city.id, firm.company.id, firm.place.id];
  const address = { address_line_1: '1 Mill Road', postal_code: 'NP20 2PW', location: CENTRE };
  const vehicle = await add('vehicles', 'vehicle', { plate: 'AB12 CDE' });
  await add('documents', 'document', { vehicle_id: vehicle.id, kind: 'insurance', expires_on: '2099-01-01' });
  await add('places', 'place', { ...address, name: 'Depot', company_id, warehouse: true });
  await add('way_points', 'way_point', { name: 'Market', city_id, location: CENTRE });
  await add('exceptions', 'exception', { name: 'Thermal bag' });
  await add('rate_cards', 'rate_card', { name: 'Usual', city_id });
  await add('shifts', 'shift', {
    user_id: driver.id,
    starts_at: '2099-01-05T09:00',
    ends_at: '2099-01-05T17:00',
  });
  await add(`companies/${company_id}/shops`, 'shop', {
    kind: 'woocommerce',
    place_id,
    name: 'Shop',
    secret: 's',
  });
  const weekly = { name: 'Bread', phone: '07700900111', job_time: '23:00', weekdays: ['sun'] };
  await add('standing_orders', 'standing_order', {
    ...address,
    ...weekly,
    first_name: 'Dee',
    company_id,
    place_id,
  });
  const order = await firm.orderAt('delivery_arrived', driver, { cash_due: 100 });
  await driver.prove(order, 'delivery', { kind: 'collect_money', amount: 100 });
  await driver.carry(order);
  return order;
}

async function menuOf(page) {
  await page.locator(MENU_ITEMS).first().waitFor();
  return (await hrefs(page, MENU_ITEMS)).map((href) => href.split('/').at(-1));
}

// The tests share a store, and this one needs it bare.
test('what a firm does not use is found in the hub and by the search, is explained, and appears with its first record', async () => {
  const firm = await server.firm();
  await firm.driver();
  const page = await openAt('drivers');
  const ofWayPoints = page.getByRole('main').getByText('Waypoint', { exact: true });
  await page.getByRole('columnheader', { name: 'Mobile' }).waitFor();
  await expectPage(ofWayPoints).toHaveCount(0);
  await expectPage(page.getByRole('tab')).toHaveCount(0);

  await add('way_points', 'way_point', { name: 'Quay', city_id: firm.city.id, location: CENTRE });
  await add('vehicles', 'vehicle', { plate: 'XY34 ZAB' });
  await expectPage(page.getByRole('tab')).toHaveText(['Drivers', 'Vehicles']);
  await page.getByRole('columnheader', { name: 'Waypoint' }).waitFor();
  await page.getByRole('link', { name: 'Create' }).click();
  await page.getByText('A base where drivers start their shifts and wait').waitFor();
  await expectPage(page.getByLabel('Exceptions')).toHaveCount(0);

  await goTo(page, 'Routes');
  await page.getByRole('tab', { name: /^UTR.*Has a driver, not yet left/ }).waitFor();
  await page.getByRole('tab', { name: /^OOR.*Being delivered/ }).waitFor();
  await openTab(page, 'Pre-orders');
  await expectPage(page.getByRole('tab', { selected: true })).toHaveText('Pre-orders');

  await page.locator(HUB).click();
  await page.locator(HUB_ITEMS).getByText('Kit or training that an order needs').waitFor();
  expect(await seriousAxeFaults(page)).toEqual([]);
  await page.getByPlaceholder('Find an order').fill('depot');
  await page.getByRole('option', { name: /^Warehouses/ }).click();
  await page.getByRole('heading', { name: 'Warehouses' }).waitFor();
});

test('each role’s menu takes in only what the firm uses, up to 15 items, and no row has more than seven tabs', async () => {
  const firm = await server.firm();
  const pages = { admin: await openAt('profile') };
  for (const role of ['manager', 'controller', 'dispatcher', 'observer'])
    pages[role] = await openAt('profile', await firm.staff(role));
  const optional = ['shifts', 'cash', 'standing_orders', 'shops', 'warehouses', 'vehicles'];
  const joined = {
    admin: ['shifts', 'cash'],
    manager: ['shifts', 'cash'],
    controller: ['cash'],
    observer: [],
  };
  for (const page of Object.values(pages))
    expect((await menuOf(page)).filter((path) => optional.includes(path))).toEqual([]);

  const driver = await firm.driver();
  const order = await useEverything(firm, driver);
  for (const [role, page] of Object.entries(pages)) {
    await page.reload();
    const menu = await menuOf(page);
    expect(menu.length, role).toBeLessThanOrEqual(15);
    expect(menu.filter((path) => optional.includes(path))).toEqual(
      joined[role] ?? ['standing_orders', 'shops'],
    );
  }

  const counts = {
    [`orders/${order.id}`]: 8,
    [`drivers/${driver.id}`]: 17,
    [`companies/${firm.company.id}`]: 15,
    [`places/${firm.place.id}`]: 7,
    [`cities/${firm.city.id}`]: 7,
    runs: 10,
    settings: 15,
    dashboard: 7,
    statements: 7,
    integrations: 7,
    'orders/import': 7,
  };
  const page = pages.admin;
  for (const [path, count] of Object.entries(counts)) {
    await page.goto(`${server.url}/admin/${path}`);
    await expectPage(page.locator('main [role=tablist]').first().getByRole('tab')).toHaveCount(7);
    expect(await tabsOf(page), path).toHaveLength(count);
    expect(await blemishesOf(page), path).toEqual([]);
  }
});

test('in an English browser, a German console picks and reads dates in German, and refuses one that is none', async () => {
  await server.firm();
  const session = { ...server.admin, language: 'de' };
  const page = await open(`${server.url}/admin/holidays/create`, { session, locale: 'en-US' });
  const day = page.locator('input[name=day]');
  await page.locator('input[name=name]').fill('Feiertag');
  await day.fill('31.4.2099');
  await day.press('Enter');
  await expectPage(day).toHaveAttribute('aria-invalid', 'true');
  await day.fill('3.4.2099');
  await page.getByRole('button', { name: 'Kalender öffnen' }).click();
  await expectPage(day).toHaveValue('3. Apr. 2099');
  await page.getByRole('button', { name: 'Nächster Monat' }).click();
  await page.getByRole('heading', { name: 'Mai 2099' }).waitFor();
  await page.getByRole('button', { name: /\b1\. Mai 2099/ }).click();
  await page.locator('[type=submit]').click();
  await expect.poll(() => server.admin.list('holidays')).toMatchObject([{ day: '2099-05-01' }]);
});
