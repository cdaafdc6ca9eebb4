import { expect, test } from 'vitest';
import { PHONE, seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { press } from '../../support/driverApp.ts';
import { allowPrivateAddresses, useEndpoint } from '../../support/endpoint.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { goTo } from '../../support/menu.ts';
import { PNG } from '../../support/pictures.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();

const widthOf = (picture) => expect.poll(() => picture.evaluate((image) => image.naturalWidth));

test('the office demands a proof, is warned of it, sees it and takes the cash in; the customer leaves a note, sees it and rates', async () => {
  const firm = await server.firm();
  const driver = await firm.driver();
  const order = await firm.orderAt('delivery_arrived', driver, { cash_due: 450 });
  const office = await open(`${server.url}/admin/orders/${order.id}`, { session: server.admin });
  await press(office, 'Job constraints');
  await office.getByRole('combobox', { name: /Picture/ }).click();
  await office.getByRole('option', { name: 'Mandatory' }).click();
  await press(office, 'Save', 'Actions');
  await office.getByRole('menuitem', { name: 'Mark as completed' }).click();
  await see(office.getByText(`Proof of delivery is required, and has not been given: ${order.number}`));
  await press(office, 'Close');

  const customer = await open(order.tracking_url, PHONE);
  await customer.getByLabel('A note for the driver').fill('Gate code 1234');
  await press(customer, 'Save the note');
  await see(office.getByText('Gate code 1234'));
  await driver.prove(order, 'delivery', { kind: 'picture', file: new Blob([PNG]) });
  await driver.prove(order, 'delivery', { kind: 'collect_money', amount: 450 });
  await driver.carry(order);
  await widthOf(customer.getByAltText('Picture of the delivery')).toBe(192);
  await press(customer, '4 of 5', 'Send my rating');
  await see(customer.getByText('Saved. Thank you.'));
  expect(await seriousAxeFaults(customer)).toEqual([]);

  await press(office, 'View proofs');
  await widthOf(office.getByAltText('Picture')).toBe(192);
  await press(office, 'Close');
  const [saved] = await Promise.all([
    office.waitForEvent('download'),
    press(office, 'Proof of delivery (PDF)'),
  ]);
  expect(saved.suggestedFilename()).toBe(`${order.number}.pdf`);
  await goTo(office, 'Cash-up');
  await press(office, 'Take cash in', 'Save');
  await see(office.getByRole('row', { name: `${driver.last_name} £4.50 £4.50 £4.50 £0.00 £0.00` }));
});

test('a company turns a message on, with a preview of its words', async () => {
  const { company } = await server.firm();
  const page = await open(`${server.url}/admin/companies/${company.id}?tab=messages`, {
    session: server.admin,
  });
  const row = page.getByRole('row', { name: 'Delivered' });
  await row.getByRole('button', { name: 'Edit' }).last().click();
  await page.getByRole('textbox', { name: 'Message' }).fill('{company} has left it');
  await see(page.getByText(`${company.name} has left it`));
  await expectPage(page.getByRole('dialog')).toContainText('{number}');
  await expectPage(page.getByRole('dialog')).not.toContainText('{eta}');
  await press(page, 'Save');
  await see(row.getByText('On', { exact: true }));
});

test('a company’s middleware is set, tested and given a secret', async () => {
  allowPrivateAddresses();
  const endpoint = await useEndpoint();
  const { company } = await server.firm();
  const page = await open(`${server.url}/admin/companies/${company.id}?tab=middleware`, {
    session: server.admin,
  });
  await page.locator('input[name=middleware_url]').fill(`http://127.0.0.1:${endpoint.port}/hook`);
  await page.getByLabel('Returned').uncheck();
  await press(page, 'Save', 'Send a test');
  await see(page.getByText('The endpoint took the test'));
  expect((await server.admin.get(`/companies/${company.id}`)).middleware_muted).toEqual(['returned']);
  await press(page, 'New signing secret', 'New signing secret');
  await see(page.getByText(/^whsec_/));
});
