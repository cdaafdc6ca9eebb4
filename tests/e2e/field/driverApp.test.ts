import { toBuffer } from 'bwip-js/node';
import { expect, onTestFinished, test } from 'vitest';
import { PHONE, seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { openPhone, press, setSignal, sign, signInOnPhone } from '../../support/driverApp.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { north, PASSWORD } from '../../support/firm.ts';
import { PNG } from '../../support/pictures.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();
const SLOWLY = { timeout: 30_000 };

const statusOf = async (order) => (await server.admin.get(`/orders/${order.id}`)).status;

/** Makes the camera show this barcode. */
async function holdUp(page, text) {
  const label = await toBuffer({ bcid: 'code128', text, scale: 3, padding: 20, backgroundcolor: 'FFFFFF' });
  await page.evaluate(
    async (bytes) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = Object.assign(document.createElement('canvas'), {
        width: picture.width,
        height: picture.height,
      });
      setInterval(() => canvas.getContext('2d').drawImage(picture, 0, 0), 100);
      navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
    },
    [...label],
  );
}

test('a three-stop route is worked with no signal, and the console and the customers then see exactly what happened', async () => {
  const firm = await server.firm();
  await firm.settings({
    proof_delivery_picture: 'mandatory',
    proof_delivery_signature: 'mandatory',
    drop_fixed_cost: 300,
  });
  await server.admin.post('/order_resolutions', {
    order_resolution: { reason: 'Nobody home', type: 'fail' },
  });
  const driver = await firm.driver({ clockedIn: false });
  const page = await openPhone(open, `${server.url}/driver`);
  await signInOnPhone(page, driver);
  await see(page.getByText('It stops when the screen locks'));
  await press(page, 'Not now', 'Clock in');

  const drops = [1, 2, 3].map((n) => ({
    first_name: 'Cara',
    phone: '07700 900111',
    address_line_1: `${n} Park Road`,
    postal_code: 'NP20 2PW',
    location: north(n * 400),
    cash_due: 450,
    note: 'Ring twice',
  }));
  const { orders } = await server.admin.post('/bookings', {
    company_id: firm.company.id,
    booking: { place_id: firm.place.id, in_sequence: true, drops },
  });
  await see(page.getByRole('article').filter({ hasText: '£9.00' }).getByRole('timer'));
  await press(page, 'Accept', 'Set off');
  await see(page.getByRole('button', { name: /I have arrived|Pick up/ }));
  expect(await seriousAxeFaults(page)).toEqual([]);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await setSignal(page, false);
  await page.reload();

  await see(page.getByText('No connection'));
  if (await page.getByRole('button', { name: 'I have arrived' }).isVisible())
    await press(page, 'I have arrived');
  await press(page, 'Pick up');
  await page.getByLabel('Type a code').fill('SOMEONE-ELSES');
  await page.keyboard.press('Enter');
  await see(page.getByText('Wrong parcel'));
  await holdUp(page, `${orders[0].number}-1`);
  await press(page, 'Scan');
  await see(page.getByText('1 of 3 scanned'));
  await press(page, 'All are aboard');

  for (const n of [1, 2]) {
    await see(page.getByRole('heading', { name: `${n} Park Road` }));
    await press(page, 'I have arrived');
    await press(page, 'Hand over');
    await see(page.getByText('Still needed: Picture, Signature'));
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'door.png', mimeType: 'image/png', buffer: PNG });
    await see(page.getByText('Still needed: Signature'));
    await sign(page);
    if (n === 1) expect(await seriousAxeFaults(page)).toEqual([]);
    await press(page, 'Delivered');
  }
  await see(page.getByRole('heading', { name: '3 Park Road' }));
  await press(page, 'I have arrived', 'Problem', 'Cannot deliver');
  await page.getByLabel('Nobody home').check();
  await press(page, 'Report it');
  await see(page.getByRole('button', { name: 'Handed back' }));
  await page.reload();
  await see(page.getByRole('button', { name: 'Try the delivery again' }));
  await press(page, 'Map');
  await see(page.locator('.leaflet-marker-icon'));
  await press(page, 'Close');
  expect(await statusOf(orders[0])).toMatch(/^pickup_(started|arrived)$/);

  const backOnlineAt = server.now();
  await setSignal(page, true);
  await expect
    .poll(() => Promise.all(orders.map(statusOf)), SLOWLY)
    .toEqual(['delivery_done', 'delivery_done', 'on_hold']);
  for (const order of orders.slice(0, 2)) {
    const [, { proofs }] = await server.admin.get(`/orders/${order.id}/job_constraints`);
    expect(proofs).toMatchObject([
      { kind: 'collect_money', amount: 450 },
      { kind: 'signature', content_type: 'image/png' },
      { kind: 'picture', content_type: 'image/jpeg' },
    ]);
    expect((await server.admin.get(`/orders/${order.id}`)).ended_at < backOnlineAt).toBe(true);
  }
  expect(await server.admin.list('tickets', { kind: 'report_kept' })).toEqual([]);
  await press(page, 'Today');
  // Three visits at £3.00, and twice £4.50 in cash.
  await expectPage(page.getByText('£9.00')).toHaveCount(2);

  const office = await open(`${server.url}/admin/orders/${orders[2].id}?tab=log`, { session: server.admin });
  await see(office.getByText(/Attempt failed .* Nobody home/));
  for (const [index, order] of orders.entries()) {
    const tracking = await open(order.tracking_url, PHONE);
    await see(
      tracking.getByRole('heading', {
        level: 1,
        name: index < 2 ? 'Delivered' : 'We couldn’t deliver your order',
      }),
    );
  }
});

