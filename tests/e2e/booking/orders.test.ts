import { expect, test } from 'vitest';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { ADMIN_EMAIL, north, PASSWORD } from '../../support/firm.ts';
import { openTab } from '../../support/menu.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();

async function openAs(path, email = ADMIN_EMAIL) {
  const session = await server.anonymous.post('/user_sessions', {
    user_session: { email, password: PASSWORD },
  });
  return open(`${server.url}/admin/${path}`, { session });
}

const focused = (page, label) => page.getByLabel(label).and(page.locator(':focus')).waitFor();

async function typeAcross(page, ...values) {
  for (const value of values) {
    await page.keyboard.press('Tab');
    await page.keyboard.insertText(value);
  }
}

async function pick(page, typed, option) {
  await page.keyboard.type(typed);
  await page.getByRole('option', { name: option }).and(page.locator('.Mui-focused')).waitFor();
  await page.keyboard.press('Enter');
}

test('a booking is made by keyboard alone, and found again with Ctrl-K', async () => {
  const firm = await server.firm();
  const customer = await server.admin.post('/customers', {
    customer: {
      first_name: 'Zoë',
      last_name: 'Núñez',
      email: 'zoe@example.com',
      mobile: '+447700900986',
      payment_mode: 'cash',
      company_id: firm.company.id,
      address_line_1: '3 Abberley Hall Road',
      postal_code: 'NP20 3DZ',
      location: north(1000),
    },
  });
  // With only one site, the form would not ask which.
  await server.firm({ place: { name: 'Dock Road store', address_line_1: '2 Dock Road' } });
  const bag = await server.admin.post('/exceptions', { exception: { name: 'Cool bag', type: 'bag' } });
  const page = await openAs('orders');
  await page.getByRole('button', { name: 'New order' }).press('Enter');
  await focused(page, /^Site/);
  await pick(page, 'high', /High Street shop/);
  await page.keyboard.press('Enter');
  await focused(page, 'Find a customer');
  await pick(page, 'nunez', /Zoë Núñez/);
  await page.getByRole('button', { name: 'Add a drop' }).press('Enter');
  await page.getByRole('tab', { name: 'Drop 2' }).waitFor();
  await focused(page, 'Find a customer');
  await typeAcross(page, 'Ben', 'Okafor', 'ben@example.com', '12', '12A', 'Abberley Hall Road', 'NP20 3DZ');
  await page.getByText('Coordinates imprecise').waitFor();
  expect(await seriousAxeFaults(page)).toEqual([]);
  await page.keyboard.press('Enter');
  await focused(page, /^Parcels/);
  await page.keyboard.press('ArrowUp');
  await page.getByRole('combobox', { name: 'Driver needs' }).first().focus();
  await page.getByRole('option', { name: 'Cool bag' }).waitFor();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Add an item' }).first().press('Enter');
  await focused(page, /^Item/);
  await page.keyboard.insertText('Sourdough');
  await typeAcross(page, '2', '4.5');
  await page.keyboard.press('Enter');

  await page.getByText('Cannot display the requested price: Phone: Not a possible phone number').waitFor();
  await focused(page, 'Phone');
  await page.keyboard.press('Control+A');
  await page.keyboard.insertText('07700 900456');
  await page.keyboard.press('Enter');
  await focused(page, /^Parcels/);
  await page.keyboard.press('Enter');
  await page.getByText('Total £14.24').waitFor();
  await page.getByRole('button', { name: 'Create order' }).and(page.locator(':focus')).waitFor();
  await page.keyboard.press('Enter');
  // The review has a row for this drop too.
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.getByRole('row', { name: /12A Abberley Hall Road/ }).waitFor();

  const orders = await server.admin.list('orders', { company_id: firm.company.id });
  expect(orders).toMatchObject([
    {
      customer_id: customer.id,
      address_line_1: '3 Abberley Hall Road',
      price_for_company: 1312,
      exception_ids: [bag.id],
      items: [{ name: 'Sourdough', quantity: 2, final_price: 450 }],
    },
    {
      booking_id: orders[0].booking_id,
      address_line_1: '12A Abberley Hall Road',
      phone: '+447700900456',
      located: true,
    },
  ]);
  expect((await server.admin.get(`/orders/${orders[0].id}/parts`)).parcels).toHaveLength(2);

  await page.keyboard.press('Control+k');
  await pick(page, 'OKAFOR', new RegExp(orders[1].number));
  await page.getByRole('heading', { name: `Order ${orders[1].number}` }).waitFor();
  await page.getByRole('link', { name: orders[0].number }).click();
  await page.getByText('Cool bag').waitFor();
});

