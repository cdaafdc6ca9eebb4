import { expect, test } from 'vitest';
import { PHONE, seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { openPhone, press, signInOnPhone } from '../../support/driverApp.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { MOBILE } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ now: new Date().toISOString() });
const open = useBrowser();

const IPHONE = {
  ...PHONE,
  userAgent:
    'Mozilla/5.0 (iPhone; CPU iPhone OS 18_4 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.4 Mobile/15E148 Safari/604.1',
};

const codeFor = (driver) => server.admin.post(`/users/${driver.id}/sign_in_code`);
const statusOf = async (order) => (await server.admin.get(`/orders/${order.id}`)).status;
const item = (page, name) => page.getByRole('listitem', { name });
const seeSetUp = (page, name) => see(item(page, name).getByRole('img', { name: 'Set up', exact: true }));

/** A signed-in driver at a door. `prepare` runs in the page before the app does. */
async function atTheDoor(prepare = () => undefined) {
  const firm = await server.firm();
  const driver = await firm.driver({ first_name: 'Bo', last_name: 'Chen' });
  const order = await firm.orderAt('delivery_arrived', driver);
  const page = await openPhone(open, 'about:blank');
  await page.addInitScript(prepare);
  await page.goto((await codeFor(driver)).url);
  await press(page, 'Not now');
  return { firm, driver, order, page };
}

/** Makes the camera show this QR code. */
function holdUp(page, svg) {
  return page.evaluate(async (source) => {
    const picture = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(source)}` });
    await picture.decode();
    const canvas = Object.assign(document.createElement('canvas'), { width: 400, height: 400 });
    const pen = Object.assign(canvas.getContext('2d'), { fillStyle: 'white' });
    setInterval(() => {
      pen.fillRect(0, 0, 400, 400);
      pen.drawImage(picture, 40, 40, 320, 320);
    }, 100);
    navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
  }, svg);
}

test('Safari leaves a code unspent, and the Home Screen app takes it typed or scanned', async () => {
  const driver = await (await server.firm()).driver();
  const office = await open(`${server.url}/admin/users/${driver.id}`, { session: server.admin });
  await press(office, 'Sign-in code');
  const [short, url] = await office
    .getByText(/#code=/)
    .waitFor()
    .then(() => office.getByRole('dialog').getByRole('code').allTextContents());
  const safari = await open(url, IPHONE);
  await safari.reload();
  await see(safari.getByText(short));
  expect(await seriousAxeFaults(safari)).toEqual([]);

  const app = await open(`${server.url}/driver`, IPHONE);
  await app.getByLabel('Or type it').fill('AAAAA AAAAA');
  await press(app, 'Use code');
  await see(app.getByText('That code is wrong'));
  expect(await seriousAxeFaults(app)).toEqual([]);
  await app.getByLabel('Or type it').fill(short.toLowerCase());
  await press(app, 'Use code', 'Not now', 'Today', 'Sign out');
  await holdUp(app, (await codeFor(driver)).svg);
  await press(app, 'Scan a sign-in code');
  await see(app.getByRole('button', { name: 'Clock in' }));

  await press(safari, 'Go on in the browser');
  await see(safari.getByText('This link has expired or was already used'));
  await safari.goto((await codeFor(driver)).url);
  await press(safari, 'Go on in the browser');
  await see(safari.getByText('Tap Share'));
  await see(safari.getByRole('button', { name: 'Not now' }));
  expect(safari.url()).toBe(`${server.url}/driver`);
});

test('a link that is opened while someone is signed in asks first, and their unsent work waits for them', async () => {
  const { firm, driver, order, page } = await atTheDoor();
  const next = await firm.driver({ first_name: 'Di', last_name: 'Evans' });
  await page.route('**/reports', (route) => route.abort());
  await press(page, 'Delivered');
  await page.goto(`${server.url}/driver#code=${'x'.repeat(43)}`);
  await press(page, 'Use the code');
  await see(page.getByText('This link has expired'));
  await press(page, 'Stay signed in', 'Today');
  await see(page.getByRole('heading', { name: 'Bo Chen' }));

  await page.goto((await codeFor(next)).url);
  await see(page.getByRole('heading', { name: 'Bo Chen is signed in' }));
  await see(page.getByText('Steps not sent yet: 1'));
  await press(page, 'Use the code', 'Not now', 'Today');
  await page.unroute('**/reports');
  await see(page.getByRole('heading', { name: 'Di Evans' }));
  await see(page.getByText('Another driver’s unsent steps on this phone: 1'));
  expect((await driver.get(`${MOBILE}/day`)).clocked_in_at).toBeNull();
  expect(await statusOf(order)).toBe('delivery_arrived');

  await press(page, 'Sign out');
  await signInOnPhone(page, driver);
  await expect.poll(() => statusOf(order)).toBe('delivery_done');
});

/** Runs in the browser. As on an iPhone, each of these is given only to a call that is made within a tap. */
function askOnlyWithinTaps() {
  const withinTap = (give) => async () => {
    if (window.event?.type !== 'click') throw new DOMException('No tap', 'NotAllowedError');
    return give();
  };
  navigator.wakeLock.request = withinTap(() => {
    window.lock = { released: false, release: () => Object.assign(window.lock, { released: true }) };
    return window.lock;
  });
  let permission = 'default';
  Object.defineProperty(Notification, 'permission', { get: () => permission });
  const subscription = {
    endpoint: `${location.origin}/push`,
    toJSON: () => ({ keys: { p256dh: 'B'.repeat(87), auth: 'A'.repeat(22) } }),
  };
  const ask = withinTap(() => {
    permission = 'granted';
    return subscription;
  });
  PushManager.prototype.subscribe = async () => (permission === 'granted' ? subscription : ask());
  let isLasting = false;
  navigator.storage.persisted = async () => isLasting;
  navigator.storage.persist = async () => {
    window.wasStorageAsked = true;
    isLasting = permission === 'granted';
    return isLasting;
  };
}

test('the screen is kept awake from a tap, again after it is lost, and the checklist mends each thing with one', async () => {
  const { page } = await atTheDoor(askOnlyWithinTaps);
  const isAwake = () => page.evaluate(() => window.lock?.released === false);
  expect([await isAwake(), await page.evaluate(() => window.wasStorageAsked)]).toEqual([true, true]);
  await page.evaluate(() => window.lock.release());
  await press(page, 'Today');
  expect(await isAwake()).toBe(true);

  await seeSetUp(page, 'Location');
  await item(page, 'Lasting storage').getByRole('button').click();
  await see(page.getByText('The browser said no'));
  for (const name of ['Notifications', 'Lasting storage']) {
    await item(page, name).getByRole('button').click();
    await seeSetUp(page, name);
  }
  await page.evaluate(() =>
    dispatchEvent(
      Object.assign(new Event('beforeinstallprompt'), { prompt: async () => ({ outcome: 'accepted' }) }),
    ),
  );
  await press(page, 'Add');
  await seeSetUp(page, 'Home Screen');
  expect(await seriousAxeFaults(page)).toEqual([]);

  await press(page, 'Route 1', 'Delivered');
  await expect.poll(isAwake).toBe(false);
});

test('the app confirms by itself that Traccar Client is heard, and warns when it goes quiet on shift', async () => {
  const driver = await (await server.firm()).driver({ clockedIn: false });
  const page = await openPhone(open, (await codeFor(driver)).url);
  await press(page, 'Set it up', 'Get my settings');
  const link = await page.getByRole('link', { name: 'Open in Traccar Client' }).getAttribute('href');
  const { url, id } = Object.fromEntries(new URL(link).searchParams);
  await see(page.getByText('Waiting for a position'));
  expect(await seriousAxeFaults(page)).toEqual([]);
  await fetch(url, { method: 'POST', body: new URLSearchParams({ id, lat: 51.58, lon: -2.99 }) });
  await see(page.getByText('Positions are arriving'));
  await press(page, 'Done', 'Done', 'Clock in', 'Today');
  await seeSetUp(page, 'Background tracking');
  server.tick(301);
  await see(page.getByText('Traccar Client has sent nothing since'));
  await see(page.getByRole('button', { name: 'Today 1' }));
});

/** Runs in the browser. With `refusal` set, no new connection can be made until a reload, as in WebKit. */
function holdConnections() {
  const opening = indexedDB.open.bind(indexedDB);
  const requests = [];
  window.dropConnections = () => {
    for (const { result } of requests.splice(0)) result.close();
  };
  indexedDB.open = (...all) => {
    if (window.refusal || sessionStorage.refusal) throw new DOMException('Connection lost', 'UnknownError');
    requests.push(opening(...all));
    return requests.at(-1);
  };
}

test('a connection to the store that is closed under the app is opened again', async () => {
  const { order, page } = await atTheDoor(holdConnections);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.context().setOffline(true);
  await page.evaluate(() => dropConnections());
  await press(page, 'Delivered');
  await see(page.getByText('Steps saved to send: 1'));
  await page.reload();
  await see(page.getByText('Steps saved to send: 1'));
  await page.context().setOffline(false);
  await expect.poll(() => statusOf(order)).toBe('delivery_done');
});

test('a store that cannot be reached says so, and the app restarts to mend it', async () => {
  const { order, page } = await atTheDoor(holdConnections);
  const lose = () => page.evaluate('window.refusal = true; dropConnections()');
  const trouble = page.getByRole('alert').filter({ hasText: 'cannot use this phone’s storage' });
  await lose();
  await press(page, 'Delivered');
  await see(trouble);
  await page.evaluate('sessionStorage.refusal = true');
  await Promise.all([page.waitForEvent('load'), press(page, 'Restart the app')]);
  await see(trouble);
  await expectPage(page.getByLabel('Email')).toBeHidden();
  await page.evaluate('delete sessionStorage.refusal');
  await press(page, 'Restart the app');

  await see(page.getByRole('button', { name: 'Delivered' }));
  await expect.poll(() => page.evaluate('navigator.serviceWorker.controller !== null')).toBe(true);
  await lose();
  await Promise.all([
    page.waitForEvent('load'),
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))"),
  ]);
  await press(page, 'Delivered', 'Send now');
  await expect.poll(() => statusOf(order)).toBe('delivery_done');
});

test('a full phone says so, and not that the signal is lost', async () => {
  const { order, page } = await atTheDoor(() => {
    for (const name of ['add', 'put']) {
      const write = IDBObjectStore.prototype[name];
      IDBObjectStore.prototype[name] = function (...all) {
        if (window.isFull) throw new DOMException('No room', 'QuotaExceededError');
        return write.apply(this, all);
      };
    }
  });
  await page.evaluate('window.isFull = true');
  await server.admin.put(`/orders/${order.id}`, { order: { note: 'Ring twice' } });
  const full = page.getByRole('alert').filter({ hasText: 'This phone is full' });
  await see(full);
  await press(page, 'Delivered');
  await see(page.locator('footer').getByText('This phone is full'));
  await expectPage(page.getByText('No connection')).toBeHidden();
  await page.evaluate('window.isFull = false');
  await press(page, 'Delivered', 'Send now');
  await expect.poll(() => statusOf(order)).toBe('delivery_done');
  await expectPage(full).toBeHidden();
});
