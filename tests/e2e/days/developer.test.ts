import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { press } from '../../support/driverApp.ts';
import { allowPrivateAddresses, useEndpoint } from '../../support/endpoint.ts';
import { see } from '../../support/expectPage.ts';
import { openTab } from '../../support/menu.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();

async function copySecret(page) {
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await press(page, 'Copy');
  await see(page.getByText('Copied'));
  return page.evaluate(() => navigator.clipboard.readText());
}

async function makeKey(page) {
  await openTab(page, 'API keys');
  await press(page, 'New key');
  await page.getByRole('dialog').getByLabel('Name').fill('Web shop');
  await press(page, 'Create');
  return copySecret(page);
}

async function pointWebhooksAt(page, endpoint) {
  await openTab(page, 'Middleware');
  await page.getByLabel('Middleware URL').fill(`http://127.0.0.1:${endpoint.port}/hooks`);
  await press(page, 'Save', 'New signing secret');
  await press(page.getByRole('dialog'), 'New signing secret');
  const secret = await copySecret(page);
  await press(page, 'Send a test');
  return secret;
}

/** Sends a route's example as the reference page offers it, and gives the reply. */
async function tryOut(reference, summary) {
  const route = reference.locator('.opblock', { has: reference.getByText(summary, { exact: true }) });
  await route.getByText(summary).click();
  const [reply] = await Promise.all([reference.waitForResponse(/\/api\/v2\//), press(route, 'Execute')]);
  return reply.json();
}

async function openReference(key) {
  const reference = await open(`${server.url}/api/docs`);
  await press(reference, 'Authorize');
  await reference.locator('.auth-container input').fill(key);
  await press(reference, 'Apply credentials', 'Close');
  await reference.getByText('For merchants', { exact: true }).click();
  return reference;
}

test('a merchant’s developer gets a key, asks a price, books, hears of it and cancels', async () => {
  allowPrivateAddresses();
  const endpoint = await useEndpoint();
  const firm = await server.firm();
  const page = await open(`${server.url}/admin/companies/${firm.company.id}`, {
    session: server.admin,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const key = await makeKey(page);
  const signer = new Webhook(await pointWebhooksAt(page, endpoint));
  const hears = (event) =>
    expect
      .poll(() => endpoint.heard.map(({ body, headers }) => signer.verify(body, headers)))
      .toContainEqual(expect.objectContaining(event));
  await hears({ type: 'test' });

  const reference = await openReference(key);
  const quote = await tryOut(reference, 'Ask an order’s price');
  const order = await tryOut(reference, 'Book an order');
  expect([quote.price_for_company, order.price_for_company]).toEqual([1312, 1312]);
  const data = expect.objectContaining({ id: order.id, external_id: 'A-1' });
  await hears({ type: 'order.dispatching', data });

  const shop = server.as(key);
  await shop.put(`/orders/${order.id}/cancel`);
  await hears({ type: 'order.order_cancelled', data });
  await page.bringToFront();
  await see(page.getByRole('row', { name: `${order.number} Cancelled Taken` }));

  await openTab(page, 'API keys');
  await press(page, 'Revoke');
  await press(page.getByRole('dialog'), 'Revoke');
  await see(page.getByRole('cell', { name: /^Revoked/ }));
  expect((await shop.send('GET', '/orders')).status).toBe(401);
});
