import { describe, expect, test } from 'vitest';
import { chargeFor, fromStripeUnits, STRIPE_EVENTS, toStripeUnits } from '../../../domain/billing/cards.ts';
import { watchCardSessions } from '../../../server/modules/office/cards/watchSessions.ts';
import { billingFirm, DAY_SECONDS, PDF_TO_TEXT, pagesOf } from '../../support/billing.ts';
import { useMailbox } from '../../support/mailbox.ts';
import { useServer } from '../../support/server.ts';
import { setForTest } from '../../support/standIns.ts';
import { useStripe } from '../../support/stripe.ts';

const server = useServer();
const [COMPLETED, SUCCEEDED, FAILED, EXPIRED] = STRIPE_EVENTS;

const pageOf = async ({ pay_url }, query = '') => (await fetch(pay_url + query)).text();
const stripeState = async () =>
  (await server.admin.get('/integrations')).find(({ name }) => name === 'stripe');
function watch(seconds = 0) {
  server.tick(seconds);
  return watchCardSessions(server.app);
}

/** An invoice for 600, with Stripe set up. */
async function owing(company) {
  const stripe = await useStripe(server);
  const firm = await billingFirm(server);
  if (company) await firm.edit(company);
  const invoice = await firm.invoice();
  const newest = async (resource, filter) =>
    (await server.admin.list(resource, filter)).toSorted((a, b) => a.id - b.id);
  return {
    ...{ stripe, firm, invoice },
    balance: async () => (await firm.balances(invoice))[0],
    payments: () => newest('payments', { company_id: firm.company.id }),
    news: async () =>
      (await newest('notifications', { kind: 'card_payment' }))
        .map(({ message }) => message)
        .filter((message) => message.startsWith(invoice.number)),
  };
}

