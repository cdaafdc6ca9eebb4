import { expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

async function paste(page, rows) {
  await page.getByLabel('Paste rows').fill(rows.map((cells) => cells.join('\t')).join('\n'));
  await press(page, 'Read rows');
}

test('pasted rows with no headings are checked, keep a column in the note, and are booked', async () => {
  const firm = await server.firm();
  const page = await open(`${server.url}/admin/orders/import`, { session: await firm.staff('dispatcher') });
  await paste(page, [
    ['Ann Lee', '4 Mill Lane, Newport NP20 1AA', '07700 900111', '£4.50', 'no nuts'],
    ['Bo Chen', '6 Hill Rise, Newport NP20 1AB', '07700 900112', '€3.00', ''],
  ]);
  await page.getByRole('row', { name: /Ann Lee.*\+447700900111.*£4\.50/ }).waitFor();
  await page.getByText('The amount is in EUR').waitFor();
  await press(page, '#5: no nuts');
  await press(page, 'It is right as read');
  await press(page, 'Import 2 orders');
  await page.getByText('Orders made: 2').waitFor();
  const orders = await server.admin.list('orders', { company_id: firm.company.id, q: 'Ann' });
  expect(orders).toMatchObject([{ cash_due: 450, note: '#5: no nuts', postal_code: 'NP20 1AA' }]);
});

/** Runs in the browser. No frame comes until `runFrames`, as on a busy computer. */
function holdFrames() {
  const frames = [];
  window.requestAnimationFrame = (draw) => frames.push(draw);
  window.cancelAnimationFrame = (id) => delete frames[id - 1];
  window.runFrames = () => frames.filter(Boolean).map((draw) => draw(performance.now()));
}

test('a preview’s map that is left before its frame is drawn raises no error', async () => {
  const firm = await server.firm();
  const page = await open(`${server.url}/admin/orders/import`, { session: await firm.staff('dispatcher') });
  await page.addInitScript(holdFrames);
  await page.reload();
  await paste(page, [
    ['Name', 'Address', 'Phone', 'Lat', 'Lng'],
    ['Ann Lee', '4 Mill Lane', '07700 900111', '51.595', '-2.98'],
  ]);
  await page.locator('.map canvas').waitFor();
  await page.getByRole('link', { name: 'Home' }).click();
  await page.locator('.map').waitFor({ state: 'detached' });
  await expect(page.evaluate('void runFrames()')).resolves.toBeUndefined();
});

test('drivers are imported from their list, mended in place, and each handed a sign-in code', async () => {
  const [firm] = [await server.firm(), await server.firm()];
  const page = await open(`${server.url}/admin/drivers`, { session: await firm.staff('manager') });
  await page.getByRole('link', { name: 'Import', exact: true }).click();
  await page.getByText('Choose the city').waitFor();
  await page.getByRole('combobox', { name: 'City' }).fill(firm.city.name);
  await page.getByRole('option').last().click();
  await paste(page, [
    ['Name', 'Email', 'Mobile'],
    ['Dai Rees', 'dai@example.com', '07700 900501'],
    ['Eli Roy', 'eli', '07700 900502'],
  ]);
  await page.getByRole('form', { name: 'Row 3' }).getByLabel('Email').fill('eli@example.com');
  await press(page, 'Apply');
  await press(page, 'Import 2 rows');
  await press(page.getByRole('group', { name: 'Eli Roy' }), 'Sign-in code');
  expect(await page.getByRole('dialog').textContent()).toMatch(/\w{5}-\w{5}/);
});
