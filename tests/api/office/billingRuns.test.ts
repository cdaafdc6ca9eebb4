import { text } from 'node:stream/consumers';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { shownPrices } from '../../../domain/billing/statements.ts';
import { billingFirm, DAY_SECONDS, JANUARY, PDF_TO_TEXT, pagesOf } from '../../support/billing.ts';
import { CENTRE, MOBILE } from '../../support/firm.ts';
import { useMailbox } from '../../support/mailbox.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const termsOf = (firm, more) => ({ party: 'company', city_id: firm.city.id, ...JANUARY, ...more });
const run = (firm, more) => server.admin.post('/statements/any/run', termsOf(firm, more));
const review = (firm, more) =>
  server.admin.get(`/statements/any/review?${new URLSearchParams(termsOf(firm, more))}`);
const issued = async (firm, party = 'company') =>
  (await server.admin.get(`/statements?party=${party}`)).filter(({ city_id }) => city_id === firm.city.id);
const mailsOf = async ({ id }) => (await server.admin.get(`/statements/${id}/details`)).mails;

/** More companies in the firm's city, each with a delivered order. */
async function addCompanies(firm, count) {
  const companies = [];
  for (let number = 1; number <= count; number++) {
    const fields = {
      name: `Shop ${number}`,
      city_id: firm.city.id,
      postal_code: 'NP20 1FX',
      delivery_fee: 100 * number,
    };
    const company = await server.admin.post('/companies', {
      company: { ...fields, billing_email: `shop${number}@example.com` },
    });
    const pickup = { address_line_1: '2 Side Street', postal_code: 'NP20 1FX', location: CENTRE };
    const { order } = firm.orderBody({ place_id: undefined, pickup, assign_policy: 'manual' });
    const { id } = await server.admin.post('/orders', { company_id: company.id, order });
    await server.admin.put('/orders/any/batch_complete', { orders: [id] });
    companies.push(company);
  }
  return companies;
}

test('the review has what is due, and what needs a look first', async () => {
  const firm = await billingFirm(server);
  await useMailbox(server.admin);
  const [cash, free] = [
    await firm.deliver({ cash: 900 }),
    await firm.edit({ delivery_fee: 0 }).then(() => firm.deliver()),
  ];
  await server.admin.put(`/orders/${(await firm.deliver()).id}`, { order: { price_for_company: 1 } });
  await firm.edit({ cost_per_mile: 100 });
  const [estimated, open] = [await firm.deliver(), await firm.order({ assign_policy: 'manual' })];
  await server.admin.post(`/users/${firm.driver.id}/cash_handins`, {
    cash_handin: { amount: 200, currency: 'GBP' },
  });

  const { rows, missing, can_mail } = await review(firm, { tax_percent: 10 });
  expect([missing, can_mail]).toEqual([
    ['firm_name', 'firm_address', 'firm_tax_id', 'firm_bank_details'],
    true,
  ]);
  const net = 501 + estimated.price_for_company;
  expect(rows).toMatchObject([{ is_due: true, net, cash: 900, due: net + Math.round(net / 10) - 900 }]);
  expect(rows[0].warnings.map(Object.values)).toEqual([
    ['unpriced', 1, [free.id]],
    ['estimated', 1, [estimated.id]],
    ['unfinished', 1, [open.id]],
    ['cash_out', 700, [cash.id]],
    ['no_address', 1, []],
    ['no_email', 1, []],
  ]);
  expect((await review(firm, { party: 'driver' })).rows).toMatchObject([
    { due: 1200, warnings: [{ kind: 'cash_out', count: 700 }, { kind: 'no_bank' }] },
  ]);
  expect((await review(firm, { from: '2027-02-01', to: '2027-02-28' })).rows).toMatchObject([
    { is_due: false, warnings: [{ kind: 'earlier', count: 3 }] },
  ]);
});