describe('the link', () => {
  test('shows only with a key, and in the PDF only if there was one at issue', async ({ skip }) => {
    skip(!PDF_TO_TEXT, 'pdftotext is not on PATH');
    const firm = await billingFirm(server);
    const mailbox = await useMailbox(server.admin);
    await firm.edit({ billing_email: 'accounts@example.com' });
    const early = await firm.invoice();
    expect(early.pay_url).toBeNull();
    expect((await server.anonymous.send('POST', '/stripe/webhook', {})).status).toBe(404);

    await useStripe(server);
    const { pay_url } = await server.admin.get(`/statements/${early.id}`);
    expect(pay_url).toMatch(/\/pay\/[\da-f]{32}$/);
    const late = await firm.invoice();
    expect(pagesOf(await firm.pdf(early)).join()).not.toContain('/pay/');
    expect(pagesOf(await firm.pdf(late))[0]).toContain(late.pay_url);
    const clerk = await firm.staff('dispatcher');
    expect((await clerk.get(`/statements/${early.id}/details`)).pay_url).toBe(pay_url);
    await server.admin.post(`/statements/${early.id}/email`);
    await server.pass();
    expect(mailbox.received.at(-1).text).toContain(pay_url);
    const payslip = await firm.issue({ party: 'driver', party_id: firm.driver.id });
    expect([payslip.pay_url, (await firm.credit(late)).pay_url]).toEqual([null, null]);

    for (const code of ['stripe_webhook_secret', 'stripe_secret_key']) {
      await setForTest(server, { stripe_secret_key: 'a', stripe_webhook_secret: 'b', [code]: null });
      expect((await server.admin.get(`/statements/${early.id}`)).pay_url).toBeNull();
      for (const method of ['GET', 'POST']) expect((await fetch(pay_url, { method })).status).toBe(404);
    }
  });

  test('is in a reminder', async () => {
    const { firm, invoice } = await owing({ billing_email: 'late@example.com', payment_terms_days: 0 });
    // The admin signs in again as the days pass.
    const mailbox = await useMailbox({ put: (...call) => server.admin.put(...call) });
    await firm.settings({ send_reminders: true, reminder_days: 1 });
    await server.pass(2 * DAY_SECONDS);
    expect(mailbox.received.at(-1).text).toMatch(new RegExp(`Reminder.*${invoice.pay_url}`, 's'));
    await firm.pay(invoice, 600);
  });

  test('opens a page in the invoice’s language, and makes no session until its button is pressed', async () => {
    const { stripe, invoice } = await owing({ language: 'de', billing_name: '<b>Müller & Co</b>' });
    const page = await pageOf(invoice);
    expect(page).toMatch(/lang="de".*6,00\s£ mit Karte zahlen/s);
    expect(page).toContain('&#60;b&#62;Müller &#38; Co');
    expect(stripe.sessions).toEqual([]);
    expect(await stripe.checkout(invoice)).toMatchObject({
      amount_total: 600,
      currency: 'gbp',
      locale: 'de',
    });
  });

  test('limits how often it is pressed, and how often a wrong one is tried', async () => {
    const { stripe, invoice } = await owing();
    const statuses = async (count, ask) => {
      const all = [];
      for (let n = 0; n < count; n++) all.push((await ask(n)).status);
      return all.slice(-2);
    };
    expect(await statuses(21, () => fetch(invoice.pay_url, { method: 'POST', redirect: 'manual' }))).toEqual([
      303, 429,
    ]);
    expect(await statuses(121, () => fetch(invoice.pay_url, { method: 'HEAD' }))).toEqual([200, 429]);
    expect(await statuses(11, (n) => fetch(invoice.pay_url + n))).toEqual([404, 429]);
    expect(stripe.sessions).toHaveLength(1);
  });

  test('says when the balance is too small, Stripe is down, or nothing is left', async () => {
    const { stripe, firm, invoice } = await owing();
    const pressed = async () => (await fetch(server.url + (await stripe.checkout(invoice)))).text();
    stripe.isDown = true;
    expect(await pressed()).toMatch(/Stripe cannot be reached.*<button/s);
    expect((await stripeState()).last_error).toBe('HTTP 503 Down');
    stripe.isDown = false;
    await firm.pay(invoice, 580);
    expect(await pressed()).toContain('£0.20 is below Stripe’s minimum');
    await firm.pay(invoice, 20);
    expect(await pressed()).toContain('Nothing left to pay');
    expect(stripe.sessions).toEqual([]);
  });

  test('is set up by an admin alone, and a wrong key is never shown', async () => {
    const { firm } = await owing();
    expect(await server.admin.post('/integrations/stripe/test')).toEqual({ ok: true });
    expect(await server.admin.get('/stripe/webhook')).toEqual({
      url: `${server.url}/api/v2/stripe/webhook`,
      events: STRIPE_EVENTS,
    });
    const change = ['/object_settings/global.0.stripe_url', { object_setting: { value: server.url } }];
    expect((await (await firm.staff('manager')).send('PUT', ...change)).status).toBe(403);
    await setForTest(server, { stripe_secret_key: 'sk_test_wrong' });
    await expect(server.admin.post('/integrations/stripe/test')).rejects.toThrow(
      'Invalid API Key provided: …',
    );
  });
});