test('a phone signs in by code, keeps its work through an ended session, and is cleared by a remote wipe', async () => {
  const firm = await server.firm();
  const driver = await firm.driver();
  const order = await firm.orderAt('delivery_arrived', driver);
  await server.admin.put('/object_settings/global.0.terms_and_conditions', {
    object_setting: { value: 'Ride with care.' },
  });
  onTestFinished(() =>
    server.admin.put('/object_settings', { object_settings: { terms_and_conditions: null } }),
  );
  const page = await openPhone(open, (await server.admin.post(`/users/${driver.id}/sign_in_code`)).url);
  await press(page, 'I accept', 'Not now');
  await page.context().setOffline(true);
  await press(page, 'Delivered');
  await see(page.getByText('Steps saved to send: 1'));
  await server.admin.put(`/users/${driver.id}`, {
    user: { password: PASSWORD, password_confirmation: PASSWORD },
  });
  await page.context().setOffline(false);
  await see(page.getByText('Your unsent work is safe'));
  await signInOnPhone(page, driver);
  await expect.poll(() => statusOf(order), SLOWLY).toBe('delivery_done');

  await server.admin.get(`/users/${driver.id}/remote_wipe`);
  await see(page.getByText('The office has cleared this phone'));
  await page.reload();
  expect(await page.getByLabel('Email').inputValue()).toBe('');
});

test('a step that will not go through is set aside under a banner, and is discarded or sent again', async () => {
  const firm = await server.firm();
  const driver = await firm.driver();
  const order = await firm.orderAt('delivery_arrived', driver);
  const page = await openPhone(open, `${server.url}/driver`);
  await signInOnPhone(page, driver);
  await press(page, 'Not now');
  const banner = page.getByRole('button', { name: 'Could not be sent: 1' });
  async function deliverAndGetStuck(status, tries) {
    await page.route('**/reports', (route) => route.fulfill({ status }), { times: tries });
    await press(page, 'Delivered', 'Send now');
    // Each return of the signal is a try, which spares the wait between them.
    await expect
      .poll(() => page.evaluate(() => dispatchEvent(new Event('online'))).then(() => banner.count()), SLOWLY)
      .toBe(1);
    await banner.click();
    await see(page.getByRole('listitem').filter({ hasText: 'Delivered 12 Park Road' }));
  }

  await deliverAndGetStuck(413, 1);
  await press(page, 'Discard', 'Close');
  await banner.waitFor({ state: 'detached' });
  await deliverAndGetStuck(500, 10);
  await page.reload();
  await banner.click();
  expect(await statusOf(order)).toBe('delivery_arrived');
  await press(page, 'Send again');
  await expect.poll(() => statusOf(order), SLOWLY).toBe('delivery_done');
  await banner.waitFor({ state: 'detached' });
});

