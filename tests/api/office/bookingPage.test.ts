import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { openBookingPage, PEOPLE } from '../../support/bookingPage.ts';
import { north } from '../../support/firm.ts';
import { hoursOf } from '../../support/hours.ts';
import { useMailbox } from '../../support/mailbox.ts';
import { addMap } from '../../support/maps.ts';
import { useServer } from '../../support/server.ts';
import { useStripe } from '../../support/stripe.ts';
import { whenDone } from '../../support/whenDone.ts';

const server = useServer();
let firm;

beforeAll(async () => {
  if (!server.admin) return;
  firm = await server.firm();
  await firm.settings({ tax_percent: 20 });
  await addMap(server, firm.city);
}, 60_000);
afterAll(() => firm && server.admin.delete(`/cities/${firm.city.id}/map`));
// Each test has a day of its own, and so its own limits.
beforeEach(() => server.pass(24 * 3600));

const tomorrow = () => new Date(Date.parse(server.now()) + 86_400_000).toISOString().slice(0, 10);
const morning = () => ({ start_at: `${tomorrow()}T09:00:00.000Z`, end_at: `${tomorrow()}T12:00:00.000Z` });
const causeOf = ({ body }) => Object.values(body.errors ?? {})[0] ?? body.message;

async function setUp(fields) {
  const stripe = await useStripe(server);
  const page = await openBookingPage(server, firm.city, { assign_policy: 'manual', ...fields });
  whenDone(() => server.admin.delete(`/booking_pages/${page.id}`));
  const sessionOf = ({ pay_url }) => stripe.sessions.find(({ url }) => url === pay_url);
  async function paid(more) {
    const booking = (await page.book(more)).body;
    const session = sessionOf(booking);
    await stripe.pay(session);
    return {
      booking,
      session,
      order: (await page.orders()).find(({ id }, _, all) => all.every((each) => each.id <= id)),
    };
  }
  async function money() {
    const payments = await server.admin.list('payments', { company_id: page.company_id });
    return payments.map(({ kind, amount }) => `${kind} ${amount}`).sort();
  }
  return { stripe, page, sessionOf, paid, money };
}

async function onePlace() {
  const slot = await hoursOf(server.admin, firm).slot('09:00', '12:00', 1, { day: tomorrow() });
  whenDone(() => server.admin.delete(`/delivery_slots/${slot.id}`));
  return { slot: morning() };
}

test('is off until it is turned on, which takes a price and a map', async () => {
  const bare = await server.firm();
  const { id, company_id } = await server.admin.post('/booking_pages', {
    booking_page: { city_id: bare.city.id },
  });
  const turnOn = async () =>
    causeOf(await server.admin.send('PUT', `/booking_pages/${id}`, { booking_page: { is_on: true } }));
  expect(await server.anonymous.get('/book')).toEqual([]);
  const [off, absent] = await Promise.all(
    [id, id + 999].map((n) => server.anonymous.send('GET', `/book/${n}/addresses?q=Mill`)),
  );
  expect([off.status, off.body]).toEqual([404, absent.body]);
  expect(await turnOn()).toContain('price');
  await server.admin.put(`/companies/${company_id}`, { company: { cost_per_mile: 200 } });
  expect(await turnOn()).toContain('map');
});

test('knows the map’s addresses and no customer’s, and takes no pin or price from the sender', async () => {
  const { page } = await setUp();
  await firm.order({ address_line_1: '7 Secret Mews', location: north(100) });
  const suggested = (q) => server.anonymous.get(`/book/${page.id}/addresses?q=${q}`);
  expect(await suggested('7 Secret')).toEqual([]);
  expect(await suggested('12 Mill')).toContainEqual(
    expect.objectContaining({ address_line_1: '12 Mill Lane' }),
  );
  expect(
    causeOf(await page.quote({ delivery: { address_line_1: '7 Secret Mews', location: north(100) } })),
  ).toContain('cannot find');
  expect(causeOf(await page.quote({ delivery: { address_line_1: 'Mill Lane' } }))).toContain('house number');
  expect(causeOf(await page.quote({ weight: 20_001 }))).toContain('20 kg');
  expect(causeOf(await page.quote({ job_at: '2028-01-01T10:00' }))).toContain('a week');
  expect((await page.quote()).body).toMatchObject({ total: 1200, tax: 200, distance_estimated: false });
  expect((await page.book({ total: 100 })).body.code).toBe('price_changed');
  await server.admin.put(`/booking_pages/${page.id}`, { booking_page: { reach: 100 } });
  expect(causeOf(await page.quote())).toContain('outside');
});

