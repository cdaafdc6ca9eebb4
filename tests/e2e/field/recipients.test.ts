import { expect as see } from '@playwright/test';
import { expect, test, vi } from 'vitest';
import { addDays } from '../../../domain/time/localTime.ts';
import { billingFirm } from '../../support/billing.ts';
import { PHONE, seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { openPhone, press, setSignal, signInOnPhone } from '../../support/driverApp.ts';
import { hoursOf } from '../../support/hours.ts';
import { PNG } from '../../support/pictures.ts';
import { POCKET } from '../../support/pocket.ts';
import { RECIPIENTS_MAY } from '../../support/recipient.ts';
import { useServer } from '../../support/server.ts';
import { send } from '../../support/shops/standInShop.ts';
import { wooOrder, wooWebhook } from '../../support/shops/woo.ts';

const server = useServer({ realTime: true });
const open = useBrowser();

const trackingPageOf = ({ tracking_url }) => {
  const { pathname, search } = new URL(tracking_url);
  return open(server.url + pathname + search, PHONE);
};

test('a clerk allows it, and after a failed attempt the recipient picks a slot', async () => {
  const firm = await server.firm();
  const driver = await firm.driver();
  const order = await firm.orderAt('delivery_arrived', driver);
  await driver.report(order, { order_status: 'on_hold', text: 'Nobody in' });
  await hoursOf(server.admin, firm).slot('09:00', '12:00', 5);
  await hoursOf(server.admin, firm).slot('14:00', '17:00', 5);

  const desk = await open(`${server.url}/admin/recipients`, { session: await firm.staff('dispatcher') });
  await desk.getByLabel('May ask for a new attempt').check();
  await press(desk, 'Save');
  await see(desk.getByText('Saved')).toBeVisible();

  const page = await trackingPageOf(order);
  await press(page, 'Choose another time');
  await page.getByRole('group', { name: 'Day' }).getByRole('radio').nth(1).check();
  await page.getByRole('group', { name: 'Time slot' }).getByRole('radio').last().check();
  expect(await seriousAxeFaults(page)).toEqual([]);
  await press(page, 'Move my delivery');
  await see(page.getByRole('heading', { name: /Planned for .*14:00.*17:00/ })).toBeVisible();
  expect((await server.admin.get(`/orders/${order.id}`)).day).toBe(addDays(order.day, 2));
  await desk.goto(`${server.url}/admin/orders/${order.id}?tab=log`);
  await see(desk.getByText('The recipient chose another time')).toBeVisible();
});

test('the driver sees the safe place at the door with no signal, and leaves it there', async () => {
  const firm = await server.firm();
  await firm.settings(RECIPIENTS_MAY);
  const driver = await firm.driver();
  const order = await firm.orderAt('delivery_started', driver);
  const phone = await openPhone(open, `${server.url}/driver`);
  await signInOnPhone(phone, driver);
  await press(phone, 'Not now');

  const page = await trackingPageOf(order);
  await page.getByLabel('In a safe place').check();
  await page.getByLabel('Where exactly?').fill('Behind the green bin');
  await press(page, 'Tell the driver');
  await see(phone.getByText('Details have changed')).toBeVisible({ timeout: 20_000 });
  await setSignal(phone, false);
  await press(phone, 'I have arrived');
  await see(phone.getByText('leave it in a safe place: Behind the green bin')).toBeVisible();
  await press(phone, 'In a safe place');
  await press(phone, 'Got it', 'Delivered');
  await setSignal(phone, true);
  await see(page.getByText('Left in a safe place: Behind the green bin')).toBeVisible({ timeout: 20_000 });
});

test('a merchant’s pages bear the firm’s brand, readably, and open on their problems and invoices', async () => {
  const firm = await billingFirm(server);
  const object_settings = { brand_name: 'Swift Couriers', brand_colour: '#ffd400' };
  await server.admin.put('/object_settings', { object_settings });
  await server.admin.put('/firm/logo', PNG, { 'content-type': 'image/png' });
  await firm.deliver();
  const failed = await firm.orderAt('delivery_arrived', firm.driver);
  await firm.driver.report(failed, { order_status: 'on_hold', text: 'Nobody in' });
  const invoice = await firm.issue({ from: addDays(failed.day, -1), to: failed.day });
  await firm.order({ address_line_1: '1 Nowhere Lane', postal_code: 'ZZ9 9ZZ', location: null });
  const shop = { kind: 'woocommerce', place_id: firm.place.id, secret: 'a secret' };
  const { webhook_url } = await server.admin.post(`/companies/${firm.company.id}/shops`, { shop });
  const unreachable = wooOrder(1, new Date().toISOString(), { billing: { email: '', phone: '' } });
  await send(
    wooWebhook(server.url + new URL(webhook_url).pathname, shop.secret, 'order.created', unreachable),
  );
  await vi.waitFor(
    async () => expect(await server.admin.get('/shops')).toMatchObject([{ waiting: 1 }]),
    15_000,
  );

  const signIn = await open(`${server.url}/auth/login`, POCKET);
  await see(signIn).toHaveTitle('Sign in · Swift Couriers');
  expect(await signIn.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  expect(await seriousAxeFaults(signIn)).toEqual([]);

  for (const [role, colorScheme] of [
    ['dispatcher', 'light'],
    ['observer', 'dark'],
  ]) {
    const page = await open(`${server.url}/admin`, {
      ...POCKET,
      colorScheme,
      session: await firm.staff(role),
    });
    await see(page.getByRole('banner')).toContainText('Swift Couriers');
    await see(page.getByRole('link', { name: invoice.number })).toBeVisible();
    await see(page.getByRole('link', { name: 'Address not found 1' })).toBeVisible();
    await see(page.getByRole('link', { name: 'Import' })).toHaveCount(role === 'dispatcher' ? 1 : 0);
    await see(page.getByRole('link', { name: 'could not be booked 1' })).toHaveCount(
      role === 'dispatcher' ? 1 : 0,
    );
    expect(await seriousAxeFaults(page)).toEqual([]);
    await page.getByRole('link', { name: 'Not delivered, or on hold 1' }).click();
    await see(page.getByText(failed.number)).toBeVisible();
  }
  const office = await open(`${server.url}/admin`, { session: await firm.staff('manager') });
  await see(office).toHaveTitle(/· Waybill$/);
});
