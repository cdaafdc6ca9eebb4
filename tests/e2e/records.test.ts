import { readFileSync } from 'node:fs';
import { expect as expectPage } from '@playwright/test';
import { expect, test } from 'vitest';
import { seriousAxeFaults, useBrowser } from '../support/browser.ts';
import { PASSWORD } from '../support/firm.ts';
import { PNG } from '../support/samples.ts';
import { useServer } from '../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();
const see = (locator) => expectPage(locator).toBeVisible({ timeout: 20_000 });
const button = (page, name) => page.getByRole('button', { name, exact: true });
const input = (page, name) => page.locator(`input[name=${name}]`);

async function fill(page, fields) {
  for (const [name, value] of Object.entries(fields)) await input(page, name).fill(value);
}

/** `within` keeps to a dialog, as the list behind it may have a filter of the same name. */
async function pick(page, label, typed, option, within = page) {
  await within.getByRole('combobox', { name: label }).fill(typed);
  await page.getByRole('option', { name: option }).click();
}

/** Colours are judged once everything has faded in. */
async function expectSound(page) {
  await page.mouse.move(0, 0);
  await page.evaluate(() =>
    Promise.allSettled(
      document
        .getAnimations()
        .filter((each) => each instanceof CSSTransition)
        .map((each) => each.finished),
    ),
  );
  expect(await seriousAxeFaults(page)).toEqual([]);
  expect(await page.getByRole('main').innerText()).not.toMatch(
    /\b(common|fields|home|network|resources|settings|tabs)\.\w/,
  );
}

test('the checklist takes a new admin from an empty store to a first order', async () => {
  const page = await open(`${server.url}/admin`, { session: server.admin });
  const start = (step) => page.getByRole('link', { name: `Start: ${step}` }).click();
  async function save(done) {
    await button(page, 'Save').click();
    await see(page.getByText(`${done} of 7 steps done`));
  }
  await see(page.getByText('0 of 7 steps done'));
  await expectSound(page);

  await start('Add your city');
  await fill(page, { name: 'Newport' });
  await pick(page, 'Country', 'united k', 'United Kingdom');
  await page.getByRole('textbox', { name: 'Location' }).fill('51.584, -2.998');
  await expectSound(page);
  await save(1);

  await start('Draw a service area');
  await fill(page, { name: 'Centre' });
  await button(page, 'Save').click();
  await see(page.getByText('Draw at least three corners'));
  for (const [x, y] of [
    [100, 60],
    [500, 60],
    [500, 380],
    [100, 380],
  ])
    await page.locator('.map').click({ position: { x, y } });
  const outline = page.getByRole('textbox', { name: 'Outline' });
  await page
    .locator('.map-corner.middle')
    .first()
    .dragTo(page.locator('.map'), { targetPosition: { x: 300, y: 20 }, steps: 3 });
  await expectPage(outline).toHaveValue(/^(.+\n){4}.+$/);
  await page.locator('.map-corner:not(.middle)').nth(1).dblclick();
  await expectPage(outline).toHaveValue(/^(.+\n){3}.+$/);
  await expectSound(page);
  await save(2);

  await start('Add a company');
  await fill(page, { name: 'Bakery', postal_code: 'NP20 1FX', delivery_fee: '4.5', phone: '12' });
  await button(page, 'Save').click();
  await see(page.getByText('Could not create it: Phone: Not a possible phone number'));
  await expectPage(input(page, 'phone')).toHaveAttribute('aria-invalid', 'true');
  await fill(page, { phone: '020 7946 0123' });
  await save(3);

  await start('Add a site');
  await fill(page, { name: 'High Street', address_line_1: '1 High Street', postal_code: 'NP20 1FX' });
  await page.locator('.map').click();
  await save(4);

  await start('Add a driver');
  await fill(page, {
    first_name: 'Noor',
    last_name: 'Rider',
    email: 'noor@example.com',
    mobile: '07700 900456',
    password: PASSWORD,
    password_confirmation: PASSWORD,
  });
  await save(5);

  await start('Plan the rota');
  await page.getByRole('link', { name: /Add a shift: Noor Rider, Tue/ }).click();
  await button(page, 'Save').click();
  await see(page.getByRole('row', { name: /Noor Rider.*09:00/ }));
  await page.getByRole('link', { name: 'Home' }).click();

  await start('Book the first order');
  const dialog = page.getByRole('dialog');
  const next = () => dialog.locator('[type=submit]').click();
  const drop = {
    first_name: 'Cara',
    last_name: 'Jones',
    email: 'cara@example.com',
    number: '12',
    street: 'Park Road',
    postal_code: 'NP20 2PW',
  };
  for (const [name, value] of Object.entries(drop)) await input(dialog, `"drops.0.${name}"`).fill(value);
  await dialog.getByRole('textbox', { name: 'Location' }).fill('51.59, -2.998');
  await next();
  await see(dialog.getByLabel('Parcels'));
  await next();
  await button(page, 'Create order').click();
  await see(page.getByRole('row', { name: /12 Park Road/ }));

  await page.getByRole('link', { name: 'Home' }).click();
  await see(page.getByRole('link', { name: '1 Pending' }));
  await expectPage(page.getByText('steps done')).toHaveCount(0);
  await expectSound(page);
  const [area] = await server.admin.list('service_areas');
  expect(await server.admin.list('orders')).toMatchObject([
    { price_for_company: 450, service_area_id: area.id, currency: 'GBP' },
  ]);
});

