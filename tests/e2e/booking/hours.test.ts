import { expect, test } from 'vitest';
import { PHONE, seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { openPhone, press, signInOnPhone } from '../../support/driverApp.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { hoursOf } from '../../support/hours.ts';
import { firmWithMap } from '../../support/maps.ts';
import { useServer } from '../../support/server.ts';
import { fill } from '../days/steps.ts';

const server = useServer({ realTime: true });
const open = useBrowser();
const button = (within, name) => within.getByRole('button', { name, exact: true });
const inDays = (count) => new Date(Date.now() + count * 86_400_000).toISOString().slice(0, 10);

test('an owner opens the booking page, a stranger books on a phone, and the driver takes the cash', async () => {
  const firm = await firmWithMap(server);
  await firm.settings({ tax_percent: 0 });
  const office = await open(`${server.url}/admin/booking_pages/create`, { session: server.admin });
  await expectPage(office.getByRole('combobox', { name: /^City/ })).toHaveValue(firm.city.name);
  await button(office, 'Save').click();
  await office.getByRole('link', { name: 'Prices' }).click();
  await office.getByLabel('Delivery fee').fill('8');
  await button(office, 'Save').click();
  await see(office.getByText('Saved', { exact: true }));
  await office.goBack();
  await office.getByLabel('Open to the public').check();
  await button(office, 'Save').click();
  const link = await office.getByLabel('The link to put on your website').inputValue();

  const phone = await open(link, PHONE);
  await phone.getByLabel('Collect from').fill('12 mil');
  await phone.getByRole('button', { name: /^12 Mill Lane/ }).click();
  await phone.getByLabel('Deliver to').fill('1 Nowhere Parade');
  await phone.keyboard.press('Enter');
  await see(phone.getByText('We cannot find this address'));
  await phone.getByLabel('Deliver to').fill('150 Mill Lane');
  await phone.keyboard.press('Enter');
  await fill(phone, { 'sender.name': 'Sid', 'sender.phone': '12', 'sender.email': 'sid@example.com' });
  await fill(phone, { 'recipient.name': 'Rae', 'recipient.phone': '07700 900222' });
  await phone.getByLabel('At a later time').check();
  await phone.getByRole('combobox', { name: 'Day' }).selectOption(inDays(3));
  await phone.getByRole('combobox', { name: 'Collect at' }).selectOption('10:30');
  await see(phone.locator('dd').getByText(/10:30/).first());
  await phone.locator('[name=when]').first().check();
  const book = button(phone, 'Book, and pay £8.00 on collection');
  await book.click();
  await expectPage(phone.locator('[name="sender.phone"]')).toHaveAttribute('aria-invalid', 'true');
  expect(await seriousAxeFaults(phone)).toEqual([]);
  await fill(phone, { 'sender.phone': '07700 900111' });
  await book.click();
  await see(phone.getByRole('link', { name: 'Follow the delivery' }));
  const loaded = await phone.evaluate(() =>
    performance.getEntriesByType('resource').reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  );
  expect(loaded).toBeLessThan(120_000);

  const driver = await firm.driver({ at: null });
  const [order] = await server.admin.list('orders', { city_id: firm.city.id });
  await server.admin.put(`/orders/${order.id}`, { order: { user_id: driver.id }, force: true });
  await driver.carry(order, 'pickup_arrived');
  const app = await openPhone(open, `${server.url}/driver`);
  await signInOnPhone(app, driver);
  await see(app.getByText('Collect £8.00'));
  await press(app, 'Not now', 'Pick up', 'Picked up');
  await expect
    .poll(async () => (await server.admin.get(`/cash_up?city_id=${firm.city.id}`)).drivers, {
      timeout: 20_000,
    })
    .toMatchObject([{ due: 800, collected: 800 }]);
});

test('a manager adds a slot, a clerk books its last place in the form, and the list shows it full', async () => {
  const firm = await server.firm();
  await hoursOf(server.admin, firm).slot('15:00', '18:00', 9, { day: inDays(2) });
  const office = await open(`${server.url}/admin/delivery_slots/create`, {
    session: await firm.staff('manager'),
  });
  await fill(office, { starts: '09:00', ends: '12:00', day: inDays(2), capacity: '1' });
  await office.getByRole('combobox', { name: /^City/ }).fill(firm.city.name);
  await office.getByRole('option', { name: firm.city.name }).click();
  await button(office, 'Save').click();
  await see(office.getByRole('heading', { name: /09:00/ }));

  const page = await open(`${server.url}/admin/orders`, { session: await firm.staff('dispatcher') });
  await button(page, 'New order').first().click();
  const drop = {
    first_name: 'Cara',
    last_name: 'Jones',
    email: 'cara@example.com',
    number: '12',
    street: 'Park Road',
    postal_code: 'NP20 2PW',
  };
  await fill(
    page,
    Object.fromEntries(Object.entries(drop).map(([name, value]) => [`drops.0.${name}`, value])),
  );
  await button(page, 'Next').click();
  await page.getByRole('combobox', { name: /^Delivery slot/ }).click();
  await page.getByRole('option', { name: /1 place left/ }).click();
  await button(page, 'Next').click();
  await see(page.getByText(/^Total/));
  await page.locator('[type=submit]').last().click();
  await expect
    .poll(() => server.admin.list('orders', { city_id: firm.city.id }))
    .toMatchObject([{ day: inDays(2) }]);

  await office.goto(`${server.url}/admin/delivery_slots`);
  await see(office.getByRole('row', { name: /09:00–12:00.*1\/1/ }));
  expect(await seriousAxeFaults(office)).toEqual([]);
});
