import { expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { openPhone, press, signInOnPhone } from '../../support/driverApp.ts';
import { see } from '../../support/expectPage.ts';
import { north } from '../../support/firm.ts';
import { moneyFirm } from '../../support/money.ts';
import { useServer } from '../../support/server.ts';
import { expectSound } from './steps.ts';

const server = useServer();
const open = useBrowser();
const DAY = '2027-01-12';
const SLOWLY = { timeout: 30_000 };

const visit = (office, path) => office.goto(`${server.url}/admin/${path}`);
const statusOf = async (order) => (await server.admin.get(`/orders/${order.id}`)).status;

async function phoneOf(driver) {
  const phone = await openPhone(open, `${server.url}/driver`);
  await signInOnPhone(phone, driver);
  await press(phone, 'Not now');
  return phone;
}

async function cancel(office, order) {
  await visit(office, `orders/${order.id}`);
  await press(office, 'Actions');
  await office.getByRole('menuitem', { name: 'Mark as cancelled' }).click();
  await office.getByRole('dialog').locator('[type=submit]').click();
  await expect.poll(() => statusOf(order), SLOWLY).toBe('order_cancelled');
}

async function reachDoor(phone, number) {
  await see(phone.getByRole('heading', { name: `${number} Park Road` }));
  await press(phone, 'I have arrived');
}

/** Gives the statement as it was issued. */
async function issue(office, party, { id }, total) {
  await visit(office, `statements?tab=${party}&id=${id}&from=${DAY}&to=${DAY}`);
  await see(
    office
      .getByRole('row', { name: new RegExp(`^(Total|To pay|In your favour) ${total.replace('-', '')}`) })
      .last(),
  );
  const action = party === 'company' ? 'Issue invoice' : 'Issue payslip';
  await press(office, action);
  await office.getByRole('dialog').getByRole('button', { name: action }).click();
  await see(office.getByRole('button', { name: 'PDF' }));
  return (await server.admin.get(`/statements?party=${party}&party_id=${id}`))[0];
}

// On paper. The fee is £5, an extra drop £2, and a drop pays £3.
//   Drop 1  cancelled before the pickup                              £0
//   Drop 2  delivered; the fee is now on it                          £5   Bob £3   cash £4.50
//   Drop 3  refused at the door, brought back and cancelled          £2   Bob £3
//   Drop 4  cancelled by the office, but delivered with no signal    £2   Bob £3
//   Ann's van breaks down with three drops aboard: one handover           Ann £3
test('a breakdown, a refused parcel, a cancelled drop, an hour offline and wrong cash end in the statements of a sum done on paper', async () => {
  const firm = await moneyFirm(server);
  await server.admin.post('/order_resolutions', { order_resolution: { reason: 'Refused', type: 'fail' } });
  const [ann, bob] = [await firm.driver({ first_name: 'Ann' }), await firm.driver({ first_name: 'Bob' })];
  const drops = [1, 2, 3, 4].map((number) => ({
    phone: '07700 900111',
    address_line_1: `${number} Park Road`,
    location: north(number * 400),
    cash_due: number === 2 ? 450 : 0,
  }));
  const orders = await firm.booking(0, { drops, in_sequence: true });
  await server.admin.put(`/orders/${orders[0].id}`, { order: { user_id: ann.id } });
  const office = await open(`${server.url}/admin`, { session: await firm.staff('manager') });
  await cancel(office, orders[0]);

  const annsPhone = await phoneOf(ann);
  await press(annsPhone, 'Accept', 'Set off', 'I have arrived', 'Pick up', 'Picked up', 'Send now');
  await expect.poll(() => statusOf(orders[3]), SLOWLY).toBe('pickup_done');
  server.tick(120);
  await visit(office, `runs/${(await server.admin.get(`/orders/${orders[3].id}`)).run_id}`);
  await press(office, 'Hand over stops');
  await office.getByRole('dialog').getByRole('combobox').fill('Bob');
  await office.getByRole('option').click();
  await office.getByRole('dialog').locator('[type=submit]').click();
  await expect.poll(bob.orders, SLOWLY).toHaveLength(3);
  server.tick(120);

  const phone = await phoneOf(bob);
  await press(phone, 'Accept', 'Set off', 'I have arrived', 'Pick up', 'Picked up', 'Send now');
  await expect.poll(() => statusOf(orders[3]), SLOWLY).toBe('pickup_done');
  await see(phone.getByRole('heading', { name: '2 Park Road' }));
  await phone.context().setOffline(true);
  server.tick(60);
  await cancel(office, orders[3]);
  await reachDoor(phone, 2);
  await press(phone, 'Hand over');
  await phone.getByLabel('Cash collected').fill('45');
  await phone.getByLabel('Tick if you really took').check();
  await press(phone, 'Delivered');
  await reachDoor(phone, 3);
  await press(phone, 'Problem', 'Cannot deliver');
  await phone.getByLabel('Refused').check();
  await press(phone, 'Report it');
  await reachDoor(phone, 4);
  await press(phone, 'Delivered', 'Send now');
  server.tick(3600);
  await phone.context().setOffline(false);
  await expect
    .poll(() => Promise.all(orders.map(statusOf)), SLOWLY)
    .toEqual(['order_cancelled', 'delivery_done', 'on_hold', 'delivery_done']);
  await press(phone, 'Handed back', 'Yes, I have left them', 'Send now');
  await expect.poll(bob.orders, SLOWLY).toEqual([]);
  await cancel(office, orders[2]);

  await visit(office, `orders/${orders[2].id}`);
  await office.getByRole('link', { name: 'Why this price?' }).click();
  await see(office.getByRole('row', { name: /^Attempt at the door Bob.*£3.00/ }));
  await expectSound(office);
  await visit(office, `orders/${orders[1].id}?tab=basket`);
  await press(office, 'Correct the cash');
  await office.getByLabel('What was really taken').fill('4.50');
  await office.getByLabel('Reason').fill('Typed without the point');
  await press(office, 'Save');
  await see(office.getByText('Cash corrected'));

  await visit(office, `cash?day=${DAY}`);
  await press(office, 'Take cash in', 'Save');
  await see(office.getByRole('row', { name: /^Bob.* £4.50 £4.50 £4.50 £0.00 £0.00/ }));
  await press(phone, 'Today');
  await see(phone.getByText('£9.00'));

  expect(await issue(office, 'company', firm.company, '£4.50')).toMatchObject({
    net: 900,
    cash: 450,
    due: 450,
  });
  expect(await issue(office, 'driver', ann, '£3.00')).toMatchObject({ due: 300, cash: 0 });
  expect(await issue(office, 'driver', bob, '£9.00')).toMatchObject({ due: 900, cash: 450, handed_in: 450 });
  expect(await server.admin.list('tickets', { order_id: orders[3].id, kind: 'report_kept' })).toHaveLength(1);

  await visit(office, `drivers/${bob.id}?tab=pay`);
  await press(office, 'Change the plan');
  await office.getByLabel('From').fill('2027-01-13');
  await office.getByRole('combobox', { name: 'Paid by' }).click();
  await office.getByRole('option', { name: 'Drop' }).click();
  await office.getByLabel('Rate').fill('4');
  await press(office, 'Save');
  await see(office.getByRole('row', { name: /13 Jan.* Drop £4.00/ }));
  expect(await firm.owed(firm.company, ann, bob)).toEqual([0, 0, 0]);
}, 180_000);