/** Runs in the browser. Fills IndexedDB as bd4fff5 did, so nothing here may follow a later change of the app. */
async function storeAsReleased({ session, outbox, picture }) {
  const opening = indexedDB.open('waybill-driver', 1);
  opening.onupgradeneeded = () => {
    opening.result
      .createObjectStore('kept')
      .put({ session, email: session.email, hasSeenTracker: true }, 'all');
    const store = opening.result.createObjectStore('outbox', { keyPath: 'key', autoIncrement: true });
    for (const each of outbox) {
      if (each.proof?.kind === 'picture')
        each.proof.file = new Blob([new Uint8Array(picture)], { type: 'image/png' });
      store.add(each);
    }
  };
  await new Promise((resolve, reject) => Object.assign(opening, { onsuccess: resolve, onerror: reject }));
  opening.result.close();
}

test('an outbox that bd4fff5 stored is opened and sent', async () => {
  const firm = await server.firm();
  await firm.settings({ proof_delivery_picture: 'mandatory' });
  const driver = await firm.driver();
  const order = await firm.order({ cash_due: 450, assign_policy: 'manual' });
  await server.admin.post('/board/assign', {
    orders: [{ id: order.id, user_id: null }],
    driver_id: driver.id,
  });
  const { jobs, parcels } = await server.admin.get(`/orders/${order.id}/parts`);
  const [pickup, delivery] = jobs;
  const at = server.now();
  const step = (event) => ({ type: 'step', order_id: order.id, event });
  const steps = (...all) => all.map((order_status) => step({ event_type: 'status_change', order_status }));
  const proof = (job, answer) => ({ type: 'proof', order_id: order.id, job_id: job.id, proof: answer });
  const outbox = [
    { type: 'position', position: { ...north(20), accuracy: 12, recorded_at: at } },
    ...steps('order_arrived', 'pickup_started', 'pickup_arrived'),
    proof(pickup, { kind: 'barcode', barcodes: [parcels[0].barcode] }),
    ...steps('pickup_done', 'delivery_started', 'delivery_arrived'),
    step({ event_type: 'message', text: 'At the gate' }),
    { ...step({ event_type: 'message', text: 'Set aside' }), isStuck: true },
    proof(delivery, { kind: 'collect_money', amount: 450 }),
    proof(delivery, { kind: 'picture' }),
    ...steps('delivery_done'),
  ].map((each, index) => ({ ...each, driver_id: driver.id, at, client_id: `released${index}` }));

  // A page of the same origin on which the app does not run, so that it finds the store as an upgrade does.
  const page = await openPhone(open, 'about:blank');
  await page.route('**/driver', (route) => route.fulfill({ contentType: 'text/html', body: '' }), {
    times: 1,
  });
  await page.goto(`${server.url}/driver`);
  const signedIn = await page.request.post(`${server.url}/api/mobile/v1/sessions`, {
    data: { session: { email: driver.email, password: PASSWORD } },
  });
  await page.evaluate(storeAsReleased, { session: await signedIn.json(), outbox, picture: [...PNG] });
  await page.reload();

  await expect.poll(() => statusOf(order), SLOWLY).toBe('delivery_done');
  expect(await server.admin.get(`/orders/${order.id}`)).toMatchObject({ ended_at: at });
  expect(await server.admin.get(`/orders/${order.id}/job_constraints`)).toMatchObject([
    { proofs: [{ kind: 'barcode', barcodes: [parcels[0].barcode] }] },
    {
      proofs: [
        { kind: 'collect_money', amount: 450 },
        { kind: 'picture', content_type: 'image/png' },
      ],
    },
  ]);
  expect(await server.admin.get(`/orders/${order.id}/messages`)).toMatchObject([{ text: 'At the gate' }]);
  expect(await server.admin.get(`/orders/${order.id}/positions`)).toMatchObject([{ accuracy: 12 }]);
  await see(page.getByRole('button', { name: 'Could not be sent: 1' }));
});

test('a sheet’s title keeps clear of the top when it wraps', async () => {
  const firm = await server.firm();
  const driver = await firm.driver({ language: 'de' });
  await firm.orderAt('delivery_arrived', driver);
  const page = await openPhone(open, (await server.admin.post(`/users/${driver.id}/sign_in_code`)).url);
  await press(page, 'Jetzt nicht', 'Problem', 'Zustellung nicht möglich');
  const lines = await page.getByRole('heading', { name: 'Zustellung nicht möglich' }).evaluate((title) => {
    const range = new Range();
    range.selectNodeContents(title);
    return [...range.getClientRects()].map(({ top }) => top);
  });
  expect(lines).toHaveLength(2);
  expect(lines[0]).toBeGreaterThanOrEqual(12);
});