test('a card booking is one order once it is paid, at the price that was shown', async () => {
  const { page, stripe, sessionOf, money } = await setUp();
  const mailbox = await useMailbox(server.admin);
  const body = await page.bodyOf(await onePlace());
  const [booking, again] = await Promise.all(
    [1, 2].map(() => server.anonymous.post(`/book/${page.id}`, body)),
  );
  expect(again).toEqual(booking);
  expect(await page.orders()).toEqual([]);
  await server.admin.put(`/companies/${page.company_id}`, { company: { delivery_fee: 5000 } });

  const session = stripe.complete(sessionOf(booking));
  await Promise.all([1, 2].map(() => stripe.send('checkout.session.completed', session)));
  await server.pass(60);
  const [order, ...more] = await page.orders();
  expect(more).toEqual([]);
  expect(order).toMatchObject({
    price_for_company: 1000,
    phone: '+447700900222',
    window_end_at: morning().end_at,
  });
  expect(await money()).toEqual(['payment 1200']);
  expect(await page.view(booking)).toMatchObject({ state: 'booked', tracking_url: order.tracking_url });
  expect(mailbox.received).toMatchObject([
    { to: ['sid@example.com'], text: expect.stringContaining(order.tracking_url) },
  ]);
});

test('one that is paid on collection makes the driver take the cash, and both settle the invoice', async () => {
  const { page, paid } = await setUp();
  const driver = await firm.driver();
  await page.book({ payment: 'collection' });
  const [inCash] = await page.orders();
  const { order: byCard } = await paid();
  for (const { id } of [inCash, byCard])
    await server.admin.put(`/orders/${id}`, { order: { user_id: driver.id }, force: true });
  await driver.carry(byCard);
  await expect(driver.carry(inCash)).rejects.toThrow('proof_required');
  await driver.prove(inCash, 'pickup', { kind: 'collect_money', amount: 1200 });
  await driver.carry(inCash);
  const day = server.now().slice(0, 10);
  const { drivers } = await server.admin.get(`/cash_up?city_id=${firm.city.id}`);
  expect(drivers).toMatchObject([{ due: 1200, collected: 1200 }]);
  const statement = { party: 'company', party_id: page.company_id, from: day, to: day };
  expect(await server.admin.post('/statements', { statement })).toMatchObject({ total: 2400, balance: 0 });
});

test('its invoice is what the senders paid, whatever the pennies, a wait or a new tax rate', async () => {
  const { page, paid } = await setUp();
  const fees = { delivery_fee: 1002, waiting_per_minute: 50, second_attempt_fee: 300 };
  await server.admin.post('/rate_cards', {
    rate_card: { name: 'Public', city_id: firm.city.id, company_id: page.company_id, ...fees },
  });
  const driver = await firm.driver();
  for (let count = 0; count < 3; count++) {
    const { order } = await paid();
    await server.admin.put(`/orders/${order.id}`, { order: { user_id: driver.id }, force: true });
    await driver.carry(order, 'pickup_arrived');
    server.tick(20 * 60);
    await driver.carry(order);
  }
  await firm.settings({ tax_percent: 25 });
  whenDone(() => firm.settings({ tax_percent: 20 }));
  const day = server.now().slice(0, 10);
  const statement = { party: 'company', party_id: page.company_id, from: day, to: day };
  expect(await server.admin.post('/statements', { statement })).toMatchObject({
    net: 3006,
    tax: 600,
    balance: 0,
  });
});

test('opens only once a tax rate is set', async () => {
  await firm.settings({ tax_percent: null });
  whenDone(() => firm.settings({ tax_percent: 20 }));
  await expect(openBookingPage(server, firm.city)).rejects.toThrow('tax rate');
  const [{ id }] = await server.admin.list('booking_pages', { city_id: firm.city.id });
  await server.admin.delete(`/booking_pages/${id}`);
});

test.each(['cancelled', 'held'])(
  'a fare that was taken with no signal is cashed up, though the order was %s meanwhile',
  async (how) => {
    const { page } = await setUp();
    const driver = await firm.driver();
    const booking = (await page.book({ payment: 'collection' })).body;
    const [order] = await page.orders();
    await server.admin.put(`/orders/${order.id}`, { order: { user_id: driver.id }, force: true });
    await driver.carry(order, 'pickup_arrived');
    const [[onPhone], occurred_at] = [await driver.orders(), server.now()];
    server.tick(60);
    if (how === 'cancelled') await page.cancel(booking);
    else await server.admin.post(`/orders/${order.id}/force_inject_status`, { status: 'on_hold' });
    server.tick(60);
    await driver.prove(onPhone, 'pickup', {
      kind: 'collect_money',
      amount: 1200,
      occurred_at,
      offline: true,
    });
    await driver.report(order, { order_status: 'pickup_done', occurred_at, offline: true });
    const { drivers } = await server.admin.get(`/cash_up?city_id=${firm.city.id}`);
    expect(drivers.find(({ user_id }) => user_id === driver.id)).toMatchObject({ collected: 1200 });
    expect(await server.admin.list('tickets', { order_id: order.id })).not.toEqual([]);
  },
);

