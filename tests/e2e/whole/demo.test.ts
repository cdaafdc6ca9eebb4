import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { metresBetween } from '../../../domain/geo/points.ts';
import { splitAddress } from '../../../domain/orders/addresses.ts';
import { addDays, localDay } from '../../../domain/time/localTime.ts';
import { NOBODY_HOME } from '../../../server/demo/bookOrders.ts';
import { fillHistory } from '../../../server/demo/history/fillHistory.ts';
import { billHistory } from '../../../server/demo/office/billHistory.ts';
import { startDemo } from '../../../server/demo/startDemo.ts';
import { nearestTo } from '../../../server/demo/town.ts';
import { PHONE, seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { expectPage } from '../../support/expectPage.ts';
import { signIn } from '../../support/firm.ts';
import { scratchFolder } from '../../support/stores.ts';

const open = useBrowser();
const webRoot = fileURLToPath(new URL('../../../dist/web', import.meta.url));
const SOON = { timeout: 90_000, interval: 250 };
let dataDir;
let demo;
let admin;
let driver;
let site;

async function start(more) {
  const server = { dataDir, webRoot, host: '127.0.0.1', port: Number(demo ? new URL(demo.url).port : 0) };
  demo = await startDemo(server, { drivers: 2, ordersPerHour: 0, speed: 60, ...more });
  admin = await signIn(() => demo.url, demo.logins[0].email, demo.logins[0].password);
}

beforeAll(async () => {
  dataDir = scratchFolder();
  await start();
  [driver] = await admin.list('users', { email: 'sim1@demo.example.com' });
  const base = await admin.get(`/way_points/${driver.way_point_id}`);
  site = nearestTo(base.location, await admin.list('places', { warehouse: false }));
});
afterAll(() => demo?.close());

const doorAt = (metres) =>
  demo.town.addresses.find(({ location }) => Math.abs(metresBetween(location, site.location) - metres) < 50);
const book = () =>
  admin.post('/orders', {
    order: { place_id: site.id, email: 'cara@example.com', assign_policy: 'manual', ...doorAt(300) },
  });

test('an order typed into the console is accepted, crosses the map and is tracked to the door', async () => {
  const door = doorAt(900);
  const { number, street } = splitAddress(door.address_line_1);
  const page = await open(`${demo.url}/admin/orders`, { session: admin });
  const map = await page.context().newPage();
  await map.goto(`${demo.url}/admin/map`);
  await expectPage(map.getByRole('button', { name: 'Clocked in 2' })).toBeVisible(SOON);
  await expectPage(map.getByText(demo.town.attribution)).toBeVisible();

  await page.getByRole('button', { name: 'New order' }).click();
  const form = page.getByRole('dialog');
  await form.getByRole('combobox', { name: 'Site' }).fill(site.name);
  await page.getByRole('option', { name: site.name }).click();
  await form.getByRole('button', { name: 'Next' }).click();
  const typed = { first_name: 'Cara', last_name: 'Typed', email: 'typed@example.com', number, street };
  for (const [name, value] of Object.entries({ ...typed, postal_code: door.postal_code }))
    await form.locator(`[name="drops.0.${name}"]`).fill(value);
  await form.getByRole('button', { name: 'Next' }).click();
  await form.locator('[name="drops.0.street"]').waitFor({ state: 'detached' });
  await form.getByRole('button', { name: 'Next' }).click();
  await form.getByRole('button', { name: 'Create order' }).click();
  await form.waitFor({ state: 'detached' });

  const [order] = await admin.list('orders', { q: typed.email });
  expect(order).toMatchObject({ location: door.location, distance_estimated: false });
  const phone = await open(order.tracking_url, PHONE);
  await phone.evaluate(() => Object.assign(window, { wasNotReloaded: true }));

  const driverName = async () => (await admin.get(`/orders/${order.id}`)).driver_name;
  await expect.poll(driverName, SOON).toBeTruthy();
  await expectPage(map.getByRole('complementary').getByText(order.number)).toBeVisible(SOON);
  const place = () => map.locator('.pin-canvas').evaluate((canvas) => canvas.toDataURL());
  await expect.poll(place, SOON).not.toBe(await place());

  await expectPage(phone.getByRole('heading', { level: 1 })).toContainText('Delivered', SOON);
  await expectPage(phone.getByText('Driver confirmed')).toBeVisible();
  await expectPage(phone.getByText(door.address_line_1)).toBeVisible();
  await expectPage(map.getByText(order.number)).toHaveCount(0);
  expect(await phone.evaluate(() => window.wasNotReloaded)).toBe(true);
  expect(await seriousAxeFaults(phone)).toEqual([]);
});

test('the bare page opens with the email, in the language of the phone, on under 150 kB', async () => {
  const order = await book();
  const phone = await open(order.tracking_url.split('?')[0], { ...PHONE, locale: 'de-DE' });
  const contact = phone.getByLabel('E-Mail-Adresse oder die letzten 4 Ziffern');
  await contact.fill('other@example.com');
  await contact.press('Enter');
  await expectPage(phone.getByRole('alert')).toContainText('passt nicht zu E-Mail');
  await expectPage(phone.getByText(order.address_line_1)).toHaveCount(0);

  await contact.fill('Cara@Example.com');
  await contact.press('Enter');
  await expectPage(phone.getByTitle(order.address_line_1)).toBeVisible(SOON);
  const [, keptKey] = phone.url().split('?');
  expect(
    (
      await (
        await fetch(
          `${new URL(order.tracking_url).origin}/api/v2/track/${order.company_id}/${order.external_id}?${keptKey}`,
        )
      ).json()
    ).access,
  ).toBe('open');
  const assets = await phone.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter(({ name }) => name.includes('/assets/'))
      .map((each) => each.encodedBodySize),
  );
  expect(assets.reduce((sum, bytes) => sum + bytes)).toBeLessThan(150_000);

  await phone.getByLabel('Sprache').selectOption('it');
  await expectPage(phone.getByText('Ordine ricevuto')).toBeVisible();
  await phone.goto(`${demo.url}/track/${order.company_id}/no-such-order`);
  await expectPage(phone.getByRole('heading')).toHaveText('Lieferung nicht gefunden');
});