test('a changed form warns before it is left, and a stale edit shows what the other person changed', async () => {
  const firm = await server.firm();
  const manager = await firm.staff('manager');
  const path = `/companies/${firm.company.id}`;
  const page = await open(`${server.url}/admin${path}`, { session: server.admin });
  await fill(page, { contact: 'Mine', mobile: '07700 900111' });
  await page.getByRole('tab', { name: 'Logo' }).click();
  await button(page, 'Keep editing').click();

  await manager.put(path, { company: { name: 'Renamed', contact: 'Theirs', delivery_fee: 900 } });
  await see(page.getByRole('heading', { name: 'Renamed' }));
  await button(page, 'Save').click();
  const warning = page.getByRole('alert').filter({ hasText: 'Someone else changed this record' });
  await expectPage(warning).toContainText(new RegExp(`${manager.last_name}.*Theirs.*£12.00.*£9.00`), {
    timeout: 20_000,
  });
  expect((await server.admin.get(path)).contact).toBe('Theirs');

  await button(page, 'Save').click();
  await expectPage(input(page, 'mobile')).toHaveValue('+447700900111', { timeout: 20_000 });
  expect(await server.admin.get(path)).toMatchObject({ name: 'Renamed', contact: 'Mine', delivery_fee: 900 });
  await page.getByRole('tab', { name: 'History' }).click();
  await see(page.getByText(/Changed · Ada Admin/));

  await page.getByRole('tab', { name: 'Logo' }).click();
  const upload = (buffer) =>
    page.locator('input[type=file]').setInputFiles({ name: 'logo.png', mimeType: 'image/png', buffer });
  await upload(Buffer.from('no picture'));
  await see(page.getByText('Logo upload error: Must be a PNG'));
  await upload(PNG);
  await expectPage(page.getByRole('img', { name: 'Renamed' })).toHaveJSProperty('naturalWidth', 1, {
    timeout: 20_000,
  });

  await page.getByRole('tab', { name: 'Waypoints' }).click();
  await button(page, 'New waypoint').click();
  await input(page.getByRole('dialog'), 'name').fill('Quay');
  await page.getByRole('textbox', { name: 'Location' }).fill('51.58, -2.99');
  await button(page, 'Save').click();
  await page.getByRole('row', { name: /Quay/ }).getByRole('button', { name: 'Detach' }).click();
  await see(page.getByText('This company has no waypoints'));

  await page.getByRole('tab', { name: 'Sites' }).click();
  await button(page, 'Export').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'CSV' }).click(),
  ]);
  expect(
    readFileSync(await download.path(), 'utf8')
      .trim()
      .split('\n'),
  ).toEqual([expect.any(String), expect.stringContaining(firm.place.name)]);

  await page.getByRole('tab', { name: 'Info' }).click();
  await fill(page, { contact: 'Never saved' });
  await button(page, 'Delete').click();
  await button(page, 'Confirm').click();
  await page.waitForURL(/\/admin\/companies(\?|$)/);
  expect((await server.admin.send('GET', path)).status).toBe(404);
});

