import { readFileSync } from 'node:fs';
import { TOTP } from 'otpauth';
import { expect, test } from 'vitest';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { PASSWORD } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

test('two-step sign-in is set up and used, and the first browser is signed out from the second', async () => {
  const person = await (await server.firm()).staff('observer');
  const page = await open(`${server.url}/admin/profile`, { session: person });
  await press(page, 'Set up');
  await page.getByLabel('Current password').fill(PASSWORD);
  await press(page, 'Next');
  const totp = new TOTP({ secret: (await page.getByRole('code').innerText()).replaceAll(' ', '') });
  await page.getByRole('textbox', { name: 'Code' }).fill(totp.generate());
  await press(page, 'Turn on');
  await page.getByRole('button', { name: 'Turn off' }).waitFor();

  // A link that has run out leads on to the page that sends another.
  const second = await open(`${server.url}/auth/new-password?token=spent`);
  for (const name of ['password', 'password_confirmation'])
    await second.locator(`[name=${name}]`).fill(PASSWORD);
  await press(second, 'Save');
  await second.getByRole('link', { name: 'Ask for a new link' }).click();
  await second.getByRole('heading', { name: 'Forgot your password?' }).waitFor();

  await second.goto(`${server.url}/admin/profile`);
  await second.getByLabel('Email').fill(person.email);
  await second.getByLabel(/^Password/).fill(PASSWORD);
  await press(second, 'Sign in');
  await second.getByRole('textbox', { name: 'Code' }).fill(totp.generate({ timestamp: Date.now() + 30_000 }));
  await press(second, 'Sign in');
  await second.getByRole('row', { name: /Linux.*This one/ }).waitFor();
  expect(await seriousAxeFaults(second, 'main')).toEqual([]);
  await press(second, 'End');
  await page.getByRole('button', { name: 'Sign in' }).waitFor();
});

test('an admin finds a customer by phone, saves their data and erases it', async () => {
  const firm = await server.firm();
  const order = await firm.orderAt('delivery_done', await firm.driver(), { phone: '+447700900456' });
  const page = await open(`${server.url}/admin/personal-data`, { session: server.admin });
  await page.getByLabel('Email or phone').fill('Cara Customer');
  await page.keyboard.press('Enter');
  await page
    .getByRole('main')
    .getByText('The search failed: Email or phone: Must be an email address')
    .waitFor();
  await page.getByLabel('Email or phone').fill('07700 900456');
  await page.keyboard.press('Enter');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Export')]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8')).visits).toMatchObject([
    { first_name: 'Cara' },
  ]);
  expect(await page.getByRole('columnheader').allInnerTexts()).toEqual([
    'Accounts',
    'Customers',
    'Standing orders',
    'Orders',
  ]);
  expect(await seriousAxeFaults(page, 'main')).toEqual([]);
  await press(page, 'Erase');
  await press(page, 'Erase for good');
  await page.getByText('Erased', { exact: true }).waitFor();

  await page.goto(`${server.url}/admin/orders/${order.id}?tab=log`);
  await page.getByText('Erased a person’s data').waitFor();
  expect(await page.getByRole('main').innerText()).not.toMatch(/Cara|Park Road/);
});
