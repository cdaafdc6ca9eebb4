import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { filesOf } from '../../../server/modules/office/accountsExport/files.ts';
import { billingFirm } from '../../support/billing.ts';
import { CENTRE } from '../../support/firm.ts';
import { square } from '../../support/samples.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

const terms = ({ city }, format) => ({ city_id: city.id, format });
const make = (firm, format) =>
  server.admin.post('/accounts_exports', { accounts_export: terms(firm, format) });
const next = (firm, format = 'xero') =>
  server.admin.get(`/accounts_exports/next?${new URLSearchParams(terms(firm, format))}`);
const textsOf = ({ id, files }) =>
  Promise.all(files.map((_, index) => server.admin.get(`/accounts_exports/${id}/file?part=${index + 1}`)));
const rowsOf = async (made) => (await textsOf(made)).map((text) => parse(text, { columns: true, bom: true }));
const setForCity = ({ city }, object_settings) =>
  server.admin.put(`/object_settings?level=city&owner_id=${city.id}`, { object_settings });
const pennies = (rows, column) =>
  rows.reduce((total, row) => total + Math.round(Number(row[column]) * 100), 0);

test('Xero gets invoices and credit notes to the penny, and no cash, credit, payslip or old statement', async () => {
  const firm = await billingFirm(server);
  const old = await firm.invoice();
  await server.app.db
    .updateTable('statements')
    .set({ kind: 'statement', balance: 0 })
    .where('id', '=', old.id)
    .execute();
  await firm.edit({
    billing_name: '=Müller, "Sons"',
    billing_address: '1 Mill Lane\r\n@Yard\nNewport\nNP20 1AA\nWales',
  });
  await firm.pay(undefined, 100, { company_id: firm.company.id });
  await firm.deliver({ cash: 250 });
  const invoice = await firm.invoice(2);
  const credit = await firm.credit(invoice, { net: 333, reason: 'Late\nagain' });
  await firm.issue({ party: 'driver', party_id: firm.driver.id });
  expect(invoice).toMatchObject({ cash: 250, credit_used: 100 });
  expect(await next(firm)).toMatchObject({ invoices: 1, credit_notes: 1 });

  const shared = {
    '*ContactName': `'=Müller, "Sons"`,
    POAddressLine2: "'@Yard",
    POAddressLine4: 'NP20 1AA, Wales',
  };
  const coded = {
    ...shared,
    '*AccountCode': '200',
    '*TaxType': '20% (VAT on Income)',
    '*InvoiceDate': '12/01/2027',
    Currency: 'GBP',
  };
  expect(await rowsOf(await make(firm, 'xero'))).toMatchObject([
    [
      {
        ...coded,
        '*InvoiceNumber': invoice.number,
        '*DueDate': '11/02/2027',
        '*UnitAmount': '15',
        TaxAmount: '3',
        Total: '18',
      },
      {
        ...{ ...coded, '*InvoiceNumber': credit.number, Reference: invoice.number, '*DueDate': '12/01/2027' },
        ...{ '*UnitAmount': '-3.33', TaxAmount: '-0.67', Total: '-4' },
        '*Description': 'Courier services 01/01/2027 - 31/01/2027: Late again',
      },
    ],
  ]);
});

test('QuickBooks gets no negative row: credits, and a correction at another rate, come in a file of their own', async () => {
  const firm = await billingFirm(server);
  const order = await firm.deliver();
  const first = await firm.issue();
  await server.admin.put(`/orders/${order.id}`, { order: { price_for_company: 377 } });
  const mixed = await firm.invoice(2, { tax_percent: 5 });
  const credit = await firm.credit(first, { net: 111 });
  expect(mixed.taxes.map(({ net }) => net)).toEqual([-123, 1000]);

  const made = await make(firm, 'quickbooks');
  expect(made.files).toMatchObject([
    { holds: 'invoices', count: 2 },
    { holds: 'credits', name: expect.stringContaining('credit-notes') },
  ]);
  const [invoices, credits] = await rowsOf(made);
  expect(credits.map((row) => row['*CreditNoteNo'])).toEqual([`${mixed.number}-CR`, credit.number]);
  expect(invoices.map((row) => row['*ItemTaxCode'])).toEqual(['20.0% S', '5.0% R']);
  expect([...invoices, ...credits].filter((row) => row['*ItemAmount'] < 0 || row.ItemTaxAmount < 0)).toEqual(
    [],
  );
  for (const { number, net, tax } of [first, mixed, credit]) {
    const own = (rows) => rows.filter((row) => Object.values(row)[0].startsWith(number));
    const sums = ['*ItemAmount', 'ItemTaxAmount'].map(
      (column) => pennies(own(invoices), column) - pennies(own(credits), column),
    );
    expect(sums, number).toEqual([net, tax]);
  }
});

