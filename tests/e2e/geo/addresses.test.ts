import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test, vi } from 'vitest';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { allowPrivateAddresses, useEndpoint } from '../../support/endpoint.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { STEPS } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';
import { reply, setForTest, useOpenReplay, useSentry } from '../../support/standIns.ts';

const server = useServer();
const open = useBrowser();

const LIST = `number,street,postcode,lat,lng
4,Mill Lane,NP20 1AA,51.59,-2.99
6,Mill Lane,NP20 1AA,51.591,-2.99
21,Quay Parade,NP20 4DD,51.58,-2.98`;

const SHOPIFY = `Name,Email,Financial Status,Lineitem quantity,Lineitem name,Lineitem price,Billing Address1,Shipping Name,Shipping Address1,Shipping City,Shipping Zip,Shipping Country,Shipping Phone
#51,ann@example.com,paid,1,Bread,3.00,9 Bank Row,Ann Lee,4 Mill Lane,Newport,NP20 1AA,GB,07700 900111
#51,ann@example.com,,2,Jam,2.50,,,,,,,
#52,bo@example.com,paid,1,Bread,3.00,9 Bank Row,Bo Chen,6 Mill Lane,Newport,NP20 1AA,GB,0770
#53,cy@example.com,paid,1,Bread,3.00,9 Bank Row,Cy Diaz,21 Qxxy Pxrxde,Newport,NP20 4DD,GB,07700 900113`;

async function listedFirm(fields) {
  const firm = await server.firm(fields);
  await server.admin.post(`/addresses/list?city_id=${firm.city.id}`, LIST);
  return firm;
}

test('a clerk mends a Shopify export in place, and an endpoint that was down still gets every signed change', async () => {
  allowPrivateAddresses();
  const endpoint = await useEndpoint(503);
  const firm = await listedFirm({ company: { middleware_url: `http://127.0.0.1:${endpoint.port}/hook` } });
  const { secret } = await server.admin.post(`/companies/${firm.company.id}/webhooks/secret`);

  const page = await open(`${server.url}/admin/orders/import`, { session: await firm.staff('dispatcher') });
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'orders_export.csv', mimeType: 'text/csv', buffer: Buffer.from(SHOPIFY) });
  await page.getByRole('form', { name: 'Row 4' }).getByLabel('Phone').fill('07700 900112');
  await page.keyboard.press('Enter');
  await see(page.getByRole('button', { name: 'Import 3 orders' }));
  const spoiled = page.getByRole('row', { name: /Cy Diaz/ });
  await see(spoiled.getByText('Ready, coordinates imprecise'));
  await spoiled.getByRole('button', { name: 'Edit' }).click();
  await page
    .getByRole('form', { name: 'Row 5' })
    .getByLabel('Address', { exact: true })
    .fill('21 Quay Parade');
  await page.keyboard.press('Enter');
  await see(spoiled.getByText('Ready', { exact: true }));
  await page.getByRole('button', { name: 'Import 3 orders' }).click();
  await see(page.getByText('Orders made: 3'));

  const orders = await server.admin.list('orders', { company_id: firm.company.id });
  const byId = Object.fromEntries(orders.map((order) => [order.external_id, order]));
  expect(byId).toMatchObject({
    '#51': { location: { lat: 51.59 }, items: [{ name: 'Bread' }, { name: 'Jam' }] },
    '#52': { phone: '+447700900112' },
    '#53': { address_line_1: '21 Quay Parade', location: { lat: 51.58 }, geo_warnings: [] },
  });
  const driver = await firm.driver();
  for (const order of orders) {
    await server.admin.put(`/orders/${order.id}`, { order: { user_id: driver.id } });
    await driver.carry(order);
  }

  const afterEach = (seconds, read) => expect.poll(async () => (await server.pass(seconds)) ?? read());
  await afterEach(5, () => endpoint.heard.length).toBeGreaterThanOrEqual(6);
  endpoint.status = 200;
  function statusesHeard() {
    const events = endpoint.heard
      .filter(({ status }) => status === 200)
      .map(({ body, headers }) => new Webhook(secret).verify(body, headers).data);
    return orders.map(({ id }) => events.filter((event) => event.id === id).map(({ status }) => status));
  }
  await afterEach(60, statusesHeard).toEqual(orders.map(() => ['open', 'dispatching', 'assigned', ...STEPS]));
});