test('a fare follows its price, and is due of the driver who took it, whoever delivers', async () => {
  const { page } = await setUp();
  const [first, second] = [await firm.driver(), await firm.driver()];
  const booking = (await page.book({ payment: 'collection' })).body;
  const [order] = await page.orders();
  const giveTo = ({ id }) => server.admin.put(`/orders/${order.id}`, { order: { user_id: id }, force: true });
  await server.admin.put(`/orders/${order.id}`, { price_for_company: 500 });
  expect(await page.view(booking)).toMatchObject({ total: 600, tax: 100 });
  await giveTo(first);
  await first.carry(order, 'pickup_arrived');
  await first.prove(order, 'pickup', { kind: 'collect_money', amount: 600 });
  await first.carry(order, 'delivery_arrived');
  await first.report(order, { order_status: 'on_hold', text: 'Nobody in' });
  await first.report(order, { event_type: 'returned' });
  await server.admin.put('/orders/any/batch_reset', { orders: [order.id], assign_policy: 'manual' });
  await giveTo(second);
  await second.carry(order);
  const { drivers } = await server.admin.get(`/cash_up?city_id=${firm.city.id}`);
  const theirs = drivers.filter(({ user_id }) => [first.id, second.id].includes(user_id));
  expect(theirs).toMatchObject([{ user_id: first.id, due: 600, collected: 600 }]);
});

describe('an unpaid booking', () => {
  test('keeps its place for half an hour, and then lets it go', async () => {
    const { page, sessionOf } = await setUp();
    const last = await onePlace();
    const booking = (await page.book(last)).body;
    const session = sessionOf(booking);
    await server.pass(29 * 60);
    expect(causeOf(await page.book(last))).toContain('is full');
    await server.pass(5 * 60);
    expect([(await page.view(booking)).state, session.status]).toEqual(['lapsed', 'expired']);
    expect((await page.book(last)).status).toBe(200);
  });

  test('is found paid though no event comes', async () => {
    const { page, stripe, sessionOf } = await setUp();
    stripe.complete(sessionOf((await page.book()).body));
    await server.pass(60);
    expect(await page.orders()).toHaveLength(1);
  });

  test('is part of its sender’s data, and is refunded if it is paid after they were erased', async () => {
    const { page, stripe, sessionOf } = await setUp();
    const contact = 'gone@example.com';
    const booking = (await page.book({ sender: { ...PEOPLE.sender, email: contact } })).body;
    expect(JSON.stringify(await server.admin.post('/personal_data/export', { contact }))).toContain(
      '100 Mill Lane',
    );
    await server.admin.post('/personal_data/erase', { contact });
    expect(
      JSON.stringify(await server.app.db.selectFrom('public_bookings').selectAll().execute()),
    ).not.toContain(contact);
    await stripe.pay(sessionOf(booking));
    await server.pass();
    expect(stripe.refunds).toMatchObject([{ amount: 1200 }]);
  });

  test('can be paid once Stripe is back', async () => {
    const { page, stripe } = await setUp();
    stripe.isDown = true;
    const booking = (await page.book()).body;
    expect(booking).toMatchObject({ state: 'unpaid', pay_url: null });
    stripe.isDown = false;
    expect((await server.anonymous.post(`/booked/${booking.token}/checkout`)).pay_url).toContain(stripe.url);
  });

  test.each([
    ['its place is still free', () => {}, 'booked', ['payment 1200']],
    [
      'its place has gone',
      (page, last) => page.book({ ...last, payment: 'collection' }),
      'refused',
      ['payment 1200', 'refund 1200'],
    ],
    [
      'its sender has cancelled',
      (page, _last, booking) => page.cancel(booking),
      'cancelled',
      ['payment 1200', 'refund 1200'],
    ],
  ])('that is paid late, when %s', async (_, meanwhile, state, entries) => {
    const { page, stripe, sessionOf, money } = await setUp();
    const last = await onePlace();
    const booking = (await page.book(last)).body;
    const session = stripe.complete(sessionOf(booking));
    server.tick(40 * 60);
    await meanwhile(page, last, booking);
    await stripe.send('checkout.session.completed', session);
    await server.pass();
    expect((await page.view(booking)).state).toBe(state);
    expect(await money()).toEqual(entries);
    expect(stripe.refunds).toHaveLength(entries.length - 1);
  });
});

