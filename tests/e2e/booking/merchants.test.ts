import { expect, test } from 'vitest';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();
const button = (within, name) => within.getByRole('button', { name, exact: true });

async function fillMondayBread(page, form) {
  await form.getByRole('textbox', { name: /^Name/ }).fill('Monday bread');
  await form.getByRole('combobox', { name: /^Days/ }).click();
  await page.getByRole('option', { name: 'Mon', exact: true }).click();
  await page.keyboard.press('Escape');
  await form.getByLabel(/^Time/).fill('07:30');
  await form.getByLabel('First day').fill('2099-01-01');
  await form.getByLabel('Phone').fill('07700 900123');
  await form.getByRole('textbox', { name: /^Address(?!,)/ }).fill('12 Park Road');
}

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

test('a standing order can leave from the firm’s own warehouse', async () => {
  const firm = await server.firm();
  const { address_line_1, postal_code, location } = firm.place;
  const depot = { name: 'Main depot', warehouse: true, shared: true, city_id: firm.city.id };
  await server.admin.post('/places', { place: { ...depot, address_line_1, postal_code, location } });
  const page = await open(`${server.url}/admin/standing_orders/create`, {
    session: await firm.staff('dispatcher'),
  });
  const form = page.getByRole('main');
  await expectPage(form.getByRole('combobox', { name: /^Company/ })).toHaveValue(firm.company.name);
  await fillMondayBread(page, form);
  await form.getByRole('combobox', { name: /^Site/ }).fill('Main');
  await page.getByRole('option', { name: /Main depot/ }).click();
  await button(form, 'Save').click();
  await see(page.getByRole('tab', { name: 'Dates' }));
});

test('a clerk sets up a standing order, skips a date and changes another', async () => {
  const firm = await server.firm();
  const page = await open(`${server.url}/admin/standing_orders/create`, {
    session: await firm.staff('dispatcher'),
  });
  const form = page.getByRole('main');
  await fillMondayBread(page, form);
  await expectPage(form.getByRole('combobox', { name: /^Site/ })).toHaveValue(firm.place.name);
  await button(form, 'Save').click();
  await page.getByRole('tab', { name: 'Dates' }).click();
  const row = page.getByRole('row', { name: /^Mon,? 12 Jan/ });
  await button(row, 'Skip').click();
  await see(row.getByText('Skipped'));
  const next = page.getByRole('row', { name: /^Mon,? 19 Jan/ });
  await button(next, 'Change').click();
  await page.getByRole('dialog').getByLabel(/^Day/).fill('2099-01-21');
  await page
    .getByRole('dialog')
    .getByLabel(/^Parcels/)
    .fill('3');
  await button(page, 'Save').click();
  await see(next.getByText(/Moved to Wed,? 21 Jan/));
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await seriousAxeFaults(page)).toEqual([]);
  const [saved] = await server.admin.list('standing_orders', { company_id: firm.company.id });
  expect(saved).toMatchObject({ weekdays: ['mon'], skipped_dates: ['2099-01-12'], on_holidays: 'skip' });
  expect(saved.changed_dates).toEqual([{ day: '2099-01-19', moved_to: '2099-01-21', parcels: 3 }]);
  await button(next, 'Undo').click();
  await see(next.getByText('As usual'));
});

test('a clerk books an order again from its row, with a pickup window', async () => {
  const firm = await server.firm();
  const parcels = [
    { barcode: 'OWN-1', weight: 900, volume: 4000 },
    { weight: 100, volume: 500 },
  ];
  const window = { window_start_at: '2099-01-05T14:00', window_end_at: '2099-01-05T16:00' };
  const first = await firm.order({
    parcels,
    ...window,
    address_line_1: 'Unit 4',
    external_id: 'X1',
    service_seconds: 90,
  });
  const page = await open(`${server.url}/admin/orders`, { session: await firm.staff('dispatcher') });
  await button(page, `More for ${first.number}`).click();
  await page.getByRole('menuitem', { name: 'Book again' }).click();
  await button(page, 'Next').click();
  await expectPage(page.getByRole('textbox', { name: 'Time at the door' })).toHaveValue('1.5');
  await button(page, 'Pickup times and note').click();
  await page.getByLabel('Collect from').fill('2099-01-05T12:00');
  await page.getByLabel('Collect by').fill('2099-01-05T11:00');
  await button(page, 'Next').click();
  await expectPage(page.getByLabel('Collect by')).toHaveAttribute('aria-invalid', 'true');
  await page.getByLabel('Collect by').fill('2099-01-05T13:00');
  await button(page, 'Next').click();
  await button(page, 'Create order').click();
  await see(page.getByText(/^Order .* created/));

  const second = (await server.admin.list('orders', { company_id: firm.company.id })).find(
    ({ id }) => id !== first.id,
  );
  expect(second).toMatchObject({
    external_id: second.number,
    address_line_1: 'Unit 4',
    deadline_at: first.deadline_at,
  });
  expect(await server.admin.get(`/orders/${second.id}/parts`)).toMatchObject({
    jobs: [{ place_id: firm.place.id, window_end_at: '2099-01-05T13:00:00.000Z' }, { service_seconds: 90 }],
    parcels: [{ ...parcels[0], barcode: `${second.number}-1` }, parcels[1]],
  });
});
