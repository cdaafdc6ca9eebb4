import { join } from 'node:path';
import { nth } from '../../../domain/collections/lists.ts';
import { addDays, localDay } from '../../../domain/time/localTime.ts';
import { driverClient } from '../../../server/demo/driverClient.ts';
import { generateTown } from '../../../server/demo/generateTown.ts';
import { REGION } from '../../../server/demo/seedFirm.ts';
import { DEMO_PASSWORD, loginOf } from '../../../server/demo/seedPeople.ts';
import { blankTiles, newPage, PHONE } from '../../support/browser.ts';
import { press } from '../../support/driverApp.ts';
import { ADMIN_EMAIL, STEPS, signIn } from '../../support/firm.ts';
import { startProcess } from '../../support/serverProcess.ts';
import { showerOf } from '../look/walkConsole.ts';

const { addresses, attribution } = generateTown();
const DRIVER = { email: loginOf('driver'), password: DEMO_PASSWORD };
const DOOR = '112 High Street';
const MARGIN = 16;
const dayFromNow = (days) => addDays(localDay(new Date().toISOString(), REGION.time_zone), days);

/** The one driver who is not simulated holds it, so that it stands still for its pictures. */
async function orderOnItsWay(url, admin) {
  const call = driverClient(url, DRIVER);
  const [held] = await call('GET /api/mobile/v1/orders');
  const [site] = await admin.list('places', { q: 'Petal' });
  await call('POST /api/mobile/v1/positions', { body: { positions: [site.location] } });
  if (held) return { order: await admin.get(`/orders/${held.id}`), at: site.location };

  const [driver] = await admin.list('users', { email: DRIVER.email });
  const { id } = await admin.post('/orders', {
    order: {
      ...addresses.find(({ address_line_1 }) => address_line_1 === DOOR),
      ...{ first_name: 'Maya', last_name: 'Foster', email: 'maya.foster@example.com', phone: '07700 900412' },
      ...{ place_id: site.id, assign_policy: 'manual', note: 'Ring twice, the bell is quiet.' },
      items: [{ name: 'Seasonal bouquet', final_price: 3200, total_price: 3200 }],
    },
  });
  await call('POST /api/mobile/v1/clock_in');
  await admin.put(`/orders/${id}`, { order: { user_id: driver.id } });
  for (const order_status of STEPS.slice(0, STEPS.indexOf('delivery_arrived')))
    await call('POST /api/mobile/v1/orders/{id}/events', {
      params: { id },
      body: { event: { event_type: 'status_change', order_status } },
    });
  return { order: await admin.get(`/orders/${id}`), at: site.location };
}

/** Runs in the browser. How far down the page's own cards and text reach. */
function bottomOfContent() {
  const parts = [...document.querySelectorAll('main :is(.MuiPaper-root, .leaflet-container, button, p)')];
  return Math.max(...parts.map((part) => part.getBoundingClientRect().bottom));
}

/** The page without the menu and the top bar, down to where its content ends. */
async function mainOf(page) {
  const { x, y, width } = await page.locator('main').boundingBox();
  const bottom = Math.min(page.viewportSize().height, (await page.evaluate(bottomOfContent)) + MARGIN);
  return page.screenshot({ clip: { x, y, width, height: bottom - y } });
}

/** What the scenes share. `shoot` opens an address, does `prepare`, and gives what `take` sees once all is still. */
export async function stageOf(browser, url, scratch) {
  const admin = await signIn(() => url, loginOf('admin'), DEMO_PASSWORD);
  async function shoot(address, { prepare, take = mainOf, width = 1280, height = 800, ...options } = {}) {
    const usual = { session: admin, viewport: { width, height }, reducedMotion: 'reduce' };
    const page = await newPage(browser, { ...usual, ...options });
    await blankTiles(page);
    const show = showerOf(page);
    await show(new URL(address, url).href);
    await prepare?.(page);
    await page.mouse.move(0, 0);
    await show();
    return take(page).finally(() => page.context().close());
  }
  return { admin, shoot, scratch, ...(await orderOnItsWay(url, admin)) };
}

