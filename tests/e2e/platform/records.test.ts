import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { openTab } from '../../support/menu.ts';
import { PNG } from '../../support/samples.ts';
import { useServer } from '../../support/server.ts';
import { expectSound, fill, input } from '../days/steps.ts';

const server = useServer({ realTime: true });
const open = useBrowser();
const button = (page, name) => page.getByRole('button', { name, exact: true });

test('after the first delivery, an area is drawn and a shift planned, and the set-up goes with the next order', async () => {
  const firm = await server.firm();
  const driver = await firm.driver({ clockedIn: false });
  await server.admin.put(`/orders/${(await firm.order({ assign_policy: 'manual' })).id}/cancel`);
  await firm.orderAt('delivery_done', await firm.driver({ first_name: 'Bo' }));
  const page = await open(`${server.url}/admin`, { session: server.admin });
  const start = (step) => page.getByRole('link', { name: step }).click();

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
  await button(page, 'Save').click();

  await start('Home');
  await start('Plan the rota');
  await page.getByRole('link', { name: `Add a shift: Sam ${driver.last_name}, Tue` }).click();
  await button(page, 'Save').click();
  await see(page.getByRole('row', { name: /Sam.*09:00/ }));
  await firm.order({ assign_policy: 'manual' });
  await start('Home');
  await see(page.getByRole('link', { name: '1 Pending' }));
  await expectPage(page.getByText('Your first order')).toHaveCount(0);
  expect((await server.admin.get(`/places/${firm.place.id}`)).service_area_id).not.toBeNull();
});

test('a day and a time are picked with the arrow keys', async () => {
  const page = await open(`${server.url}/admin/standing_orders/create`, { session: server.admin });
  async function pickByKeys(name, typed, keys) {
    await input(page, name).fill(typed);
    for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
    await see(page.locator('.MuiPopover-paper :focus'));
    for (const key of [...keys, 'Enter']) await page.keyboard.press(key);
    return input(page, name).inputValue();
  }
  expect(await pickByKeys('starts_on', '28.3.2031', ['ArrowDown', 'ArrowLeft'])).toBe('3 Apr 2031');
  expect(await pickByKeys('job_time', '14:10', ['ArrowDown'])).toBe('14:30');
});

test('a changed form warns before it is left, and a stale edit shows what the other person changed', async () => {
  const firm = await server.firm();
  const manager = await firm.staff('manager');
  const path = `/companies/${firm.company.id}`;
  const page = await open(`${server.url}/admin${path}`, { session: server.admin });
  await fill(page, { contact: 'Mine', mobile: '07700 900111' });
  await openTab(page, 'Logo');
  await button(page, 'Keep editing').click();

  await manager.put(path, { company: { name: 'Renamed', contact: 'Theirs', delivery_fee: 900 } });
  await see(page.getByRole('heading', { name: 'Renamed' }));
  await button(page, 'Save').click();
  const warning = page.getByRole('alert').filter({ hasText: 'Someone else changed this record' });
  await expectPage(warning).toContainText(new RegExp(`${manager.last_name}.*Theirs.*£12.00.*£9.00`));
  expect((await server.admin.get(path)).contact).toBe('Theirs');

  await button(page, 'Save').click();
  await expectPage(input(page, 'mobile')).toHaveValue('+447700900111');
  expect(await server.admin.get(path)).toMatchObject({ name: 'Renamed', contact: 'Mine', delivery_fee: 900 });
  await openTab(page, 'History');
  await see(page.getByText(/Changed · Ada Admin/));

  await openTab(page, 'Logo');
  const upload = (buffer) =>
    page.locator('input[type=file]').setInputFiles({ name: 'logo.png', mimeType: 'image/png', buffer });
  await upload(Buffer.from('no picture'));
  await see(page.getByText('Logo upload error: Must be a PNG'));
  await upload(PNG);
  await expectPage(page.getByRole('img', { name: 'Renamed' })).toHaveJSProperty('naturalWidth', 1);

  await openTab(page, 'Waypoints');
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
  await expect.poll(stored).toEqual([]);

  await page.getByRole('tab', { name: 'QR code' }).click();
  await page.getByRole('switch', { name: 'QR code' }).click();
  await see(button(page, 'Print'));
  await page.emulateMedia({ media: 'print' });
  await see(page.getByRole('img', { name: 'QR code' }));
  await expectPage(page.locator('nav')).toBeHidden();
  await page.emulateMedia({ media: 'screen' });

  await openTab(page, 'Warehouse');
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
  await expectPage(input(page, 'smtp_password')).toHaveValue('');
  await fill(page, { smtp_user: 'post' });
  await button(page, 'Save').click();
  await expect.poll(() => node('smtp_user')).toMatchObject({ value: 'post' });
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
  await expectPage(warning).toContainText(new RegExp(`${manager.last_name}.*Invites per round59`));
  await expectPage(invites).toHaveValue('2');
  await button(page, 'Save').click();
  await see(page.getByText('Saved', { exact: true }));
  expect((await server.admin.get(`/companies/${firm.company.id}/history`))[0].changes).toEqual({
    'settings.max_invites': { before: 9, after: 2 },
  });
});
