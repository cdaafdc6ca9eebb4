import { sql } from 'kysely';
import { beforeEach, describe, expect, test } from 'vitest';
import { LANGUAGES } from '../../../domain/text/languages.ts';
import { billingFirm, DAY_SECONDS, JANUARY, PDF_TO_TEXT, pagesOf } from '../../support/billing.ts';
import { useMailbox } from '../../support/mailbox.ts';
import { PNG, pngOf } from '../../support/pictures.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const SENDER = {
  firm_name: 'Swift Couriers Ltd',
  firm_address: '4 Dock Road\nNewport',
  firm_tax_id: 'GB 111 2222 33',
  firm_email: 'accounts@swift.example',
  firm_bank_details: 'Sort code 00-11-22',
};
const setPrice = (order, price_for_company) =>
  server.admin.put(`/orders/${order.id}`, { order: { price_for_company } });
const putLogo = (bytes) =>
  server.admin.send('PUT', '/firm/logo', bytes, { 'content-type': 'application/octet-stream' });

describe('an invoice’s PDF', () => {
  beforeEach(({ skip }) => skip(!PDF_TO_TEXT, 'pdftotext is not on PATH'));

  test('has a summary page with all that the law asks for, and then its jobs', async () => {
    const firm = await billingFirm(server);
    await firm.settings({ ...SENDER, payment_terms_days: 14 });
    await firm.edit({
      billing_name: 'Bakery Holdings plc',
      billing_address: '9 Oven Lane\nCardiff',
      tax_id: 'GB 999',
    });
    const service = await server.admin.post('/services', { service: { name: 'Books', tax_percent: 5.5 } });
    const first = await firm.deliver({ reference: 'PO-77', external_id: 'SHOP-1', cash: 300 });
    await firm.deliver({ service_id: service.id });
    const invoice = await firm.invoice(1);
    expect(invoice).toMatchObject({
      kind: 'invoice',
      due_on: '2027-01-26',
      total: 1728,
      due: 1428,
      balance: 1428,
      state: 'open',
    });

    const [summary, jobs, ...more] = pagesOf(await firm.pdf(invoice));
    for (const words of [
      ...['Invoice', invoice.number, ...Object.values(SENDER).flatMap((value) => value.split('\n'))],
      ...[
        'Bakery Holdings plc',
        '9 Oven Lane',
        'Tax number: GB 999',
        '12 Jan 2027',
        '1 Jan 2027 – 31 Jan 2027',
      ],
      ...[
        'Tax at 20% on £10.00 £2.00',
        'Tax at 5.5% on £5.00 £0.28',
        'Total £17.28',
        'Less cash collected -£3.00',
      ],
      `Please pay £14.28 by 26 Jan 2027, with the reference ${invoice.number}.`,
    ])
      expect(summary).toContain(words);
    expect(jobs).toMatch(new RegExp(`12 Jan 2027 ${first.number} PO-77 · SHOP-1 .* 20% £5.00 £3.00`));
    expect(more).toEqual([]);
  });

  test.each(LANGUAGES)('is in the customer’s language, %s, whoever reads it', async (language) => {
    const firm = await billingFirm(server);
    await firm.edit({ language });
    const title = {
      en: 'Invoice',
      de: 'Rechnung',
      es: 'Factura',
      fr: 'Facture',
      it: 'Fattura',
      'pt-BR': 'Fatura',
    }[language];
    const text = pagesOf(await firm.pdf(await firm.invoice())).join();
    expect(text).toContain(title);
    expect(text).not.toMatch(/%\{|\b(print|statements|orders)\.\w/);
  });

  test.each([
    [
      { tax_treatment: 'reverse_charge' },
      { tax_id: 'DE123456789' },
      /DE123456789.*Reverse charge: the customer accounts/s,
    ],
    [
      { tax_treatment: 'exempt' },
      { tax_exemption: 'Article 132(1)(a)' },
      /Exempt from tax: Article 132\(1\)\(a\)/,
    ],
  ])('has no tax for %o, and says why', async (treatment, ground, words) => {
    const firm = await billingFirm(server);
    await expect(firm.edit(treatment)).rejects.toThrow('must state');
    await firm.edit({ ...treatment, ...ground });
    const invoice = await firm.invoice();
    expect(invoice).toMatchObject({ tax: 0, due: 500 });
    expect(pagesOf(await firm.pdf(invoice))[0]).toMatch(words);
  });

  test('loses an erased person’s name, and nothing else', async () => {
    const firm = await billingFirm(server);
    await firm.deliver({
      first_name: 'Wilma',
      last_name: 'Gone',
      email: 'wilma@example.com',
      reference: 'For Wilma Gone',
    });
    const invoice = await firm.issue();
    const before = pagesOf(await firm.pdf(invoice));
    expect(before[1]).toContain('Wilma');
    await server.admin.post('/personal_data/erase', { contact: 'wilma@example.com' });
    const after = pagesOf(await firm.pdf(invoice));
    expect(after[0]).toBe(before[0]);
    expect(after[1]).not.toContain('Wilma');
  });
});

test('once issued it prints the same bytes, whatever changes afterwards', async () => {
  const firm = await billingFirm(server);
  await firm.settings(SENDER);
  expect((await putLogo(pngOf(2000, 2000))).body.errors.logo).toMatch(/megapixel/);
  expect((await putLogo(PNG)).status).toBe(200);
  const order = await firm.deliver();
  const invoice = await firm.issue();
  // Before it is first printed.
  await server.admin.delete('/firm/logo');
  const [first, second] = await Promise.all([
    firm.pdf(invoice),
    firm.pdf(invoice, await firm.staff('observer')),
  ]);
  expect(String(first)).toContain('/Image');
  expect(second.equals(first)).toBe(true);

  await firm.settings({ firm_name: 'Other' });
  await firm.edit({ name: 'Renamed', language: 'de' });
  await setPrice(order, 100);
  await firm.pay(invoice, 100);
  await firm.credit(invoice, { net: 100 });
  await server.pass(DAY_SECONDS);
  expect((await firm.pdf(invoice)).equals(first)).toBe(true);
});

test('tax goes by the request, the setting or the last invoice, and a correction keeps the rate of what it corrects', async () => {
  const firm = await billingFirm(server);
  const order = await firm.deliver();
  const first = await firm.issue({ tax_percent: 17.5 });
  expect(first.tax).toBe(88);
  expect((await firm.invoice(1, { tax_percent: undefined })).tax_percent).toBe(17.5);
  await firm.settings({ tax_percent: '21.5' });
  await setPrice(order, 300);
  const third = await firm.invoice(1, { tax_percent: undefined });
  expect(third.taxes).toMatchObject([
    { tax_percent: 21.5, net: 500, tax: 108 },
    { tax_percent: 17.5, net: -200, tax: -35 },
  ]);
  const { lines } = await server.admin.get(`/statements/${third.id}`);
  expect(lines.filter((line) => line.is_correction)).toMatchObject([{ corrects: first.number }]);

  await setPrice(order, 0);
  expect(await firm.issue()).toMatchObject({ kind: 'credit_note', total: -353, due_on: null, balance: 0 });
  expect(await firm.balances(first)).toEqual([588 - 353]);
});

test('one driver’s tax is not added to another’s pay', async () => {
  const firm = await billingFirm(server);
  const other = await firm.newDriver();
  await firm.deliver();
  await firm.orderAt('delivery_done', other);
  expect(await firm.issue({ party: 'driver', party_id: firm.driver.id })).toMatchObject({
    kind: 'payslip',
    due: 360,
  });
  expect((await firm.issue({ party: 'driver', party_id: other.id, tax_percent: undefined })).due).toBe(300);
});

describe('credit notes', () => {
  test('in parts add up to the invoice, to the penny, and no further', async () => {
    const firm = await billingFirm(server);
    const invoice = await firm.invoice(1, { tax_percent: 17.5 });
    const notes = [await firm.credit(invoice, { net: 3 }), await firm.credit(invoice, { net: 3 })];
    await expect(firm.credit(invoice, { net: 495 })).rejects.toThrow('Only 4.94 GBP is left');
    const rest = await Promise.allSettled([firm.credit(invoice), firm.credit(invoice)]);
    notes.push(...rest.flatMap(({ value }) => value ?? []));
    expect(notes.map(({ total }) => total)).toEqual([-4, -4, -580]);
    const numbers = notes.map(({ number }) => Number(/^CN-(\d{6})$/.exec(number)[1]));
    expect(numbers).toEqual([0, 1, 2].map((step) => numbers[0] + step));
    expect(await firm.balances(invoice, ...notes)).toEqual([0, 0, 0, 0]);
    await expect(firm.issue()).rejects.toThrow('statement_empty');
    await expect(firm.credit(notes[0])).rejects.toThrow('not_creditable');
  });

  test.each([
    ['after', async (credit, cut) => [await credit(), await cut()]],
    ['before', async (credit, cut) => [await cut(), await credit()]],
  ])('for a job give nothing twice when its price is cut %s', async (_when, inOrder) => {
    const firm = await billingFirm(server);
    const order = await firm.deliver();
    const invoice = await firm.invoice(1);
    await inOrder(
      () => firm.credit(invoice, { order_ids: [order.id] }),
      () => setPrice(order, 100),
    );
    await expect(firm.credit(invoice, { order_ids: [order.id] })).rejects.toThrow('nothing left to credit');
    expect(
      (
        await server.admin.post('/statements/any/run', {
          party: 'company',
          city_id: firm.city.id,
          ...JANUARY,
        })
      ).issued,
    ).toBe(0);
    expect((await firm.invoice(1)).net).toBe(500);
    expect((await firm.account()).balance).toBe(1200);
  });

  test('cancel a paid invoice, whose jobs the next one bills afresh, whatever its period', async () => {
    const firm = await billingFirm(server);
    await firm.deliver({ cash: 200 });
    await server.pass();
    await server.pass(2 * 3600);
    const wrong = await firm.issue({ tax_percent: 0 });
    await firm.pay(wrong, 300);
    await firm.credit(wrong, { bill_again: true });
    await firm.edit({ billing_name: 'Right Name' });
    const right = await firm.issue({ from: '2027-02-01', to: '2027-02-28' });
    expect(right).toMatchObject({ name: 'Right Name', total: 600, cash: 0, credit_used: 500, balance: 100 });
    expect((await server.admin.get(`/statements/${right.id}`)).lines).toMatchObject([
      { is_correction: false },
    ]);
  });

  test('of an amount and a cut price never give back more than was billed, in either order', async () => {
    const firm = await billingFirm(server);
    const order = await firm.deliver();
    await firm.credit(await firm.issue(), { net: 400 });
    await setPrice(order, 0);
    expect((await firm.issue()).net).toBe(-100);

    const other = await firm.deliver();
    const invoice = await firm.issue();
    await setPrice(other, 200);
    await firm.issue();
    await expect(firm.credit(invoice, { net: 201 })).rejects.toThrow('Only 2.00 GBP is left');
    await firm.credit(invoice);
    expect((await firm.account()).balance).toBe(0);
  });

  test('cancel an invoice with all that was done to it, so that none of the wrong tax stands', async () => {
    const firm = await billingFirm(server);
    const order = await firm.deliver();
    const wrong = await firm.issue();
    await firm.credit(wrong, { net: 50 });
    await setPrice(order, 300);
    await firm.issue();
    expect(await firm.credit(wrong, { bill_again: true })).toMatchObject({ net: -250, tax: -50 });
    expect((await server.admin.get(`/statements/${wrong.id}`)).state).toBe('cancelled');
    await expect(firm.credit(wrong)).rejects.toThrow('invoice_cancelled');
    await expect(server.admin.post(`/statements/${wrong.id}/email`)).rejects.toThrow('invoice_cancelled');
    await firm.edit({ tax_treatment: 'reverse_charge', tax_id: 'DE1' });
    expect(await firm.issue()).toMatchObject({ net: 300, tax: 0 });
    expect((await firm.account()).balance).toBe(300);
  });

  test('hide no change to an order from the next invoice', async () => {
    const firm = await billingFirm(server);
    const order = await firm.deliver();
    const invoice = await firm.issue();
    await setPrice(order, 900);
    await server.pass();
    await server.pass(3 * 3600);
    await firm.credit(invoice, { net: 100 });
    expect((await firm.issue({ from: '2027-02-01', to: '2027-02-28' })).net).toBe(400);
  });
});

test('a statement from before invoices is never overdue, and takes its payment without making credit', async () => {
  const firm = await billingFirm(server);
  const old = await firm.invoice(1);
  await sql`update statements set kind = 'statement', balance = 0, due_on = null, awaits_print = false where id = ${old.id}`.execute(
    server.app.db,
  );
  await sql`update statement_lines set tax_percent = null, tax_treatment = null where statement_id = ${old.id}`.execute(
    server.app.db,
  );
  expect(await server.admin.get(`/statements/${old.id}`)).toMatchObject({
    state: 'untracked',
    lines: [{ tax_percent: 20 }],
  });
  const paid = await firm.pay(old, 650);
  expect(await firm.account()).toMatchObject({ overdue: 0, credit: 50 });
  expect((await server.admin.get(`/companies/${firm.company.id}/account/entries`))[0].balance).toBe(-50);
  await server.admin.delete(`/payments/${paid.id}`);
  expect(await firm.account()).toMatchObject({ balance: 0, credit: 0 });
});

test('a merchant’s staff see their invoices, balance and jobs, and not the office’s side of them', async () => {
  const firm = await billingFirm(server);
  await useMailbox(server.admin);
  await firm.edit({ contact_email: 'bakery@example.com' });
  const invoice = await firm.invoice(1, { email: true });
  await firm.pay(invoice, 100, { note: 'Slow payer' });
  await server.pass();
  const clerk = await firm.staff('dispatcher');
  const details = await clerk.get(`/statements/${invoice.id}/details`);
  expect(details).toMatchObject({
    balance: 500,
    settlements: [{ kind: 'payment', amount: -100 }],
    mails: [],
    mail_state: null,
  });
  const entries = await clerk.get(`/companies/${firm.company.id}/account/entries`);
  expect(JSON.stringify([details, entries])).not.toContain('Slow payer');
  expect(await clerk.get('/aged_debt')).toMatchObject([{ company_id: firm.company.id, balance: 500 }]);
  expect(await clerk.get(`/statements/${invoice.id}/jobs`)).toMatchObject([
    { amount: 500, is_delivered: true },
  ]);
  expect((await clerk.send('GET', '/payments')).status).toBe(403);
});
