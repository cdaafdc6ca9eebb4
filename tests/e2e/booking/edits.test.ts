import { expect, test } from 'vitest';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { ADMIN_EMAIL, north, PASSWORD } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();

async function openAs(path, email = ADMIN_EMAIL) {
  const session = await server.anonymous.post('/user_sessions', {
    user_session: { email, password: PASSWORD },
  });
  return open(`${server.url}/admin/${path}`, { session });
}

const button = (page, name) => page.getByRole('button', { name, exact: true });
const ordersOf = ({ company }) => server.admin.list('orders', { company_id: company.id });

/** The server gets the next call to `path`, and the browser never hears its reply. */
const loseReply = (page, path) =>
  page.route(path, (route) => route.fetch().then(() => route.abort()), { times: 1 });

/** Both before the page can draw anything. */
const clickTwice = (target) => target.evaluate((element) => [element.click(), element.click()]);

test('a double click on Import and on Create routes gives one true result', async () => {
  const firm = await server.firm({ place: { warehouse: true } });
  const clerk = await firm.staff('dispatcher');
  const rows = [900, 1800].map(
    (metres) => `${metres} Park Road,a@example.com,${north(metres).lat},-2.998,23:59`,
  );
  const buffer = Buffer.from(['address,email,lat,lng,deadline_at', ...rows].join('\n'));
  const page = await openAs('orders/import', clerk.email);
  await page.locator('input[type=file]').setInputFiles({ name: 'day.csv', mimeType: 'text/csv', buffer });
  await button(page, 'Import 2 orders').click({ trial: true });
  await clickTwice(button(page, 'Import 2 orders'));
  await page.getByText('Orders made: 2').first().waitFor();
  await button(page, 'Undo').waitFor();
  expect(await server.admin.get(`/imports?place_id=${firm.place.id}`)).toHaveLength(1);

  const planning = await openAs(`planning?city=${firm.city.id}`);
  await button(planning, 'Plan routes').click();
  await loseReply(planning, '**/plans/*/commit*');
  await button(planning, 'Create routes').dblclick();
  await planning
    .getByRole('alert')
    .filter({ hasText: /server/i })
    .waitFor();
  await clickTwice(button(planning, 'Create routes'));
  await planning.getByText('1 route stored').waitFor();
  expect(await server.admin.list('runs', { place_id: firm.place.id })).toHaveLength(1);

  await page.reload();
  await page.getByText('day.csv').waitFor();
  expect(await button(page, 'Undo').count()).toBe(0);
});

test('a booking that is corrected after a lost reply is stored once, as the form shows it', async () => {
  const firm = await server.firm();
  const page = await openAs('orders', (await firm.staff('dispatcher')).email);
  await button(page, 'New order').click();
  const typed = {
    'First name': 'Ben',
    'Last name': 'Okafor',
    Email: 'ben@example.com',
    Postcode: 'NP20 3DZ',
  };
  for (const [label, text] of Object.entries(typed)) await page.getByLabel(label).fill(text);
  await page.locator('[name="drops.0.number"]').fill('12');
  await page.getByRole('combobox', { name: 'Street' }).fill('Hill Rise');
  await page.getByRole('textbox', { name: 'Location' }).fill('51.59, -2.998');
  async function bookIt() {
    await button(page, 'Next').click();
    await page.getByLabel(/^Parcels/).waitFor();
    await button(page, 'Next').click();
    await button(page, 'Create order').dblclick();
  }
  await loseReply(page, '**/bookings');
  await bookIt();
  await page
    .getByRole('alert')
    .filter({ hasText: /server/i })
    .waitFor();
  for (const _step of [1, 2]) await button(page, 'Go Back').click();
  await page.getByLabel('First name').fill('Benjamin');
  await bookIt();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await ordersOf(firm)).toMatchObject([{ first_name: 'Benjamin' }]);
});

test('a failed order is moved to another day from the list, and its weight corrected', async () => {
  const firm = await server.firm();
  const driver = await firm.driver();
  const order = await firm.orderAt('delivery_arrived', driver);
  await driver.report(order, { order_status: 'on_hold' });
  const page = await openAs('orders');
  await page.getByRole('row', { name: order.number }).getByRole('checkbox').click();
  await button(page, 'Move to another day').click();
  await page.getByRole('dialog').getByLabel('Day').waitFor();
  expect(await seriousAxeFaults(page, '[role=dialog]')).toEqual([]);
  await button(page.getByRole('dialog'), 'Move to another day').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  const [moved] = await ordersOf(firm);
  expect([moved.status, moved.day > order.day]).toEqual(['open', true]);

  await page.goto(`${server.url}/admin/orders/${order.id}`);
  await button(page, 'Actions').click();
  await page.getByRole('menuitem', { name: 'Edit service, weight and times' }).click();
  await page.getByLabel('Weight').last().fill('2.5');
  await button(page, 'Save').click();
  await page.getByText('2.5 kg').waitFor();
  await page.getByRole('tab', { name: 'Log' }).click();
  await page.getByText('Moved to another day').waitFor();
});

test('a deleted company can be picked for a statement, found in the archive, and restored', async () => {
  const firm = await server.firm();
  const { name, id } = firm.company;
  await firm.orderAt('delivery_done', await firm.driver());
  await server.admin.delete(`/companies/${id}`);
  const page = await openAs('statements?tab=company');
  await page.getByRole('combobox', { name: 'Company' }).fill(name);
  await page.getByRole('option', { name: `${name} (Archived)` }).waitFor();

  await page.goto(`${server.url}/admin/companies`);
  await page.getByLabel('Archived').click();
  await page.getByRole('cell', { name, exact: true }).click();
  await button(page, 'Restore').click();
  await page.getByRole('tab', { name: 'Info' }).waitFor();
  expect(await server.admin.list('places', { company_id: id })).toHaveLength(1);
});