test('after a restart a route goes on, a missed parcel goes back, and new orders come in', async () => {
  const drops = [{ ...doorAt(300), note: NOBODY_HOME }, doorAt(500)].map((drop) => ({
    ...drop,
    email: 'cara@example.com',
  }));
  const booking = { place_id: site.id, assign_policy: 'manual', drops };
  const [missed, delivered] = (await admin.post('/bookings', { booking })).orders;
  const phone = await open(missed.tracking_url, PHONE);
  await admin.put(`/orders/${missed.id}`, { order: { user_id: driver.id } });
  await expectPage(phone.getByText('Driver confirmed')).toBeVisible(SOON);
  const counts = () =>
    Promise.all(['companies', 'users'].map(async (name) => (await admin.list(name)).length));
  const before = await counts();

  await demo.close();
  await start({ ordersPerHour: 1, speed: 100 });

  expect(await counts()).toEqual(before);
  await expect
    .poll(async () => (await admin.get(`/orders/${delivered.id}`)).status, SOON)
    .toBe('delivery_done');
  await expectPage(phone.getByText('Returned to the sender')).toBeVisible(SOON);
  await expectPage(phone.getByRole('heading', { level: 1 })).toHaveText('We couldn’t deliver your order');
  const newer = (await admin.list('orders')).filter(({ id }) => id > delivered.id);
  expect(newer.some(({ reference }) => /^(SAF|CRU|GRE|WEL|PET)-/.test(reference))).toBe(true);
});

test('it has messages, a shop and tomorrow’s plan, and a restart doubles none of them', async () => {
  const day = addDays(localDay(demo.app.clock(), 'Europe/London'), 1);
  async function shown() {
    const [shop, ...otherShops] = await admin.get('/shops');
    const sales = shop ? await admin.get(`/shops/${shop.id}/orders`) : [];
    const plan = await admin.get(`/plans/${day}?city_id=${site.city_id}`);
    const { messages } = await admin.get(`/users/${driver.id}/messages`);
    return {
      otherShops,
      sales: sales.map(({ state }) => state).sort(),
      orders: plan.orders.length,
      isPlanned: plan.routes.length > 0,
      fromDriver: messages.map(({ from_driver }) => from_driver),
    };
  }
  const wanted = {
    otherShops: [],
    sales: ['booked', 'booked', 'booked', 'booked', 'skipped', 'skipped'],
    orders: 48,
    isPlanned: true,
    fromDriver: [true, false, true],
  };
  await demo.filledIn;
  await expect.poll(shown, SOON).toEqual(wanted);
  await demo.close();
  await start({ ordersPerHour: 1 });
  await demo.filledIn;
  expect(await shown()).toEqual(wanted);
});

test('its past is invoiced once, and some of it is paid, some open and some late', async () => {
  // The first of February is a Monday, so both a week and a month end with the history.
  let now = '2027-02-01T06:00:00.000Z';
  const options = { dataDir: scratchFolder(), webRoot, host: '127.0.0.1', port: 0, clock: () => now };
  const past = await startDemo(options, { drivers: 0, ordersPerHour: 0, speed: 1 });
  onTestFinished(past.close);
  await fillHistory(past.app, past.town, 2, new AbortController().signal, async () => {});
  now = '2027-02-11T12:00:00.000Z';
  for (const _ of ['first', 'again']) await billHistory(past.app, 14);

  const office = await signIn(() => past.url, past.logins[0].email, past.logins[0].password);
  const invoices = await office.list('statements');
  expect(new Set(invoices.map(({ issued_on }) => issued_on))).toEqual(new Set(['2027-02-01']));
  expect(new Set(invoices.map(({ company_id }) => company_id)).size).toBe(invoices.length);
  const standing = ({ balance, due_on }) => (balance === 0 ? 'paid' : due_on < now ? 'late' : 'open');
  expect(new Set(invoices.map(standing))).toEqual(new Set(['paid', 'open', 'late']));
});
