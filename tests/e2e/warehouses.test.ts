import { expect, test } from 'vitest';
import { seriousAxeFaults, useBrowser } from '../support/browser.ts';
import { ADMIN_EMAIL, north, PASSWORD } from '../support/firm.ts';
import { useServer } from '../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();

test('a planner drafts routes, moves a stop, and sends a van out with its labels', async () => {
  const firm = await server.firm({ place: { warehouse: true } });
  const orders = [];
  for (const metres of [900, 1800, -900, -1800])
    orders.push(await firm.order({ location: north(metres), weight: 1000 }));
  const heavy = await firm.order({ weight: 90_000 });
  const driver = await firm.driver();
  const session = await server.anonymous.post('/user_sessions', {
    user_session: { email: ADMIN_EMAIL, password: PASSWORD },
  });
  const page = await open(`${server.url}/admin/warehouses/${firm.place.id}?tab=planning`, { session });
  const press = (name, within = page) => within.getByRole('button', { name }).first().click();

  const tick = page.getByRole('row', { name: heavy.number }).getByRole('checkbox');
  await tick.click();
  await page.getByText('1 order · 90 kg').waitFor();
  await tick.click();
  await page.getByLabel('Number of routes').fill('2');
  await page.getByLabel('Most stops').fill('2');
  await page.getByLabel('Vehicle capacity').fill('50');
  expect(await seriousAxeFaults(page)).toEqual([]);
  await press('Plan routes');
  await page.getByText('over capacity').waitFor();
  await press(orders[0].number);
  await press(/→ Vehicle/);
  await page.getByText(/^3 orders/).waitFor();
  expect(await seriousAxeFaults(page)).toEqual([]);
  await press('Create routes');
  await page.getByText('2 routes created').waitFor();

  await page.getByRole('link', { name: 'Driver assignment' }).click();
  await page.getByRole('checkbox', { name: 'Select this row' }).first().waitFor();
  expect(await seriousAxeFaults(page)).toEqual([]);

  const { run_id } = await server.admin.get(`/orders/${orders[0].id}`);
  await page.goto(`${server.url}/admin/runs/${run_id}`);
  await page.getByLabel('Scan a parcel onto this route').fill(`${heavy.number}-1`);
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: heavy.number }).waitFor();
  await press('Assign driver');
  await page.getByRole('combobox').click();
  await page.getByRole('option', { name: driver.last_name }).click();
  await press('Assign driver', page.getByRole('dialog'));
  await page.getByText('Under the roof').waitFor();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await driver.orders()).toHaveLength(4);
  expect(await seriousAxeFaults(page)).toEqual([]);

  await press('Print');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'Labels, A4' }).click(),
  ]);
  expect(download.suggestedFilename()).toBe(`labels-${run_id}.pdf`);
}, 90_000);
