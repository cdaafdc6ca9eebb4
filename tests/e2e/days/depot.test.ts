import { expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { openPhone, press, signInOnPhone } from '../../support/driverApp.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { goTo, openTab } from '../../support/menu.ts';
import { useServer } from '../../support/server.ts';
import { expectSound } from './steps.ts';

const server = useServer({ realTime: true });
const open = useBrowser();

/** Two bad rows, one with no coordinates, one too heavy for a van, and a heading that is nobody's. */
const FILE = `Usk Books, today's parcels

Order No,Recipient,Ring,Address,Post Code,Latitude,Longitude,Weight,Barcode
B1,Ann Lee,07700 900111,4 Mill Lane,NP20 1AA,51.595,-2.980,2,USK1
B2,Bo Chen,12,6 Hill Rise,NP20 1AB,51.600,-2.998,1,USK2
B3,Cy Diaz,07700 900113,,NP20 2AA,51.576,-2.998,1,USK3
B4,Di Evans,07700 900114,2 Quay Street,NP20 2AB,,,3,USK4
B5,Ed Fox,07700 900115,9 Forge Lane,NP20 2AD,51.580,-2.998,90,USK5`;

const click = (page, name) => page.getByRole('link', { name, exact: true }).first().click();
const orderOf = async (external_id) => (await server.admin.list('orders', { external_id }))[0];

async function enter(field, text) {
  await field.fill(text);
  await field.press('Enter');
}

async function confirm(page, name) {
  await press(page.getByRole('dialog'), name);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent('download'), button.click()]);
  return file.suggestedFilename();
}

const paste = (page, text) =>
  page.evaluate((rows) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', rows);
    document.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
  }, text);

async function importTheFile(page) {
  await page.getByRole('cell', { name: 'Docks depot' }).click();
  await click(page, 'Import orders');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'day.csv', mimeType: 'text/csv', buffer: Buffer.from(FILE) });
  await press(page, 'Columns');
  await page.getByLabel('Ring').selectOption('phone');
  await see(page.getByText('Not a possible phone number'));
  await expectSound(page);
  await enter(page.getByRole('form', { name: 'Row 5' }).getByLabel('Phone'), '07700 900112');
  await enter(page.getByRole('form', { name: 'Row 6' }).getByLabel('Address'), '3 Cardiff Road');
  await press(page, 'Import 5 orders');
  await see(page.getByText('Orders made: 5'));
  expect(await orderOf('B2')).toMatchObject({ phone: '+447700900112', status: 'queued' });
}

async function planTwoRoutes(page) {
  await click(page, 'Plan routes');
  await press(page, 'Set pin');
  await page.getByRole('textbox', { name: 'Location' }).fill('51.568, -2.998');
  await confirm(page, 'Save');

  const tick = page.getByRole('row', { name: 'Ed Fox' }).getByRole('checkbox');
  await tick.click();
  await see(page.getByText('1 order · 90 kg'));
  await tick.click();
  await click(page, 'Plan routes');
  await press(page, 'Limits and breaks');
  await page.getByLabel('Number of routes').fill('2');
  await page.getByLabel('Most stops').fill('2');
  await page.getByLabel('Vehicle capacity').fill('50');
  await expectSound(page);
  await press(page, 'Plan routes');
  await see(page.getByText('over capacity. It would fit with a vehicle that carries 40 kg more.'));
  await page.getByRole('button', { name: '6 Hill Rise' }).click();
  await page.getByRole('button', { name: /→ Vehicle/ }).click();
  await see(page.getByText(/^3 orders/));
  await expectSound(page);
  await press(page, 'Create routes');
  await see(page.getByText('2 routes stored'));
}

/** The route that was left with Ann Lee's parcel alone. */
async function giveOutTheRoute(page, driver) {
  const { run_id } = await orderOf('B1');
  await click(page, 'Driver assignment');
  await press(page.getByRole('row', { name: `Route ${run_id}` }), 'Assign driver');
  await page.getByRole('dialog').getByRole('combobox').click();
  await page.getByRole('option', { name: driver.last_name }).click();
  await confirm(page, 'Assign driver');
  return run_id;
}

