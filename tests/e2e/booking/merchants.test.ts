import { expect, test } from 'vitest';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();
const button = (within, name) => within.getByRole('button', { name, exact: true });

test('an admin makes a rate card, and an order costs what the try-it box said', async () => {
  const firm = await server.firm();
  const page = await open(`${server.url}/admin/companies/${firm.company.id}?tab=rate_cards`, {
    session: server.admin,
  });
  await page.getByRole('link', { name: 'Add', exact: true }).click();
  await page.getByRole('textbox', { name: /^Name/ }).fill('Town');
  await page.getByLabel('Delivery fee').fill('4');
  async function addRow(name, cells) {
    const group = page.getByRole('group', { name, exact: true });
    await button(group, 'Add').click();
    for (const [label, value] of Object.entries(cells)) await group.getByLabel(label).fill(value);
  }
  await addRow('Distance bands', { 'Up to': '3.5', Amount: '2.50' });
  await addRow('Zones', { Name: 'Centre', Amount: '1' });
  await addRow('Time-of-day surcharges', { From: '00:00', Until: '00:00', Percent: '10' });
  await button(page, 'Save').click();
  const zones = page.getByRole('group', { name: 'Zones' });
  await see(zones.getByText('Each zone needs postcodes'));
  await zones.getByLabel('Postcodes').fill('NP20');
  const tryIt = page.getByRole('region', { name: 'Try it' });
  await tryIt.getByLabel('Postcode').fill('np20 2pw');
  await expectPage(tryIt.getByRole('status')).toHaveText('Total £8.25');
  expect(await seriousAxeFaults(page)).toEqual([]);
  await button(page, 'Save').click();
  await page.getByRole('row', { name: /Town/ }).click();
  await button(page.getByRole('group', { name: 'Time-of-day surcharges' }), 'Remove').click();
  await zones.getByLabel('Amount').fill('1.75');
  await button(page, 'Save').click();
  await expect
    .poll(() => server.admin.list('rate_cards'))
    .toMatchObject([{ surcharges: [], zones: [{ amount: 175 }] }]);
  await expectPage(button(page, 'Save')).toBeEnabled();

  const order = await firm.order({ assign_policy: 'manual' });
  expect(order.price_for_company).toBe(825);

  await page.goto(`${server.url}/admin/orders/${order.id}?tab=basket`);
  await button(page, 'Actions').click();
  await page.getByRole('menuitem', { name: 'Add an extra' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('What for').fill('Bridge toll');
  await dialog.getByLabel('Charge').fill('2.40');
  await button(dialog, 'Add').click();
  await see(page.getByRole('row', { name: 'Extra: Bridge toll £2.40', exact: true }));
  await see(page.getByRole('row', { name: 'Zone: Centre £1.75', exact: true }));
});

test('a clerk sets up a standing order and skips a date', async () => {
  const firm = await server.firm();
  const page = await open(`${server.url}/admin/standing_orders/create`, {
    session: await firm.staff('dispatcher'),
  });
  const form = page.getByRole('main');
  await form.getByRole('textbox', { name: /^Name/ }).fill('Monday bread');
  await form.getByRole('combobox', { name: /^Days/ }).click();
  await page.getByRole('option', { name: 'Mon', exact: true }).click();
  await page.keyboard.press('Escape');
  await form.getByLabel(/^Time/).fill('07:30');
  await form.getByLabel('First day').fill('2099-01-01');
  await form.getByLabel('Phone').fill('07700 900123');
  await form.getByRole('textbox', { name: /^Address(?!,)/ }).fill('12 Park Road');
  await expectPage(form.getByRole('combobox', { name: /^Site/ })).toHaveValue(firm.place.name);
  await button(form, 'Save').click();
  await page.getByRole('tab', { name: 'Dates' }).click();
  const row = page.getByRole('row', { name: /^Mon,? 12 Jan 07:30/ });
  await button(row, 'Skip').click();
  await see(row.getByText('Skipped'));
  expect(await seriousAxeFaults(page)).toEqual([]);
  expect(await server.admin.list('standing_orders')).toMatchObject([
    { weekdays: ['mon'], skipped_dates: ['2099-01-12'] },
  ]);
});
