import { expect, test } from 'vitest';
import { blankTiles, PHONE, seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { expectPage } from '../../support/expectPage.ts';
import { goTo, HUB, HUB_ITEMS, hrefs, MENU_ITEMS } from '../../support/menu.ts';
import { POCKET } from '../../support/pocket.ts';
import { blemishesOf, phoneFaultsOf, SPINNER } from '../../support/screens.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();

test('no page of the menu or the hub shows raw text, a clipped label or an error, in the longest language, at a desk or on a phone', async () => {
  const firm = await server.firm();
  await firm.orderAt('pickup_done', await firm.driver());
  const page = await open(`${server.url}/admin`, { session: { ...server.admin, language: 'de' } });
  await blankTiles(page);
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));

  await page.locator(HUB).click();
  await page.locator(HUB_ITEMS).first().waitFor();
  const links = await hrefs(page, `${MENU_ITEMS}, ${HUB_ITEMS}`);
  expect(links.length).toBeGreaterThan(40);
  const faults = [];
  const desk = page.viewportSize();
  for (const link of links) {
    const path = new URL(link).pathname;
    if ((await page.locator(`nav a[href="${path}"]`).count()) === 0) await page.locator(HUB).click();
    await page.locator(`a.MuiListItemButton-root[href="${path}"]`).first().click();
    await expectPage(page.locator(HUB_ITEMS).first()).toHaveCount(path === '/admin/more' ? 1 : 0);
    await expectPage(page.locator('nav .Mui-selected')).toHaveCount(1);
    await page.locator('main h1').waitFor();
    await expectPage(page.locator(SPINNER)).toHaveCount(0);
    for (const fault of [...errors.splice(0), ...(await blemishesOf(page))])
      faults.push(`${page.url()}: ${fault}`);

    await page.setViewportSize(POCKET.viewport);
    await page.locator('.MuiBottomNavigation-root').waitFor();
    await expectPage(page.locator(SPINNER)).toHaveCount(0);
    for (const fault of await phoneFaultsOf(page)) faults.push(`${page.url()} on a phone: ${fault}`);
    await page.setViewportSize(desk);
    await page.locator(HUB).waitFor();
  }
  expect(faults).toEqual([]);
  await expectPage(page.locator('html')).toHaveAttribute('lang', 'de');
});

test('the keyboard skips the menu, lists the shortcuts, changes page and opens a row, but not while typing', async () => {
  await server.firm();
  const page = await open(`${server.url}/admin/profile`, { session: server.admin });
  const name = page.getByRole('textbox', { name: 'First name' });
  await expectPage(name).toHaveValue(server.admin.first_name);
  await name.clear();
  await name.pressSequentially('go?');
  await expectPage(name).toHaveValue('go?');
  // This admin is the first, and so has no mobile.
  expect(server.admin.mobile).toBeNull();
  await name.press('Enter');
  await page.getByText('Saved', { exact: true }).waitFor();

  await page.getByRole('button', { name: 'Skip to the page' }).press('Enter');
  await expectPage(page.getByRole('main')).toBeFocused();
  await page.keyboard.press('Shift+?');
  const help = page.getByRole('dialog', { name: 'Keyboard shortcuts' });
  await expectPage(help.getByRole('heading', { level: 3 })).toHaveCount(2);
  await expect.poll(() => seriousAxeFaults(page, '[role=dialog]')).toEqual([]);
  await page.keyboard.press('Escape');
  await help.waitFor({ state: 'detached' });

  await page.keyboard.type('gb');
  await page.waitForURL('**/admin/dispatch*');
  await page.keyboard.type('go');
  await page.waitForURL('**/admin/orders*');

  await page.getByRole('navigation').getByRole('link', { name: 'Companies' }).press('Enter');
  await page.getByRole('heading', { name: 'Companies' }).waitFor();
  await page.getByRole('columnheader').last().getByRole('button').press('Tab');
  await page.keyboard.press('Enter');
  await page.waitForURL(/\/admin\/companies\/\d+/);
});

test.each(['/driver', '/track/1/none'])('%s turns dark when the phone does', async (path) => {
  const page = await open(server.url + path, PHONE);
  await page.getByRole('heading').waitFor();
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectPage(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  expect(await seriousAxeFaults(page)).toEqual([]);
});

test.each([
  ['/auth/login', 'The server does not answer', 'Sign in'],
  ['/track/1/none', 'Reconnecting', 'We can’t find this delivery'],
])('%s says so while it cannot start, and starts when the server is back', async (path, notice, name) => {
  const page = await open(`${server.url}/healthz`);
  await page.route('**/api/v2/config', (route) => route.fulfill({ status: 502 }));
  await page.goto(server.url + path);
  await page.getByRole('alert').getByText(notice).waitFor();
  await page.unrouteAll();
  await page.getByRole('heading', { name }).waitFor();
  await expectPage(page.getByText(notice)).toHaveCount(0);
});

test('a page that could not be read says why, and loads when asked again', async () => {
  await server.admin.post('/payment_modes', { payment_mode: { name: 'By cheque', kind: 'account' } });
  const page = await open(`${server.url}/healthz`, { session: server.admin });
  const refusal = { status: 429, json: { code: 'too_many_requests', message: 'Too many requests' } };
  await page.route(/\/api\/v2\/(choices|board|payment_modes)/, (route) => route.fulfill(refusal));
  await page.goto(`${server.url}/admin/profile`);
  for (const name of ['Dispatch', 'Shifts', 'Dashboard', 'Cash-up', 'Address book', 'Payment modes']) {
    await goTo(page, name);
    await page.getByRole('heading', { name, level: 1 }).waitFor();
    await page.getByRole('main').getByText('Too many requests').waitFor();
  }
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expectPage(page.getByRole('cell', { name: 'By cheque' })).toBeVisible();
});