async function addALateParcel(page, runId) {
  await openTab(page, 'Pre-orders');
  await click(page, 'Import orders');
  await see(page.getByRole('button', { name: 'Choose a file' }));
  const late =
    'Ref\tName\tRing\tAddress\tLat\tLng\tBarcode\nB6\tZoë Roy\t07700900116\t8 Mill Lane\t51.596\t-2.978\tUSK6';
  await paste(page, late.replace('Barcode', 'Date').replace('USK6', '03/04/2099'));
  await see(page.getByText('03/04/2099 was read as Fri 3 Apr'));
  await press(page, 'Import 1 order');
  await see(page.getByText('Done · Made: 1'));
  await page.getByRole('button', { name: 'Undo' }).first().click();
  await confirm(page, 'Confirm');
  await see(page.getByText('Undone: 1 cancelled'));
  await press(page, 'Another file');
  await see(page.getByRole('button', { name: 'Choose a file' }));
  await paste(page, late);
  await press(page, 'Import 1 order');
  await click(page, 'Plan routes');

  await openTab(page, /^Assign$/);
  await press(page.getByRole('row', { name: '8 Mill Lane' }), 'Put on a route');
  await expectPage(page.getByRole('radio', { name: `Route ${runId}` })).toBeChecked();
  await confirm(page, 'Put on a route');
}

async function printLabels(page, runId) {
  await page.getByRole('tab', { name: 'UTR' }).click();
  await page.getByRole('cell', { name: `Route ${runId}` }).click();
  await enter(page.getByLabel('Scan a parcel onto this route'), 'USK3');
  await see(page.getByRole('alert').getByText(/USK3: Order \S+ is on route/));
  await see(page.getByText('0 of 2 stops'));
  await expectSound(page);
  await press(page, 'Print');
  expect(await download(page, page.getByRole('menuitem', { name: 'Labels, A4' }))).toBe(
    `labels-${runId}.pdf`,
  );
}

async function loadTheVan(phone, driver) {
  await signInOnPhone(phone, driver);
  await press(phone, 'Not now', 'Accept', 'Set off', 'I have arrived', 'Pick up');
  for (const barcode of ['USK1', 'USK3']) await enter(phone.getByLabel('Type a code'), barcode);
  await see(phone.getByText('Wrong parcel: USK3'));
  await see(phone.getByText('1 of 2 scanned'));
  await enter(phone.getByLabel('Type a code'), 'USK6');
  await press(phone, 'Picked up');
}

/** Gives the order whose door stayed shut. */
async function failOneAndDeliverOne(phone) {
  await press(phone, 'I have arrived', 'Problem', 'Cannot deliver');
  await phone.getByLabel('Nobody home').check();
  await phone.getByLabel('What happened?').fill('Rang twice');
  await press(phone, 'Report it', 'I have arrived', 'Delivered', 'Handed back');
  await phone.getByRole('button', { name: /^Yes/ }).click();
  await press(phone, 'Send now');
  const held = () => server.admin.list('orders', { status: 'on_hold', user_id: null });
  await expect.poll(held).toHaveLength(1);
  return (await held())[0];
}

async function takeItBackIn(page, order) {
  await see(page.getByRole('row', { name: order.number }).getByText('Attempt failed'));
  await click(page, order.number);
  await see(page.getByRole('note').getByText(/Attempt failed .* Nobody home · Rang twice/));
  await goTo(page, 'Warehouses');
  await page.getByRole('cell', { name: 'Docks depot' }).click();
  await see(page.getByText(`${order.number} came back undelivered`));
  await press(page, 'Take in without scanning');
  await see(page.getByRole('row', { name: order.number }));
}

async function billTheMerchant(page) {
  await goTo(page, 'Billing');
  await page.getByRole('combobox', { name: 'Period' }).click();
  await page.getByRole('option', { name: '7 days' }).click();
  await page.getByLabel('Tax rate').fill('20');
  await see(page.getByRole('row', { name: /^Total.*£5\.40/ }));
  await page.getByRole('button', { name: /^Issue \(/ }).click();
  await confirm(page, 'Issue them');
  await page.getByRole('link', { name: '1 invoice issued' }).click();
  const pdf = page.getByRole('row', { name: /C-000001.*£5\.40/ }).getByRole('button', { name: 'PDF' });
  expect(await download(page, pdf)).toBe('C-000001.pdf');
}

test('a parcel depot imports, plans, adds a late parcel, loads by scanning, takes one back and bills', async () => {
  const firm = await server.firm({
    company: { delivery_fee: 450, cost_per_mile: 0 },
    place: { name: 'Docks depot', warehouse: true },
  });
  await server.admin.post('/order_resolutions', {
    order_resolution: { reason: 'Nobody home', type: 'fail' },
  });
  const driver = await firm.driver({ clockedIn: false, at: null });
  const page = await open(`${server.url}/admin/warehouses`, { session: server.admin });

  await importTheFile(page);
  await planTwoRoutes(page);
  const runId = await giveOutTheRoute(page, driver);
  await addALateParcel(page, runId);
  await printLabels(page, runId);
  const phone = await openPhone(open, `${server.url}/driver`);
  await loadTheVan(phone, driver);
  await takeItBackIn(page, await failOneAndDeliverOne(phone));
  await billTheMerchant(page);
}, 300_000);