test('an order’s page follows it live, edits it, and tells its story', async () => {
  const firm = await server.firm();
  const driver = await firm.driver();
  const order = await firm.orderAt('order_arrived', driver, {
    items: [{ name: 'Sourdough', quantity: 2, final_price: 450 }],
  });
  const page = await openAs(`orders/${order.id}`);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const closed = () => page.getByRole('dialog').waitFor({ state: 'detached' });

  await button('Edit address').first().click();
  await page.getByLabel('Postcode').fill('NP19 0AA');
  await page.getByRole('textbox', { name: 'Location' }).fill('51.62, -2.998');
  await button('Save').click();
  await page.getByText(/The postcode differs.*far from the original.*Do you want to proceed/).waitFor();
  await button('Yes, proceed').click();
  await page.getByText('1 High Street, NP19 0AA').waitFor();

  await button('Edit note').last().click();
  await page.getByRole('textbox', { name: 'Note' }).fill('Ring twice');
  await server.admin.put(`/orders/${order.id}`, {
    order: { note: 'Side door', items: [{ name: 'Rye', quantity: 3, final_price: 300 }] },
  });
  await page.getByText('Side door').waitFor();
  await button('Save').click();
  await page.getByText('Note update failed: Someone else changed this record').waitFor();
  await button('Save').click();
  await closed();

  await driver.moveTo(north(100));
  await driver.carry(order, 'delivery_started');
  await page.locator('[aria-current=step]', { hasText: 'On route' }).waitFor();
  await page.getByText('Ring twice').waitFor();
  expect(await seriousAxeFaults(page)).toEqual([]);

  const tabs = {
    Timeline: 'Done Pickup',
    Log: /Side door.*2 × Sourdough \(£4.50\).*3 × Rye|2 × Sourdough \(£4.50\).*3 × Rye.*Side door/,
    Waypoint: 'This order has no waypoint',
    Driver: driver.last_name,
    Basket: '£9.00',
    Positions: 'Latest positions',
    Messages: 'No Messages yet',
  };
  for (const [name, text] of Object.entries(tabs)) {
    await openTab(page, name);
    await page.getByText(text).first().waitFor();
  }
  await page.getByLabel('Write a message').fill('<b>Gate code 41</b>');
  await page.keyboard.press('Enter');
  await page.getByRole('log').getByText('<b>Gate code 41</b>').waitFor();

  await button('Actions').click();
  await page.getByRole('menuitem', { name: 'Mark as completed' }).click();
  await button('Mark as completed').click();
  await page.locator('[aria-current=step]', { hasText: 'Completed' }).waitFor();
  expect(await server.admin.get(`/orders/${order.id}`)).toMatchObject({
    status: 'delivery_done',
    note: 'Ring twice',
  });

  const observed = await openAs(`orders/${order.id}`, (await firm.staff('observer')).email);
  await observed.getByText('Ring twice').waitFor();
  expect(await observed.getByRole('tab').allInnerTexts()).toEqual(['Status', 'Timeline', 'Basket']);
  expect(await observed.getByRole('button', { name: /Actions|Edit|Assign/ }).count()).toBe(0);

  await firm.orderAt('order_arrived', driver);
  await observed.getByRole('link', { name: 'Home' }).click();
  await observed.getByRole('row', { name: /12 Park Road/ }).waitFor();
  expect(await observed.getByText('Delivered today').count()).toBe(0);
  await observed.getByRole('link', { name: 'Routes' }).click();
  await observed.getByRole('columnheader', { name: /progress/i }).waitFor();
  expect(await observed.getByRole('columnheader', { name: /driver/i }).count()).toBe(0);
});

test('the dialogs move a window, change a price, reset, force a status and split', async () => {
  const firm = await server.firm();
  const order = await firm.orderAt('order_arrived', await firm.driver(), { parcels: 2 });
  const page = await openAs(`orders/${order.id}`);
  const dialog = page.getByRole('dialog');
  async function give(command, fill, action = command) {
    await page.getByRole('button', { name: 'Actions' }).click();
    await page.getByRole('menuitem', { name: command }).click();
    await fill();
    await dialog.getByRole('button', { name: action }).click();
    await dialog.waitFor({ state: 'detached' });
  }

  await page.getByRole('button', { name: 'Edit time window' }).last().click();
  await page.getByLabel('Not before').fill('2099-07-01T10:00');
  await page.getByLabel('Not after').fill('2099-07-01T09:00');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await page.getByText('Time window update failed').waitFor();
  await dialog.locator('[aria-invalid=true]').waitFor();
  expect(await page.getByText('The end must come after the start').count()).toBe(1);
  expect(await page.getByText('The form is not valid').count()).toBe(0);
  await page.getByLabel('Not after').fill('2099-07-01T11:00');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await page.getByText('Time window', { exact: true }).waitFor();

  await give('Edit prices', () => page.getByLabel('Price for company').fill('19.99'), 'Save');
  await give('Reset', () => page.getByLabel('Manual dispatch').check());
  await give('Force status', async () => {
    await dialog.getByRole('combobox').click();
    await page.getByRole('option', { name: 'On hold' }).click();
  });
  await give('Split order', () => page.getByLabel(`${order.number}-2`).check());

  const [changed, copy] = await server.admin.list('orders', { company_id: firm.company.id });
  expect(changed).toMatchObject({
    deadline_at: '2099-07-01T10:00:00.000Z',
    price_for_company: 1999,
    user_id: null,
    status: 'on_hold',
  });
  expect((await server.admin.get(`/orders/${copy.id}/parts`)).parcels).toMatchObject([
    { barcode: `${order.number}-2` },
  ]);
  await page.getByRole('heading', { name: `Order ${copy.number}` }).waitFor();
});

test('a batch names the order that refused, and the rest leave the live list', async () => {
  const firm = await server.firm();
  const collected = await firm.orderAt('pickup_done', await firm.driver());
  const waiting = await firm.order({
    assign_policy: 'manual',
    deadline_at: new Date(Date.now() - 12 * 60_000).toISOString(),
  });
  const page = await openAs(`orders?filter=${JSON.stringify({ company_id: firm.company.id })}`);
  await page.getByText(/1[23] mins? late/).waitFor();
  await page.getByRole('checkbox', { name: 'Select all' }).check();
  await page.getByRole('button', { name: 'Reject' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Reject' }).click();
  await page.getByText(`1 of 2 done. Refused: ${collected.number}: A driver has the goods`).waitFor();
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
  await page.getByText(waiting.number).waitFor({ state: 'detached' });
  await page.getByRole('tab', { name: 'Historic' }).click();
  await page.getByRole('link', { name: waiting.number }).waitFor();
  await page.getByRole('combobox', { name: 'Status' }).click();
  await page.getByRole('option', { name: 'Delivered' }).click();
  await page.getByRole('link', { name: waiting.number }).waitFor({ state: 'detached' });
});