describe('a payment', () => {
  test('is recorded by a signed event alone, once, though it is repeated at once or after a reversal', async () => {
    const { stripe, invoice, balance, payments } = await owing();
    const session = stripe.complete(await stripe.checkout(invoice));
    expect(await pageOf(invoice, '?returned=1')).toContain('being confirmed');
    expect(await stripe.send(COMPLETED, session, { secret: 'whsec_other' })).toBe(400);
    expect(await stripe.send(COMPLETED, session, { timestamp: Math.floor(Date.now() / 1000) - 600 })).toBe(
      400,
    );
    for (const body of [{ type: COMPLETED, data: { object: session } }, undefined])
      expect((await server.anonymous.send('POST', '/stripe/webhook', body)).status).toBe(400);
    expect(await balance()).toBe(600);

    const events = [COMPLETED, SUCCEEDED, COMPLETED, SUCCEEDED, COMPLETED];
    expect(await Promise.all(events.map((type) => stripe.send(type, session)))).toEqual(
      events.map(() => 200),
    );
    for (const type of [EXPIRED, FAILED]) await stripe.send(type, { ...session, payment_status: 'unpaid' });
    const [paid, ...others] = await payments();
    expect([paid, others]).toMatchObject([
      { amount: 600, method: 'card', reference: session.payment_intent },
      [],
    ]);
    expect(await pageOf(invoice, '?returned=1')).toContain('Paid, thank you');
    expect((await server.admin.get(`/statements/${invoice.id}`)).pay_url).toBeNull();

    await server.admin.delete(`/payments/${paid.id}`);
    await stripe.send(COMPLETED, session);
    expect([await balance(), (await payments()).length]).toEqual([600, 1]);
  });

  test.each([{ amount_total: 60 }, { currency: 'eur' }])(
    'with %o is not recorded, and the office is told once',
    async (wrong) => {
      const { stripe, invoice, balance, news } = await owing();
      const session = { ...stripe.complete(await stripe.checkout(invoice)), ...wrong };
      for (const type of [COMPLETED, COMPLETED]) expect(await stripe.send(type, session)).toBe(200);
      expect([await balance(), await news()]).toEqual([600, [expect.stringContaining('It is not recorded')]]);
      expect((await stripeState()).last_error).toContain(invoice.number);
      expect(await pageOf(invoice)).not.toContain('<button');
    },
  );

  test('of another program is ignored, and one of ours whose row was lost is reported', async () => {
    const { stripe, invoice, balance, news } = await owing();
    const session = stripe.complete(await stripe.checkout(invoice));
    for (const metadata of [null, { ...session.metadata, waybill_check: 'of another Waybill' }])
      expect(await stripe.send(COMPLETED, { ...session, id: 'cs_other', metadata })).toBe(200);
    expect(await stripe.send('customer.created', { id: 'cus_1' })).toBe(200);
    expect(await news()).toEqual([]);
    await server.app.db.deleteFrom('card_sessions').where('stripe_id', '=', session.id).execute();
    for (const type of [COMPLETED, COMPLETED]) await stripe.send(type, session);
    expect([await balance(), (await news()).length]).toEqual([600, 1]);
  });

  test('by a delayed method holds the invoice until it fails or succeeds, in either order of events', async () => {
    const { stripe, invoice, balance, news } = await owing();
    const first = stripe.complete(await stripe.checkout(invoice), 'unpaid');
    await stripe.send(COMPLETED, first);
    await watch(3600);
    expect([await balance(), await stripe.checkout(invoice)]).toEqual([600, expect.stringMatching(/^\/pay/)]);
    expect(await pageOf(invoice)).toContain('being confirmed');
    for (const type of [FAILED, COMPLETED, FAILED]) await stripe.send(type, first);
    expect(await pageOf(invoice)).toContain('did not go through');
    expect(await news()).toHaveLength(1);

    const second = stripe.complete(await stripe.checkout(invoice), 'unpaid');
    await stripe.send(SUCCEEDED, { ...second, payment_status: 'paid' });
    await stripe.send(COMPLETED, second);
    expect([await balance(), await pageOf(invoice)]).toEqual([0, expect.stringContaining('Paid, thank you')]);
  });

  test('has one session for many tabs, and none after it was made though its event is late', async () => {
    const { stripe, invoice } = await owing();
    const tabs = await Promise.all([1, 2, 3, 4].map(() => stripe.checkout(invoice)));
    expect(stripe.sessions.filter(({ status }) => status === 'open')).toEqual([...new Set(tabs)]);
    const made = stripe.sessions.length;
    stripe.complete(tabs[0]);
    await stripe.checkout(invoice);
    expect([stripe.sessions.length, await pageOf(invoice)]).toEqual([
      made,
      expect.stringContaining('being confirmed'),
    ]);
  });

  test('gets a new session after one expires or the balance changes, and the old one cannot be paid', async () => {
    const { stripe, firm, invoice } = await owing();
    await stripe.send(EXPIRED, Object.assign(await stripe.checkout(invoice), { status: 'expired' }));
    Object.assign(await stripe.checkout(invoice), { status: 'expired' });
    await stripe.checkout(invoice);
    await firm.pay(invoice, 100);
    await stripe.checkout(invoice);
    await firm.credit(invoice);
    await watch(60);
    expect(stripe.sessions.map(({ status, amount_total }) => `${status} ${amount_total}`)).toEqual([
      ...Array(3).fill('expired 600'),
      'expired 500',
    ]);
  });

  test.each(['payment', 'write_off'])(
    'that crosses a %s becomes credit, and the office is told',
    async (kind) => {
      const { stripe, firm, invoice, payments, news } = await owing();
      const session = await stripe.checkout(invoice);
      await firm.pay(invoice, 200, { kind });
      await stripe.pay(session);
      expect((await payments()).at(-1)).toMatchObject({ amount: 600, unallocated: 200 });
      expect(await news()).toEqual([expect.stringContaining('£2.00 more than was owed')]);
    },
  );

  test('whose event is lost is reported, and dated as it was made when the event is sent again', async () => {
    const { stripe, invoice, balance, payments, news } = await owing();
    const [day, created] = [server.now().slice(0, 10), Date.parse(server.now()) / 1000];
    const session = stripe.complete(await stripe.checkout(invoice));
    for (const seconds of [3600, 3600, 3600]) await watch(seconds);
    expect([await balance(), await news()]).toEqual([600, [expect.stringContaining('no signed event')]]);
    await server.pass(2 * DAY_SECONDS);
    await stripe.send(COMPLETED, session, { created });
    expect(await payments()).toMatchObject([{ paid_on: day }]);
  });

  test('whose failure is never heard of can be made again', async () => {
    const { stripe, invoice } = await owing();
    await stripe.send(COMPLETED, stripe.complete(await stripe.checkout(invoice), 'unpaid'));
    stripe.sessions[0].intent_status = 'requires_payment_method';
    await watch(3600);
    expect(await stripe.checkout(invoice)).toMatchObject({ status: 'open' });
  });

  test.each([
    ['JPY', 1234, 1234, 1234],
    ['ISK', 1234, 123_400, 1234],
    ['UGX', 1234, 123_400, 1234],
    ['KWD', 1234, 1240, 1240],
    ['EUR', 1234, 1234, 1234],
  ])('of %s %i is asked as %i, and recorded as %i', async (currency, owed, asked, recorded) => {
    expect(fromStripeUnits(toStripeUnits(chargeFor(owed, currency), currency), currency)).toBe(recorded);
    const { stripe, invoice, payments } = await owing();
    await server.app.db
      .updateTable('statements')
      .set({ currency, balance: owed })
      .where('id', '=', invoice.id)
      .execute();
    const session = await stripe.checkout(invoice);
    await stripe.pay(session);
    expect([session.amount_total, await payments()]).toMatchObject([asked, [{ amount: recorded, currency }]]);
  });
});