test('twice at once it issues and sends each once, with no gaps, through three connections at most', async () => {
  const firm = await billingFirm(server);
  const { received, connections } = await useMailbox(server.admin);
  await firm.settings({
    firm_name: 'Swift Couriers',
    firm_email: 'accounts@swift.example',
    firm_bank_details: 'Sort code 00-11-22',
  });
  await addCompanies(firm, 8);
  const runs = await Promise.all([run(firm, { tax_percent: 20 }), run(firm, { tax_percent: 20 })]);
  expect(runs[0].issued + runs[1].issued).toBe(8);
  expect((await run(firm)).issued).toBe(0);
  const numbers = (await issued(firm)).map(({ number }) => Number(number.slice(2)));
  expect(numbers).toEqual(numbers.map((_, index) => numbers[0] - index));

  await Promise.all([server.pass(), server.pass()]);
  await server.pass(120);
  expect(received.flatMap(({ to }) => to).sort()).toEqual(
    [1, 2, 3, 4, 5, 6, 7, 8].map((number) => `shop${number}@example.com`),
  );
  expect(connections.most).toBeLessThanOrEqual(3);
  const { text: mail } = received.find(({ to }) => to[0] === 'shop2@example.com');
  for (const words of [
    /From: Swift Couriers </,
    /Reply-To: .*accounts@swift.example/,
    /2\.40 by 11 Feb 2027/,
    /Sort code 00-11-22/,
    /filename=C-\d{6}\.pdf/,
  ])
    expect(mail).toMatch(words);
  const latest = await server.admin.get(`/billing_runs?city_id=${firm.city.id}`);
  expect(latest.reduce((sum, each) => sum + each.mails_sent + each.printed, 0)).toBe(16);
});

test('it can leave companies out, send nothing, go on unattended and be stopped', async () => {
  const firm = await billingFirm(server);
  const { received } = await useMailbox(server.admin);
  const [, , third] = await addCompanies(firm, 3);
  const stopped = await run(firm, { wait: false });
  await server.admin.put(`/billing_runs/${stopped.id}/stop`);
  expect(await run(firm, { except_party_ids: [third.id], email: false, wait: false })).toMatchObject({
    parties: 3,
    done: 0,
    finished_at: null,
  });
  await server.pass();
  expect((await issued(firm)).map(({ name }) => name)).toEqual(['Shop 2', 'Shop 1']);
  expect(received).toEqual([]);
});

test.each(['company', 'driver'])(
  'what ends after a run that had nothing for its %s goes on the next statement',
  async (party) => {
    const firm = await billingFirm(server);
    const late = await firm.orderAt('pickup_done', firm.driver);
    expect((await run(firm, { party })).issued).toBe(0);
    await firm.driver.carry(late);
    await run(firm, { party, from: '2027-02-01', to: '2027-02-28' });
    expect(await issued(firm, party)).toMatchObject([{ net: party === 'company' ? 500 : 300 }]);
  },
);

test('days that were left out are warned of, and count as not invoiced, until they are billed', async () => {
  const firm = await billingFirm(server);
  await addCompanies(firm, 1);
  await firm.deliver();
  await run(firm, { except_party_ids: [firm.company.id] });
  await sql`insert into statements select (jsonb_populate_record(statements, jsonb_build_object(
    'id', -1, 'number', 'Later', 'pay_token', 'later', 'company_id', ${firm.company.id}::int, 'first_day', '2027-02-01', 'last_day', '2027-02-28', 'awaits_print', false))).*
    from statements where city_id = ${firm.city.id}`.execute(server.app.db);
  expect((await review(firm, { from: '2027-03-01', to: '2027-03-31' })).rows).toMatchObject([
    { warnings: [{ kind: 'earlier', count: 1 }] },
  ]);
  expect((await firm.account()).unbilled).toBe(500);
  await sql`delete from statements where id = -1`.execute(server.app.db);
});

test('a pay run leaves out unpaid hours, and a repeat does not pay a clocked-in driver by the minute', async () => {
  const firm = await billingFirm(server);
  const hourly = await firm.newDriver({ pay_basis: 'hour', pay_rate: 1200 });
  server.tick(3600);
  expect((await run(firm, { party: 'driver' })).issued).toBe(1);
  server.tick(600);
  expect((await run(firm, { party: 'driver' })).issued).toBe(0);
  await hourly.post(`${MOBILE}/clock_out`);
  await run(firm, { party: 'driver' });
  expect(await issued(firm, 'driver')).toMatchObject([
    { user_id: hourly.id, due: 200 },
    { user_id: hourly.id, due: 1200 },
  ]);
});

