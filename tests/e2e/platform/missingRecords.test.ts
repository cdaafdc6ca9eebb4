import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { press } from '../../support/driverApp.ts';
import { see } from '../../support/expectPage.ts';
import { north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';
import { expectSound, fill, input, pick, submit, typedPoint } from '../days/steps.ts';

const server = useServer({ realTime: true });
const open = useBrowser();
const openAt = (path) => open(`${server.url}/admin/${path}`, { session: server.admin });
const follow = (page, name) => page.getByRole('link', { name, exact: true }).click();

test('in an empty store, each page that lacks a record leads to its form', async () => {
  const page = await openAt('');
  for (const [path, offer, form] of [
    ['planning', 'Add a city', 'cities'],
    ['addresses', 'Add a city', 'cities'],
    ['drivers/import', 'Add a city', 'cities'],
    ['orders/import', 'Add a site', 'places'],
    ['messages', 'Add a driver', 'drivers'],
    ['runs?tab=pre_orders', 'Add a warehouse', 'warehouses'],
    ['places/create', 'There is none yet. Create one first', 'companies'],
    ['warehouses/create', 'There is none yet. Create one first', 'cities'],
  ]) {
    await page.goto(`${server.url}/admin/${path}`);
    await follow(page, offer);
    await page.waitForURL(`**/admin/${form}/create`);
    await see(page.getByRole('button', { name: 'Save' }));
  }
});

test('a refusal that names what is missing leads there too', async () => {
  const firm = await server.firm();
  await firm.orderAt('delivery_done', await firm.driver());
  const day = DateTime.now().setZone('Europe/London').toISODate();
  const { id } = await server.admin.post('/statements', {
    statement: { party: 'company', party_id: firm.company.id, from: day, to: day, tax_percent: 20 },
  });
  const page = await openAt(`statements/${id}`);
  await press(page, 'Send by email');
  await follow(page, 'Set up mail');
  await page.waitForURL('**/admin/settings?tab=mail');
});

test('a warehouse is made without a company, and its orders and files ask whose they are', async () => {
  const [firm] = [await server.firm(), await server.firm()];
  const florist = await server.admin.post('/companies', {
    company: { name: 'Florist', city_id: firm.city.id, postal_code: 'NP20 1FX' },
  });
  const page = await openAt('runs?tab=pre_orders');
  await follow(page, 'Add a warehouse');
  await fill(page, { name: 'Docks depot', address_line_1: '1 Dock Way', postal_code: 'NP20 2NP' });
  expect(await input(page, 'company_id').count()).toBe(0);
  await pick(page, 'city_id', firm.city.name);
  expect(await page.getByLabel('Find a street or postcode').inputValue()).toBe('1 Dock Way, NP20 2NP');
  await page.getByRole('textbox', { name: 'Location' }).fill(typedPoint(north(-900)));
  await expectSound(page);
  await submit(page);

  await follow(page, 'Import orders');
  await see(page.getByText('Choose the company whose orders these are.'));
  await page.getByRole('combobox', { name: 'Company that pays' }).click();
  await page.getByRole('option', { name: 'Florist' }).click();
  const buffer = Buffer.from(
    'Name,Phone,Address,Postcode,Latitude,Longitude\nAnn Lee,07700 900111,4 Mill Lane,NP20 1AA,51.595,-2.98',
  );
  await page.locator('input[type=file]').setInputFiles({ name: 'day.csv', mimeType: 'text/csv', buffer });
  await press(page, 'Import 1 order');
  await see(page.getByText('Orders made: 1'));

  await page.goto(`${server.url}/admin/orders`);
  await press(page, 'New order');
  await input(page.getByRole('dialog'), 'place_id').fill('Docks');
  await page.getByRole('option', { name: 'Docks depot' }).click();
  await page.getByRole('combobox', { name: 'Company that pays' }).fill(firm.company.name);
  await page.getByRole('option', { name: firm.company.name }).click();
  await submit(page);
  await fill(page, {
    'drops.0.first_name': 'Cara',
    'drops.0.email': 'cara@example.com',
    'drops.0.last_name': 'Jones',
    'drops.0.number': '12',
    'drops.0.street': 'Park Road',
    'drops.0.postal_code': 'NP20 2PW',
  });
  await page.getByRole('textbox', { name: 'Location' }).fill(typedPoint(north(900)));
  await press(page, 'Next');
  await input(page, 'drops.0.cash_due').press('Enter');
  await see(page.getByText('Total £'));
  await submit(page);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  const orders = await server.admin.list('orders', { city_id: firm.city.id });
  expect(orders.map(({ company_id, status }) => [company_id, status]).sort()).toEqual([
    [firm.company.id, 'queued'],
    [florist.id, 'queued'],
  ]);

  await page.goto(`${server.url}/admin/standing_orders/create`);
  await pick(page, 'company_id', 'Florist');
  await expect.poll(() => input(page, 'place_id').inputValue()).toBe('Docks depot');
});