describe('a refund in Stripe’s dashboard', () => {
  test('is recorded once, also before its payment, and reversed if it fails', async () => {
    const { stripe, invoice, balance, payments, news } = await owing();
    const session = stripe.complete(await stripe.checkout(invoice));
    const [early, late, dead] = [100, 250, 50].map((amount) => stripe.refundOf(session, amount));
    await stripe.send('refund.created', early);
    await stripe.send('refund.failed', { ...dead, status: 'failed' });
    await stripe.send('refund.created', stripe.refundOf({ ...session, payment_intent: 'pi_other' }, 70));
    await Promise.all([
      stripe.send(COMPLETED, session),
      ...[early, late, dead, late].map((refund) => stripe.send('refund.updated', refund)),
    ]);
    const [paid, ...refunds] = await payments();
    expect(refunds.toSorted((a, b) => a.amount - b.amount)).toMatchObject(
      [100, 250].map((amount) => ({ kind: 'refund', method: 'card', amount, payment_id: paid.id })),
    );
    expect(await balance()).toBe(350);

    for (const status of ['failed', 'failed', 'succeeded'])
      await stripe.send('refund.updated', { ...late, status });
    expect([await balance(), await news()]).toEqual([100, [expect.stringContaining('£2.50 has failed')]]);
    await server.admin.delete(`/payments/${refunds.find(({ amount }) => amount === 100).id}`);
    await stripe.send('refund.updated', early);
    expect(await balance()).toBe(0);
  });

  test('that the office entered first is not doubled, and one that does not fit is reported', async () => {
    const { stripe, firm, invoice, balance, payments, news } = await owing();
    const session = await stripe.checkout(invoice);
    await stripe.pay(session);
    const [{ id: payment_id }] = await payments();
    await firm.pay(undefined, 200, { kind: 'refund', payment_id });
    await stripe.send('refund.created', stripe.refundOf(session, 200));
    expect(await balance()).toBe(200);

    await firm.pay(undefined, 300, { kind: 'refund', payment_id, method: 'bank' });
    const refund = stripe.refundOf(session, 300);
    for (const type of ['refund.created', 'refund.updated'])
      expect(await stripe.send(type, refund)).toBe(200);
    expect([await balance(), await news()]).toEqual([500, [expect.stringContaining('not recorded')]]);
  });
});
