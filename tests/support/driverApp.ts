import { PHONE } from './browser.ts';
import { CENTRE, PASSWORD } from './firm.ts';

/** Presses each button in turn, in the sheet that is open if there is one. */
export async function press(page, ...names) {
  for (const name of names) await page.getByRole('button', { name, exact: true }).last().click();
}

export const openPhone = (open, url) =>
  open(url, {
    ...PHONE,
    permissions: ['geolocation'],
    geolocation: { latitude: CENTRE.lat, longitude: CENTRE.lng },
  });

export async function signInOnPhone(page, { email }) {
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill(PASSWORD);
  await press(page, 'Sign in');
}

export async function sign(page, name = 'Signature') {
  const pad = page.getByRole('img', { name });
  await pad.scrollIntoViewIfNeeded();
  const { x, y } = await pad.boundingBox();
  await page.mouse.move(x + 30, y + 40);
  await page.mouse.down();
  await page.mouse.move(x + 200, y + 100, { steps: 4 });
  await page.mouse.up();
}

/** Chromium's offline mode lets calls through for a moment after a reload, so the API is cut off as well. */
export async function setSignal(page, isOn) {
  const context = page.context();
  await (isOn ? context.unroute('**/api/**') : context.route('**/api/**', (route) => route.abort()));
  await context.setOffline(!isOn);
}

/** Once the app's last write is through, which takes no time that a person would notice. A read waits for it. */
export async function reopen(page) {
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open('waybill-driver').onsuccess = ({ target }) => {
          target.result.transaction('kept').objectStore('kept').count().onsuccess = () => resolve();
        };
      }),
  );
  await page.reload();
}