test.for([
  ['hour', 1200, ['hours', 1200], '£0.00'],
  ['drop', 700, ['delivery', 1400], '£14.00'],
])(
  'a payslip by the %s shows what its deliveries earned',
  async ([pay_basis, pay_rate, price, earned], { skip }) => {
    skip(!PDF_TO_TEXT, 'pdftotext is not on PATH');
    const firm = await billingFirm(server);
    await firm.settings({ drop_fixed_cost: 300 });
    const driver = await firm.newDriver({ pay_basis, pay_rate });
    for (const _ of [1, 2]) await firm.orderAt('delivery_done', driver);
    server.tick(3600);
    await run(firm, { party: 'driver' });
    const [slip] = await issued(firm, 'driver');
    const { lines } = await server.admin.get(`/statements/${slip.id}`);
    expect(lines.filter(({ reason }) => reason === 'pay_plan')).toHaveLength(2);
    expect(shownPrices((await server.admin.get(`/statements/${slip.id}/details`)).prices)).toEqual([price]);
    const printed = pagesOf(await firm.pdf(slip))
      .join(' ')
      .replace(/\s+/g, ' ');
    expect(printed).toMatch(new RegExp(`Delivery 2 [^£]*${earned}`));
    expect(printed + JSON.stringify(await driver.get(`${MOBILE}/payslips/${slip.id}`))).not.toContain(
      'pay plan',
    );
  },
);

describe('an email', () => {
  async function mailed(options) {
    const firm = await billingFirm(server);
    const mailbox = await useMailbox(server.admin, options);
    await firm.edit({ contact_email: 'wrong@example.com' });
    const invoice = await firm.invoice(1, { email: true });
    await server.pass();
    return { firm, invoice, ...mailbox };
  }
  const refusing = (responseCode) => ({
    onRcptTo: ({ address }, _session, done) =>
      done(address.startsWith('wrong') ? Object.assign(new Error('No such box'), { responseCode }) : null),
  });

  test('that is refused is shown with its cause, and goes once to the corrected address', async () => {
    const { firm, invoice, received } = await mailed(refusing(550));
    expect(await mailsOf(invoice)).toMatchObject([
      { state: 'failed', cause: expect.stringContaining('No such box') },
    ]);
    expect(await server.admin.get('/statements?state=mail_failed')).toMatchObject([{ id: invoice.id }]);
    await firm.edit({ billing_email: 'right@example.com' });
    await server.admin.post(`/statements/${invoice.id}/email`);
    await server.admin.post('/statements/any/email', { statement_ids: [invoice.id] });
    await server.pass();
    expect(received).toMatchObject([{ to: ['right@example.com'] }]);
    expect(await server.admin.get('/statements?state=mail_failed')).toEqual([]);
  });

  test('that is put off is tried three times', async () => {
    const { invoice } = await mailed(refusing(451));
    const states = [];
    for (const seconds of [0, 60, 60])
      states.push(await server.pass(seconds).then(async () => (await mailsOf(invoice))[0].state));
    expect(states).toEqual(['waiting', 'waiting', 'failed']);
  });

  test('whose connection broke after its last byte is not sent again unasked', async () => {
    let taken = 0;
    const { invoice } = await mailed({
      async onData(stream) {
        await text(stream);
        taken++;
        for (const connection of this.connections) connection._socket.destroy();
      },
    });
    await server.pass(600);
    expect([taken, await mailsOf(invoice)]).toMatchObject([1, [{ state: 'unsure' }]]);
  });

  test('that a crash cut off is sent again only if the mail server had none of it', async () => {
    const firm = await billingFirm(server);
    const { received } = await useMailbox(server.admin);
    await firm.edit({ contact_email: 'bakery@example.com' });
    const [claimed, begun] = [await firm.invoice(1, { email: true }), await firm.invoice(1, { email: true })];
    await sql`update statement_mails set tries = 1, due_at = due_at + interval '1 minute',
      state = case statement_id when ${begun.id} then 'sending' else state end where statement_id in (${claimed.id}, ${begun.id})`.execute(
      server.app.db,
    );
    await server.pass(60);
    expect([received.length, await mailsOf(claimed), await mailsOf(begun)]).toMatchObject([
      1,
      [{ state: 'sent' }],
      [{ state: 'unsure' }],
    ]);
  });
});