test('a waiting order gets its pin from the list, and the order form then offers that address', async () => {
  const firm = await listedFirm();
  const order = await firm.order({
    address_line_1: '3 Orchard View',
    postal_code: 'NP18 3ZZ',
    location: null,
    assign_policy: 'manual',
  });
  const page = await open(`${server.url}/admin/orders`, { session: await firm.staff('dispatcher') });
  await page.getByRole('link', { name: 'Waiting for a pin · 1' }).click();
  await page
    .getByRole('row', { name: /3 Orchard View.*Address not found/ })
    .getByRole('button', { name: 'Set pin' })
    .click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('combobox', { name: 'Find a street or postcode' }).fill('quay');
  await page.getByRole('option', { name: /21 Quay Parade/ }).click();
  await dialog.getByRole('button', { name: 'Save' }).click();
  await see(page.getByText('Every live order has its pins.'));
  expect(await seriousAxeFaults(page)).toEqual([]);
  expect((await server.admin.get(`/orders/${order.id}`)).location).toEqual({ lat: 51.58, lng: -2.98 });

  await page.goto(`${server.url}/admin/orders/create`);
  await dialog.locator('[name="drops.0.street"]').fill('orch');
  await page.getByRole('option', { name: /3 Orchard View.*Corrected pin/ }).click();
  for (const [name, value] of Object.entries({
    number: '3',
    street: 'Orchard View',
    postal_code: 'NP18 3ZZ',
  }))
    await expectPage(dialog.locator(`[name="drops.0.${name}"]`)).toHaveValue(value);
  await expectPage(dialog.getByRole('textbox', { name: 'Location' })).toHaveValue('51.58, -2.98');
});

test('error reporting, analytics and recording load only when on, and send nothing about a customer', async () => {
  const firm = await server.firm();
  const order = await firm.order({
    first_name: 'Zebedee',
    address_line_1: '8 Secretive Mews',
    assign_policy: 'manual',
  });
  const page = await open(`${server.url}/healthz`, { session: await server.signIn(server.admin.email) });
  const loaded = [];
  page.on(
    'request',
    (request) => /\/assets\/(openReplay|reportErrors)/.test(request.url()) && loaded.push(request.url()),
  );
  await page.goto(`${server.url}/admin/integrations?tab=sentry`);
  await expectPage(page.getByRole('button', { name: 'Test', exact: true })).toBeDisabled();
  expect(loaded).toEqual([]);

  const [sentry, replay] = [await useSentry(), await useOpenReplay()];
  vi.stubEnv('NODE_ENV', 'production');
  onTestFinished(() => vi.unstubAllEnvs());
  const openreplay = {
    openreplay_url: replay.url,
    openreplay_project_key: 'project',
    usage_analytics: true,
    session_recording: true,
  };
  await setForTest(server, { sentry_dsn: sentry.dsn, ...openreplay });
  await page.goto(order.tracking_url);
  await see(page.getByText(firm.company.name).first());
  expect([loaded, replay.heard]).toEqual([[], []]);

  await page.goto(`${server.url}/admin/orders/${order.id}?q=Zebedee`);
  await see(page.getByText('8 Secretive Mews').first());
  const sentTo = (path) =>
    replay.heard
      .filter((call) => call.path === path)
      .map(({ body }) => body)
      .join();
  await expect.poll(() => sentTo('/v1/sdk/i')).toContain('/admin/orders/:id');
  await page.getByText('Zebedee').first().selectText();
  await page.evaluate(() => document.body.classList.add('after-selecting'));
  // The tracker sends what it holds when the pointer leaves the page.
  const flush = () => page.locator('body').dispatchEvent('mouseleave', { bubbles: true });
  await expect
    .poll(() => flush().then(() => /MuiCard.*after-selecting/s.test(sentTo('/v1/web/i'))))
    .toBe(true);
  await page.evaluate(() =>
    dispatchEvent(new ErrorEvent('error', { error: new Error('Zebedee is not in') })),
  );
  await expect.poll(sentry.events).toMatchObject([{ transaction: '/admin/orders/:id' }]);
  const key = new URL(order.tracking_url).searchParams.get('key');
  const leaks = JSON.stringify([replay.heard, sentry.heard]).match(
    new RegExp(`.{0,40}(Zebedee|Secretive|cara@|${key}).{0,20}`, 'g'),
  );
  expect(leaks).toBeNull();
});

test('analytics outlasts its token and an outage, and a browser that asks not to be tracked is no failure', async () => {
  const replay = await useOpenReplay();
  await setForTest(server, {
    openreplay_url: replay.url,
    openreplay_project_key: 'project',
    usage_analytics: true,
    session_recording: true,
  });
  const page = await open(`${server.url}/healthz`, { session: await server.signIn(server.admin.email) });
  await page.addInitScript(() => Object.defineProperty(navigator, 'doNotTrack', { value: '1' }));
  const reports = [];
  page.on('request', (request) => request.url().endsWith('/recording') && reports.push(request.postData()));
  const wait = async (hours) =>
    page.clock.setFixedTime((await page.evaluate(() => Date.now())) + hours * 3_600_000);
  const counted = (text) =>
    expect
      .poll(() => [...replay.sessions.values()].at(-1)?.batches.join() ?? '', { timeout: 30_000 })
      .toContain(text);

  replay.next.push(reply(503));
  await page.goto(`${server.url}/admin/companies`);
  await expect.poll(() => replay.heard).toHaveLength(1);
  await wait(0.1);
  await counted('/admin/companies');

  for (const session of replay.sessions.values()) session.isExpired = true;
  await wait(25);
  await page.locator('a[href="/admin/orders"]').first().click();
  await counted('/admin/orders');
  expect([replay.sessions.size, reports]).toEqual([2, []]);
});