test('an export holds only what is new, once, comes again unchanged, and can be unmarked', async () => {
  const firm = await billingFirm(server);
  await firm.invoice();
  const both = await Promise.allSettled([make(firm, 'xero'), make(firm, 'xero')]);
  expect(both.flatMap(({ reason }) => reason?.message ?? [])).toEqual([
    expect.stringContaining('nothing_to_export'),
  ]);
  const first = both.find(({ value }) => value).value;
  const before = await textsOf(first);

  await setForCity(firm, { xero_accounts: '4000', accounts_date_order: 'year_first' });
  await firm.edit({ billing_name: 'Renamed' });
  const later = await firm.invoice();
  const second = await make(firm, 'quickbooks');
  expect(second.files).toMatchObject([{ count: 1, first_number: later.number }]);
  expect(await textsOf(first)).toEqual(before);
  expect(await server.admin.get(`/accounts_exports?city_id=${firm.city.id}`)).toEqual([second, first]);

  await server.admin.delete(`/accounts_exports/${first.id}`);
  for (const path of [`${first.id}/file`, `${second.id}/file?part=2`])
    expect((await server.admin.send('GET', `/accounts_exports/${path}`)).status).toBe(404);
  expect(await rowsOf(await make(firm, 'xero'))).toMatchObject([
    [{ '*InvoiceNumber': first.files[0].first_number, '*AccountCode': '4000', '*InvoiceDate': '2027-01-12' }],
  ]);
});

test('codes go by rate and treatment, as people type them, and a line that cannot be read is refused', async () => {
  const firm = await billingFirm(server);
  await firm.invoice(1, { tax_percent: 5.5 });
  for (const tax_treatment of ['exempt', 'reverse_charge']) {
    await firm.edit({ tax_treatment, tax_id: 'DE123456789', tax_exemption: 'Postal service' });
    await firm.invoice();
  }
  await setForCity(firm, {
    ...{ xero_accounts: '090\r\n\r\n Exempt=210 ', xero_tax_types: '5,50 % = TVA 5,5\nReverse charge = RC' },
    ...{ quickbooks_items: 'Courier', quickbooks_tax_codes: '5.5 = R', accounts_date_order: 'month_first' },
  });
  expect(
    (await next(firm, 'quickbooks')).codes.map(({ account, tax_code }) => `${account} ${tax_code}`),
  ).toEqual(['Courier R', 'Courier Exempt', 'Courier 0.0% ECS']);
  const [rows] = await rowsOf(await make(firm, 'xero'));
  expect(rows.map((row) => [row['*AccountCode'], row['*TaxType'], row['*InvoiceDate']])).toEqual([
    ['090', 'TVA 5,5', '01/12/2027'],
    ['210', 'Exempt Income', '01/12/2027'],
    ['090', 'RC', '01/12/2027'],
  ]);
  for (const xero_accounts of ['twenty = 200', '20 =', '20 = 1\n20% = 2', '200\n210'])
    await expect(setForCity(firm, { xero_accounts })).rejects.toThrow('one line for each rate');
});

test('files keep to each program’s limits, and part no document', () => {
  const sales = (count, rates) =>
    Array.from({ length: count }, (_, id) => ({
      id,
      number: `C-${id}`,
      kind: 'invoice',
      taxes: Array(rates).fill({ net: 1, tax: 0 }),
    }));
  const sizes = (...asked) => filesOf(...asked).map(({ statement_ids }) => statement_ids.length);
  expect(sizes('xero', sales(1001, 3))).toEqual([500, 500, 1]);
  expect(sizes('quickbooks', sales(201, 1))).toEqual([100, 100, 1]);
  expect(sizes('quickbooks', sales(100, 10))).toEqual([99, 1]);
  expect(sizes('quickbooks', sales(2, 0))).toEqual([2]);
});

test('an export is one city’s, and closed to a merchant and to another city’s manager', async () => {
  const [firm, other] = [await billingFirm(server), await billingFirm(server)];
  await firm.invoice();
  await other.invoice();
  const made = await make(firm, 'xero');
  expect([made.files[0].count, (await next(other)).invoices]).toEqual([1, 1]);
  const statusFor = async (person) => (await person.send('GET', `/accounts_exports/${made.id}/file`)).status;
  const managerOf = async ({ staff, city }) => {
    const service_area = { name: 'All', city_id: city.id, coordinates: square(CENTRE) };
    const { id } = await server.admin.post('/service_areas', { service_area });
    return staff('manager', { service_area_ids: [id] });
  };
  expect(await statusFor(await firm.staff('dispatcher'))).toBe(403);
  expect(await statusFor(await managerOf(other))).toBe(404);
  expect(await statusFor(await managerOf(firm))).toBe(200);
});

test('a British firm’s untaxed sales are zero-rated only if it is registered for VAT', async () => {
  const firm = await billingFirm(server);
  await firm.invoice(1, { tax_percent: 0 });
  const offered = async () => JSON.stringify([await next(firm), await next(firm, 'quickbooks')]);
  expect((await offered()).match(/No VAT/g)).toHaveLength(2);
  await setForCity(firm, { firm_tax_id: 'GB123456789' });
  expect(await offered()).toMatch(/Zero Rated Income.*0\.0% Z/);
});