test('a site overrides an inherited setting, goes back to it, and prints its code', async () => {
  const { place, settings } = await server.firm();
  await settings({ max_invites: 8 });
  const stored = async () =>
    (await server.admin.get(`/object_settings?level=place&owner_id=${place.id}`)).filter(({ own }) => own);
  const page = await open(`${server.url}/admin/places/${place.id}?tab=settings`, { session: server.admin });
  const invites = page.getByLabel('Invites per round');
  await see(page.getByText('From the city: 8'));
  await expectPage(invites).toBeDisabled();
  await page.getByRole('switch', { name: 'Custom settings' }).click();
  await invites.fill('101');
  await button(page, 'Save').click();
  await see(page.getByText('Must be 100 or less'));
  await invites.fill('2');
  await button(page, 'Save').click();
  await see(page.getByText('Saved', { exact: true }));
  expect(await stored()).toMatchObject([{ code: 'max_invites', value: 2 }]);
  await expectSound(page);
  await button(page, 'Reset').click();
  await button(page, 'Save').click();
  await expect.poll(stored, { timeout: 20_000 }).toEqual([]);

  await page.getByRole('tab', { name: 'QR code' }).click();
  await page.getByRole('switch', { name: 'QR code' }).click();
  await see(button(page, 'Print'));
  await page.emulateMedia({ media: 'print' });
  await see(page.getByRole('img', { name: 'QR code' }));
  await expectPage(page.locator('nav')).toBeHidden();
  await page.emulateMedia({ media: 'screen' });

  await page.getByRole('tab', { name: 'Warehouse' }).click();
  await button(page, 'Convert to a warehouse').click();
  await button(page.getByRole('dialog'), 'Convert to a warehouse').click();
  await see(page.getByText('This site is a warehouse'));
  await page.getByRole('link', { name: 'Sites' }).first().click();
  await see(page.getByRole('cell', { name: place.name }));
  await expectSound(page);
});

test('a stored secret is kept when the rest of its form is saved', async () => {
  const page = await open(`${server.url}/admin/settings?tab=mail`, { session: server.admin });
  const node = async (code) =>
    (await server.admin.get('/object_settings')).find((each) => each.code === code);
  await fill(page, { smtp_password: 'hush-hush' });
  await button(page, 'Save').click();
  await expectPage(input(page, 'smtp_password')).toHaveValue('', { timeout: 20_000 });
  await fill(page, { smtp_user: 'post' });
  await button(page, 'Save').click();
  await expect.poll(() => node('smtp_user'), { timeout: 20_000 }).toMatchObject({ value: 'post' });
  expect(await node('smtp_password')).toMatchObject({ own: true, value: null });
});

test('a setting that someone else changed meanwhile is shown before it is overwritten', async () => {
  const firm = await server.firm();
  const manager = await firm.staff('manager');
  const id = `company.${firm.company.id}.max_invites`;
  const theirs = (value) => manager.put(`/object_settings/${id}`, { object_setting: { value } });
  const page = await open(`${server.url}/admin/companies/${firm.company.id}?tab=settings`, {
    session: server.admin,
  });
  const invites = input(page, 'max_invites');
  const warning = page.getByRole('alert').filter({ hasText: 'Someone else changed' });
  await invites.fill('2');
  await theirs(9);
  await button(page, 'Save').click();
  await expectPage(warning).toContainText(new RegExp(`${manager.last_name}.*Invites per round59`), {
    timeout: 20_000,
  });
  await expectPage(invites).toHaveValue('2');
  await button(page, 'Save').click();
  await see(page.getByText('Saved', { exact: true }));
  expect((await server.admin.get(`/companies/${firm.company.id}/history`))[0].changes).toEqual({
    'settings.max_invites': { before: 9, after: 2 },
  });
});