describe('a cancel', () => {
  test('gives all back while it is free, and the firm’s share of it later', async () => {
    const { page, stripe, paid, money } = await setUp({ late_refund_percent: 25 });
    const driver = await firm.driver();
    const [early, late, gone] = [await paid(), await paid(), await paid()];
    for (const { order } of [late, gone])
      await server.admin.put(`/orders/${order.id}`, { order: { user_id: driver.id }, force: true });
    await driver.carry(gone.order, 'pickup_done');
    expect((await page.cancel(gone.booking)).body.code).toBe('too_late_to_cancel');
    expect((await page.cancel(late.booking, 1200)).body.code).toBe('refund_changed');
    for (const each of [early, late, late]) await page.cancel(each.booking, 300);
    await server.pass();
    for (const refund of stripe.refunds) await stripe.send('refund.created', refund);
    expect((await money()).filter((each) => each.startsWith('refund'))).toEqual([
      'refund 1200',
      'refund 300',
    ]);
    expect(await server.admin.get(`/orders/${late.order.id}`)).toMatchObject({
      status: 'order_cancelled',
      price_for_company: 750,
    });
  });

  test('follows a price that is lowered later, and its order stays closed', async () => {
    const { page, paid, stripe } = await setUp();
    const { booking, order } = await paid();
    await server.admin.put(`/orders/${order.id}`, {
      order: { user_id: (await firm.driver()).id },
      force: true,
    });
    await page.cancel(booking);
    const reset = await server.admin.put('/orders/any/batch_reset', {
      orders: [order.id],
      assign_policy: 'manual',
    });
    expect(reset.results[0].message).toContain('refunded');
    await server.pass();
    await server.admin.put(`/orders/${order.id}`, { price_for_company: 0 });
    await server.pass(600);
    expect(stripe.refunds.map(({ amount }) => amount)).toEqual([600, 600]);
  });

  test('is not free for a move of its day, nor possible after a split or once cash is entered', async () => {
    const { page, paid } = await setUp();
    await firm.settings({ recipient_may_move: true });
    const driver = await firm.driver();
    const [moved, split] = [await paid(), await paid({ parcels: 2 })];
    const inCash = (await page.book({ payment: 'collection' })).body;
    const owing = (await page.orders()).find(({ number }) => number === inCash.number);
    for (const { id } of [moved.order, owing])
      await server.admin.put(`/orders/${id}`, { order: { user_id: driver.id }, force: true });
    const { pathname, search } = new URL(moved.order.tracking_url);
    await server.anonymous.put(`${pathname}/time${search}`, { day: tomorrow() });
    await server.admin.post(`/orders/${split.order.id}/duplicate`, {});
    await driver.carry(owing, 'pickup_arrived');
    await driver.prove(owing, 'pickup', { kind: 'collect_money', amount: 1200 });
    const views = await Promise.all([moved.booking, split.booking, inCash].map(page.view));
    expect(views.map(({ cancel_refund }) => cancel_refund)).toEqual([600, null, null]);
  });

  test('by the office is refunded once it has stood for ten minutes, and once though Stripe’s answer is lost', async () => {
    const { stripe, paid, money } = await setUp();
    const [undone, meant] = [await paid(), await paid()];
    for (const { order } of [undone, meant]) await server.admin.put(`/orders/${order.id}/cancel`, {});
    await server.pass(300);
    await server.admin.put('/orders/any/batch_reset', { orders: [undone.order.id], assign_policy: 'manual' });
    stripe.losesAnswers = true;
    await server.pass(300);
    stripe.losesAnswers = false;
    await server.pass(300);
    expect(stripe.refunds).toMatchObject([{ payment_intent: meant.session.payment_intent, amount: 1200 }]);
    expect(await money()).toEqual(['payment 1200', 'payment 1200', 'refund 1200']);
  });
});

test('takes few bookings from one address, and few that nobody has paid for', async () => {
  const { page } = await setUp({ most_unpaid: 2 });
  const statuses = [];
  for (let count = 0; count < 11; count++)
    statuses.push((await page.book({ payment: count < 3 ? 'collection' : 'card' })).status);
  expect(statuses).toEqual([200, 200, 422, ...Array(7).fill(200), 429]);
});
