import { test } from 'vitest';
import { PHONE, useBrowser } from '../../support/browser.ts';
import { press } from '../../support/driverApp.ts';
import { see } from '../../support/expectPage.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();

async function tryContact(page, contact) {
  await page.getByLabel('Your email, or the last 4 digits of your phone').fill(contact);
  await press(page, 'Show details');
}

test('a link with no key is opened by the phone, whatever characters the order’s id holds', async () => {
  const firm = await server.firm();
  const order = await firm.order({ external_id: 'a/b é%?#1', phone: '07700 900123' });
  const page = await open(order.tracking_url.split('?')[0], PHONE);

  await tryContact(page, order.postal_code);
  await see(page.getByText('Type an email address, or four digits.'));
  await tryContact(page, '9999');
  await see(page.getByText('That is not the email or phone given with this order.'));
  await tryContact(page, '07700 900 123');
  await page.getByLabel('A note for the driver').fill('Gate 12');
  await press(page, 'Save the note');
  await see(page.getByText('Saved. Thank you.'));
});

test.each(['/track', '/track/x/y', '/track/1/none'])(
  '%s says that there is no such delivery',
  async (path) => {
    const page = await open(server.url + path, PHONE);
    await see(page.getByRole('heading', { name: 'We can’t find this delivery' }));
  },
);

test('on a network that has looked up too many orders, the email still opens the page', async () => {
  const order = await (await server.firm()).order();
  for (let id = 0; id < 10; id++) await server.anonymous.send('GET', `/track/1/${id}`);
  const page = await open(order.tracking_url.split('?')[0], PHONE);
  await see(page.getByText('Many deliveries were looked up from your network.', { exact: false }));
  await tryContact(page, 'Cara@example.com');
  await see(page.getByText('12 Park Road', { exact: false }));
});
