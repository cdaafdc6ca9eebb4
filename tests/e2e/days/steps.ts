import { expect } from 'vitest';
import { PHONE, seriousAxeFaults } from '../../support/browser.ts';
import { serve } from '../../support/cli.ts';
import { press } from '../../support/driverApp.ts';
import { expectPage } from '../../support/expectPage.ts';
import { ADMIN_EMAIL, PASSWORD } from '../../support/firm.ts';
import { emptyStore } from '../../support/stores.ts';

const PASSWORDS = { password: PASSWORD, password_confirmation: PASSWORD };

export const input = (page, name) => page.locator(`input[name="${name}"]`);
export const submit = (page) => page.locator('[type=submit]').last().click();
export const typedPoint = ({ lat, lng }) => `${lat.toFixed(5)}, ${lng.toFixed(5)}`;

export async function fill(page, fields) {
  for (const [name, value] of Object.entries(fields)) await input(page, name).fill(value);
}

export async function pick(page, name, option) {
  await input(page, name).fill(option);
  await page.getByRole('option', { name: option }).first().click();
}

/** Starts the built server on an empty store, makes the first admin by the link that it prints, and names the town. One with no pin (`at`) is chosen from the list. */
export async function setUpFirm(open, town, browserOptions) {
  const server = await serve(await emptyStore('embedded'), {});
  await expect.poll(server.output).toContain('/auth/setup');
  const office = await open(/http\S+setup\S+/.exec(server.output())[0], browserOptions);
  await fill(office, { first_name: 'Ada', last_name: 'Admin', email: ADMIN_EMAIL, ...PASSWORDS });
  await submit(office);
  await fill(office, { firm_name: 'Swift Couriers', name: town.name });
  if (town.at) {
    await submit(office);
    await pick(office, 'country', town.country);
    await office.getByRole('textbox', { name: 'Location' }).fill(typedPoint(town.at));
  } else await office.getByRole('option', { name: town.name }).first().click();
  await submit(office);
  await input(office, 'firm_name').waitFor({ state: 'detached' });
  return { office, url: server.url };
}

/** Fills in the form for a new driver, and gives their email. */
export async function fillDriver(office, first_name, last_name, mobile) {
  const email = `${first_name.toLowerCase()}@example.com`;
  await fill(office, { first_name, last_name, email, mobile, ...PASSWORDS });
  return email;
}

/** A driver's phone, signed in. `buttons` are pressed after that. */
export async function startWork(open, url, { email, at, locale = 'en-GB' }, ...buttons) {
  const geolocation = { latitude: at.lat, longitude: at.lng };
  const phone = await open(`${url}/driver`, { ...PHONE, locale, geolocation, permissions: ['geolocation'] });
  await phone.getByLabel('Email').fill(email);
  await phone.getByLabel('Password').fill(PASSWORD);
  await phone.keyboard.press('Enter');
  await press(phone, ...buttons);
  return phone;
}

/** Waits for news on a phone. It asks at once when its signal returns, which spares the wait for its next pulse. */
export function hear(locator) {
  return expectPage(async () => {
    await locator.page().evaluate(() => dispatchEvent(new Event('online')));
    await locator.waitFor({ timeout: 400 });
  }).toPass({ intervals: [0], timeout: 30_000 });
}

/** No serious fault by axe, and no text's key on the page. */
export async function expectSound(page) {
  await page.mouse.move(0, 0);
  expect(await seriousAxeFaults(page)).toEqual([]);
  expect(await page.getByRole('main').innerText()).not.toMatch(
    /\b(common|fields|home|network|resources|settings|tabs)\.\w/,
  );
}
