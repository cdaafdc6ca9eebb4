import { expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { allowPrivateAddresses } from '../../support/endpoint.ts';
import { useServer } from '../../support/server.ts';
import { useWooShop } from '../../support/shops/woo.ts';

const server = useServer({ realTime: true });
const open = useBrowser();

test('a merchant connects a shop, sets a rule, mends an order, and removes the shop', async () => {
  allowPrivateAddresses();
  const firm = await server.firm();
  const shop = await useWooShop();
  const page = await open(`${server.url}/admin/shops`, { session: await firm.staff('dispatcher') });
  const press = (name) => page.getByRole('button', { name, exact: true }).last().click();
  const sees = (text) => page.getByText(text).first().waitFor();
  await page.getByRole('link', { name: 'Connect a shop' }).click();
  await page.getByLabel("The shop's address").fill(`${shop.url}/wp-admin/admin.php?page=wc-settings`);
  await page.getByLabel('Consumer key').fill(shop.keys.api_key);
  await page.getByLabel('Consumer secret').fill('mistyped');
  await press('Connect and test');
  await sees('HTTP 401 Sorry, you cannot list resources.');
  await press('Change');
  await page.getByLabel('Consumer secret').fill(shop.keys.api_secret);
  await press('Save');
  await sees('The keys work.');
  await sees('The webhooks are registered.');

  await page.getByRole('tab', { name: 'Rules' }).click();
  await page.getByLabel('Areas, by postcode').fill('NP19, NP20');
  await press('Save');
  await sees('Saved');
  await shop.place();
  await shop.place({ shipping: { postcode: 'CF10 1AA' } });
  await shop.place({ payment_method: 'cod', meta_data: [{ key: 'Delivery Date', value: 'soonish' }] });
  await page.getByRole('tab', { name: 'Orders' }).click();
  await sees('Outside the chosen areas');
  await sees('is not one clear date');

  const day = new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10);
  await press('Mend and book');
  await page.getByLabel('Day', { exact: true }).fill(day);
  await page.getByLabel('Deliver from').fill('13:00');
  await press('Book');
  await sees('The order is booked');
  expect(await server.admin.list('orders', { external_id: '503' })).toMatchObject([{ day, cash_due: 2500 }]);

  await press('Remove the shop');
  await press('Remove the shop');
  await sees('No shop is connected yet.');
  expect(shop.webhooks).toEqual([]);
});
