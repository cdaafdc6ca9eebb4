import { expect, test } from 'vitest';
import { PHONE, useBrowser } from '../../support/browser.ts';
import { serve } from '../../support/cli.ts';
import { press } from '../../support/driverApp.ts';
import { see } from '../../support/expectPage.ts';
import { ADMIN_EMAIL, PASSWORD, signIn } from '../../support/firm.ts';
import { RIVERBY, sendMap } from '../../support/maps.ts';
import { houseAt, postcodeAt } from '../../support/osm.ts';
import { emptyStore } from '../../support/stores.ts';
import { expectSound, fill, hear, input, submit } from './steps.ts';

const open = useBrowser();

/** Runs in the browser. Whatever the test does by hand is counted there: each click, and each field that is typed in. */
function reportEffort() {
  const typedIn = new WeakSet();
  addEventListener(
    'pointerdown',
    ({ isTrusted, target }) => isTrusted && window.spend(`click ${target.textContent}`),
    true,
  );
  addEventListener(
    'input',
    ({ target }) => {
      if (!typedIn.has(target)) window.spend(`field ${target.name || target.type}`);
      typedIn.add(target);
    },
    true,
  );
}

async function choose(page, name, typed, option) {
  await input(page, name).fill(typed);
  await page.getByRole('option', { name: option }).first().click();
}

test('a reload, the wrong town and an address before the map all lead on', async () => {
  const server = await serve(await emptyStore('embedded'), {});
  await expect.poll(server.output).toContain('/auth/setup');
  const office = await open(/http\S+setup\S+/.exec(server.output())[0], { locale: 'de-DE' });
  const passwords = { password: PASSWORD, password_confirmation: PASSWORD };
  await fill(office, { first_name: 'Ada', last_name: 'Admin', email: ADMIN_EMAIL, ...passwords });
  await submit(office);
  await see(input(office, 'firm_name'));
  await office.reload();

  await fill(office, { firm_name: 'Usk Couriers' });
  await choose(office, 'name', 'Newport', 'Newport, RI');
  await press(office, 'Weiter');
  await office.getByRole('button', { name: 'Newport, Vereinigte Staaten' }).click();
  await choose(office, 'name', 'Newport', 'Newport, WLS');
  await press(office, 'Weiter');
  await see(office.getByText('Newport, Vereinigtes Königreich'));
  const admin = await signIn(() => server.url, ADMIN_EMAIL);
  expect(await admin.list('cities')).toMatchObject([{ currency: 'GBP', time_zone: 'Europe/London' }]);

  await office.getByRole('button', { name: 'Ein erster Auftrag' }).click();
  await fill(office, {
    'pickup.street': 'Mill Lane',
    'pickup.number': '100',
    'pickup.postal_code': postcodeAt('Mill Lane', 100),
  });
  const notFound = office.getByText('Adresse nicht gefunden');
  await see(notFound);
  await sendMap(admin, { id: 1 }, RIVERBY);
  // Coming back to the tab has it ask for the map.
  await office.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));
  await see(office.getByText(/^Bereit. Adressen/));
  await notFound.waitFor({ state: 'detached' });
});

test('from an empty store to “Delivered” takes at most 40 clicks and fields', async () => {
  const effort = [];
  async function openCounted(url, options) {
    const page = await open('about:blank', options);
    await page.exposeFunction('spend', (what) => effort.push(what));
    await page.addInitScript(reportEffort);
    await page.goto(url);
    return page;
  }
  const server = await serve(await emptyStore('embedded'), {});
  await expect.poll(server.output).toContain('/auth/setup');

  const office = await openCounted(/http\S+setup\S+/.exec(server.output())[0]);
  const passwords = { password: PASSWORD, password_confirmation: PASSWORD };
  await fill(office, { first_name: 'Ada', last_name: 'Admin', email: ADMIN_EMAIL, ...passwords });
  await submit(office);

  await fill(office, { firm_name: 'Usk Couriers' });
  await choose(office, 'name', 'Newport', 'Newport, WLS, United Kingdom');
  await see(office.getByText('United Kingdom · Europe/London · GBP · Miles'));
  await expectSound(office);
  await press(office, 'Continue');

  const [chooser] = await Promise.all([office.waitForEvent('filechooser'), press(office, 'Upload a file')]);
  await chooser.setFiles({
    name: 'town.osm.pbf',
    mimeType: 'application/octet-stream',
    buffer: Buffer.from(RIVERBY),
  });

  await fill(office, {
    first_name: 'Noor',
    last_name: 'Rider',
    mobile: '07700 900456',
    email: 'noor@example.com',
  });
  await press(office, 'Add the driver');
  await see(office.getByText('Phones cannot use this server yet'));
  await expectSound(office);
  const { lat, lng } = houseAt('Mill Lane', 20);
  const place = { geolocation: { latitude: lat, longitude: lng }, permissions: ['geolocation'] };
  effort.push('scan the code');
  const phone = await openCounted(await office.getByText(/#code=/).textContent(), { ...PHONE, ...place });
  await press(phone, 'Not now', 'Clock in');

  await see(office.getByText(/^Ready. Addresses/));
  await fill(office, { company_name: 'Bloom', delivery_fee: '6.50' });
  await choose(office, 'pickup.street', '100 Mill', '100 Mill Lane');
  await fill(office, { 'drops.0.first_name': 'Cara Jones', 'drops.0.phone': '07700 900111' });
  await choose(office, 'drops.0.street', '3 Mill', '3 Mill Lane');
  await expectSound(office);
  await press(office, 'Book it');

  await hear(phone.getByRole('button', { name: 'Accept' }));
  await press(
    phone,
    'Accept',
    'Set off',
    'I have arrived',
    'Pick up',
    'Picked up',
    'I have arrived',
    'Delivered',
    'Send now',
  );
  await see(office.getByRole('heading', { name: 'Your first order is delivered' }));
  await expectSound(office);

  const [order] = await (await signIn(() => server.url, ADMIN_EMAIL)).list('orders');
  expect(order).toMatchObject({ status: 'delivery_done', price_for_company: 650, distance_estimated: false });
  expect(effort.filter((what) => what.startsWith('field')).length).toBeGreaterThan(15);
  expect(effort.length).toBeLessThanOrEqual(40);
});
