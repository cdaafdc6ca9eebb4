import { test } from 'vitest';
import { PHONE, useBrowser } from '../../support/browser.ts';
import { press } from '../../support/driverApp.ts';
import { see } from '../../support/expectPage.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();

test('a link with no key is opened by the postcode, whatever characters the order’s id holds', async () => {
  const firm = await server.firm();
  const order = await firm.order({ external_id: 'a/b é%?#1', postal_code: 'NP20 2PW' });
  const page = await open(order.tracking_url.split('?')[0], PHONE);
  async function tryPostcode(postcode) {
    await page.getByLabel('Delivery postcode').fill(postcode);
    await press(page, 'Show details');
  }

  await tryPostcode('NP19 0AA');
  await see(page.getByText('That is not this delivery’s postcode.'));
  await tryPostcode('np202pw');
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