test('reminders are off until the firm turns them on, and then go three times at most, for what is still owed', async () => {
  const firm = await billingFirm(server);
  const { received } = await useMailbox({ put: (...call) => server.admin.put(...call) });
  await firm.edit({ contact_email: 'bakery@example.com', payment_terms_days: 0 });
  const [late, paid] = [await firm.invoice(), await firm.invoice()];
  await firm.pay(late, 100);
  await firm.pay(paid, 600);
  await server.pass(8 * DAY_SECONDS);
  expect(received).toEqual([]);
  await firm.settings({ send_reminders: true, reminder_days: 3 });
  const counts = [];
  for (const days of [0, 0, 2, 1, 3, 3])
    counts.push(await server.pass(days * DAY_SECONDS).then(() => received.length));
  expect(counts).toEqual([1, 1, 1, 2, 3, 3]);
  expect(received[0].text).toMatch(new RegExp(`Invoice ${late.number} was due on .*5\\.00 of it`, 's'));
});

test('by itself it starts with the period in which it was turned on, and misses none while the server is off', async () => {
  async function goTo(time) {
    await server.pass((Date.parse(time) - Date.parse(server.now())) / 1000);
  }
  await goTo('2027-02-26T10:00Z');
  const firm = await billingFirm(server);
  const complete = async () =>
    server.admin.put('/orders/any/batch_complete', {
      orders: [(await firm.order({ assign_policy: 'manual' })).id],
    });
  await complete();
  await goTo('2027-03-03T10:00Z');
  await firm.settings({ firm_name: 'Swift', firm_address: 'Newport', tax_percent: 0 });
  await firm.settings({ invoice_schedule: 'monthly', payslip_schedule: 'weekly' });
  await server.pass();
  await firm.orderAt('delivery_done', await firm.newDriver());
  const periods = async (party) =>
    (await issued(firm, party)).map(({ first_day, last_day, net }) => [first_day, last_day, net]);

  await goTo('2027-03-08T05:59Z');
  expect(await periods('driver')).toEqual([]);
  await goTo('2027-03-08T06:00Z');
  expect([await periods('driver'), await periods('company')]).toEqual([
    [['2027-03-01', '2027-03-07', 300]],
    [],
  ]);
  await goTo('2027-05-02T10:00Z');
  await server.pass();
  expect(await periods('company')).toEqual([['2027-03-01', '2027-04-30', 500]]);
  expect(await server.admin.list('notifications', { kind: 'billing_run' })).toHaveLength(2);
});

test('by itself it holds invoices back while the firm has no name or tax rate, and bills them the next time', async () => {
  const firm = await billingFirm(server);
  await firm.settings({ invoice_schedule: 'weekly' });
  await server.pass();
  await firm.deliver();
  await server.pass(7 * DAY_SECONDS);
  expect(await server.admin.get(`/billing_runs?city_id=${firm.city.id}`)).toMatchObject([
    { issued: 0, refused: [{ message: expect.stringContaining('name and address') }] },
  ]);
  await firm.settings({ firm_name: 'Swift', firm_address: 'Newport' });
  await server.pass(7 * DAY_SECONDS);
  expect(JSON.stringify(await server.admin.get(`/billing_runs?city_id=${firm.city.id}`))).toContain(
    'tax rate is not set',
  );
  await firm.settings({ tax_percent: 20 });
  await server.pass(7 * DAY_SECONDS);
  expect(await issued(firm)).toMatchObject([{ net: 500, tax: 100 }]);
});