const seeing = (text) => (page) => page.getByText(text).first().waitFor();
const whole = (page) => page.screenshot();
const ON_A_PHONE = { ...PHONE, session: undefined, take: whole };

function rowsToImport() {
  const people = ['Ann Lee', 'Bo Chen', 'Carys Reid', 'Dev Patel'];
  const rows = people.map((name, index) => {
    const { address_line_1, postal_code } = nth(addresses, 700 * index + 300);
    const cash = ['', '£18.00', '€12.50', ''][index];
    return [`A-10${index}`, name, address_line_1, postal_code, `07700 90011${index}`, cash];
  });
  return [['Order', 'Name', 'Address', 'Postcode', 'Phone', 'Cash due'], ...rows];
}

/** Each gives the picture of its name. */
export const SCENES = {
  board: ({ shoot }) => shoot('/admin/dispatch', { width: 1440, height: 860, take: whole }),
  order: ({ shoot, order }) => shoot(`/admin/orders/${order.id}`, { height: 920 }),
  tracking: ({ shoot, order }) => shoot(order.tracking_url, { ...ON_A_PHONE, prepare: seeing(attribution) }),
  driver: ({ shoot, at }) =>
    shoot('/driver', {
      ...ON_A_PHONE,
      permissions: ['geolocation'],
      geolocation: { latitude: at.lat, longitude: at.lng },
      async prepare(page) {
        await page.getByLabel('Email').fill(DRIVER.email);
        await page.getByLabel('Password').fill(DRIVER.password);
        await press(page, 'Sign in', 'Not now');
        await seeing(DOOR)(page);
      },
    }),
  import: ({ shoot }) =>
    shoot('/admin/orders/import', {
      height: 655,
      async prepare(page) {
        await page.getByRole('combobox', { name: 'Collect from' }).fill('Crust');
        await page.getByRole('option').first().click();
        await page.getByLabel('Paste rows').fill(
          rowsToImport()
            .map((cells) => cells.join('\t'))
            .join('\n'),
        );
        await press(page, 'Read rows');
        await seeing('The amount is in EUR')(page);
      },
    }),
  shop: async ({ shoot, admin }) =>
    shoot(`/admin/shops/${(await admin.get('/shops'))[0].id}`, { width: 1120 }),
  plan: ({ shoot }) =>
    shoot(`/admin/planning?day=${dayFromNow(1)}`, { height: 1230, prepare: seeing('Create routes') }),
  async invoice({ shoot, admin }) {
    const unpaid = (await admin.list('statements')).filter(({ balance }) => balance > 0);
    return shoot(`/admin/statements/${unpaid.toSorted((a, b) => a.total - b.total)[0].id}`);
  },
  dashboard: ({ shoot }) =>
    shoot(`/admin/dashboard?tab=delivery&from=${dayFromNow(-28)}&to=${dayFromNow(-1)}`, { height: 590 }),
  map: ({ shoot, order }) =>
    shoot(`/admin/cities/${order.city_id}`, {
      width: 1120,
      prepare: (page) => page.getByRole('tab', { name: 'Map' }).click(),
    }),
  health: ({ shoot }) =>
    shoot('/admin/health', {
      width: 1120,
      height: 880,
      async prepare(page) {
        await press(page, 'Back up now');
        await page.getByText('No backup has been made').waitFor({ state: 'detached', timeout: 120_000 });
      },
    }),
  async setup({ shoot, scratch }) {
    const { url, kill } = await startProcess({ dataDir: join(scratch, 'empty') });
    return shoot(`${url}/admin`, { session: await signIn(() => url, ADMIN_EMAIL), width: 1120 }).finally(
      kill,
    );
  },
};
