// Orders arrive by themselves, three ways, and nobody in the office types an address.
import { expect, test } from 'vitest';
import { addDays } from '../../../domain/time/localTime.ts';
import { openBookingPage } from '../../support/bookingPage.ts';
import { PHONE, useBrowser } from '../../support/browser.ts';
import { press } from '../../support/driverApp.ts';
import { allowPrivateAddresses } from '../../support/endpoint.ts';
import { see } from '../../support/expectPage.ts';
import { firmWithMap } from '../../support/maps.ts';
import { houseAt, postcodeAt } from '../../support/osm.ts';
import { useServer } from '../../support/server.ts';
import { useWooShop } from '../../support/shops/woo.ts';
import { useStripe } from '../../support/stripe.ts';
import { fill } from './steps.ts';

const server = useServer({ realTime: true });
const open = useBrowser();
const SOON = { timeout: 30_000 };

async function bookAsStranger() {
  const phone = await open(`${server.url}/book`, PHONE);
  for (const [label, typed] of Object.entries({ 'Collect from': '90 mill', 'Deliver to': '120 mill' })) {
    await phone.getByLabel(label).fill(typed);
    await phone
      .getByRole('button', { name: /^\d+ Mill Lane/ })
      .first()
      .click();
  }
  await fill(phone, {
    'sender.name': 'Sid',
    'sender.phone': '07700 900111',
    'sender.email': 'sid@example.com',
  });
  await fill(phone, { 'recipient.name': 'Rae', 'recipient.phone': '07700 900222' });
  await press(phone, 'Book and pay £10.00', 'Pay');
  await see(phone.getByRole('heading', { name: 'Your delivery is booked' }));
  return phone;
}

async function pasteSheet(firm) {
  const desk = await open(`${server.url}/admin/orders/import`, { session: await firm.staff('dispatcher') });
  await desk
    .getByLabel('Paste rows')
    .fill('Name\tAddress\tPhone\nPat Paste\t130 Mill Lane, Riverby\t07700 900333');
  await press(desk, 'Read rows');
  await desk.getByRole('button', { name: /^Import 1/ }).click();
}

test('a shop’s order, a stranger’s paid booking and a pasted sheet reach a driver', {
  timeout: 180_000,
}, async () => {
  allowPrivateAddresses();
  const firm = await firmWithMap(server);
  await firm.settings({ recipient_may_move: true, max_orders_per_driver: 5 });
  await useStripe(server);
  await firm.settings({ tax_percent: 0 });
  await openBookingPage(server, firm.city);
  const shop = await useWooShop();
  const { id } = await server.admin.post(`/companies/${firm.company.id}/shops`, {
    shop: { kind: 'woocommerce', place_id: firm.place.id, url: shop.url, ...shop.keys },
  });
  await server.admin.post(`/shops/${id}/register`);

  const sold = await shop.place({
    shipping: { address_1: '110 Mill Lane', city: 'Riverby', postcode: postcodeAt('Mill Lane', 110) },
  });
  const stranger = await bookAsStranger();
  await pasteSheet(firm);

  const driver = await firm.driver({ at: houseAt('Mill Lane', 100) });
  async function doorsOfDriver() {
    for (const offer of await driver.invitations())
      await driver.send('POST', `/api/mobile/v1/invitations/${offer.id}/accept`);
    return (await driver.orders()).map(({ address_line_1 }) => address_line_1).sort();
  }
  await expect
    .poll(doorsOfDriver, { timeout: 90_000 })
    .toEqual(['110 Mill Lane', '120 Mill Lane', '130 Mill Lane']);

  const paid = (await driver.orders()).find(({ address_line_1 }) => address_line_1 === '120 Mill Lane');
  await stranger.getByRole('link', { name: 'Follow the delivery' }).click();
  await press(stranger, 'Choose another time');
  await stranger.getByRole('group', { name: 'Day' }).getByRole('radio').last().check();
  await press(stranger, 'Move my delivery');
  await expect.poll(doorsOfDriver, SOON).toEqual(['110 Mill Lane', '130 Mill Lane']);
  const moved = await server.admin.get(`/orders/${paid.id}`);
  expect([moved.day > addDays(paid.job_at.slice(0, 10), 1), moved.price_for_company]).toEqual([true, 1000]);

  for (const order of await driver.orders()) await driver.carry(order);
  await expect.poll(() => shop.isDelivered(sold), SOON).toBe(true);
  expect(shop.linksOf(sold)).toHaveLength(1);
});
