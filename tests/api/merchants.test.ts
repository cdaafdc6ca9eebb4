import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { KEY_SCOPES, scopesFor } from '../../domain/apiKeys.ts';
import { bookStandingOrders } from '../../server/modules/standingOrders/bookOccurrences.ts';
import { MOBILE, north } from '../support/firm.ts';
import { findProgram } from '../support/programs.ts';
import { useServer } from '../support/server.ts';

const server = useServer({ now: '2027-03-23T10:00:00.000Z' });
const DAY = 86_400;

async function keyFor({ company }, scopes) {
  const key = await server.admin.post(`/companies/${company.id}/api_keys`, {
    api_key: { name: 'Shop', scopes },
  });
  return { ...key, ...server.as(key.token) };
}

// First, as the page's ids are those of an empty store.
test.skipIf(!findProgram('curl'))(
  'the manual’s examples take a merchant from key to delivered order',
  async () => {
    const firm = await server.firm();
    const page = readFileSync(new URL('../../docs/api.md', import.meta.url), 'utf8');
    const examples = [...page.matchAll(/```sh\n([^`]+)```\s+```json\n([^`]+)```/g)];
    const env = { PATH: process.env.PATH, WAYBILL: server.url, TOKEN: server.admin.token };
    expect(examples).toHaveLength(7);
    for (const [, command, reply] of examples) {
      if (reply.includes('delivery_done')) {
        const driver = await firm.driver();
        await server.pass();
        await driver.post(`${MOBILE}/invitations/${(await driver.invitations())[0].id}/accept`);
        await driver.carry({ id: 1 });
      }
      const answer = JSON.parse((await promisify(execFile)('sh', ['-c', command], { env })).stdout);
      expect(answer, command).toMatchObject(
        JSON.parse(reply, (_, value) => (value === '…' ? expect.any(String) : value)),
      );
      env.KEY ??= answer.token;
    }
    expect(
      (await server.as(env.KEY).send('GET', '/orders/1/proof_of_delivery')).headers.get('content-type'),
    ).toContain('pdf');
  },
);

describe('an API key', () => {
  test('is shown once, stored nowhere, notes its last use, and ends when revoked', async () => {
    const firm = await server.firm();
    const path = `/companies/${firm.company.id}/api_keys`;
    const { id, token } = await server.admin.post(
      path,
      { api_key: { name: 'Shop' } },
      { 'idempotency-key': 'k' },
    );
    expect(await server.admin.get(path)).toMatchObject([{ last_used_at: null, scopes: KEY_SCOPES }]);
    await server.as(token).get('/orders');
    expect(await server.admin.get(path)).toMatchObject([{ last_used_at: server.now() }]);
    for (const table of ['api_keys', 'idempotency_keys', 'audit_entries'])
      expect(JSON.stringify(await server.app.db.selectFrom(table).selectAll().execute())).not.toContain(
        token,
      );
    await server.admin.delete(`${path}/${id}`);
    expect((await server.as(token).send('GET', '/orders')).status).toBe(401);
  });

  test('opens the routes of its scopes, and no other', async () => {
    const firm = await server.firm();
    const guarded = server.http.accessRules.filter(
      ({ method, access }) => method !== 'HEAD' && access !== 'public',
    );
    for (const scope of KEY_SCOPES) {
      const key = await keyFor(firm, [scope]);
      // One scope is enough to show that the routes of none are closed.
      for (const { method, url } of guarded.filter(
        (each) => scope === 'book' || scopesFor(each.method, each.url).length,
      )) {
        const { status } = await key.send(
          method,
          url.replace(/:\w+|\*/g, '2000000000'),
          method === 'GET' ? undefined : {},
        );
        expect([status !== 403, status < 500], `${scope}: ${method} ${url}`).toEqual([
          scopesFor(method, url).includes(scope),
          true,
        ]);
      }
      expect((await key.post('/graphql', { query: '{ __typename }' })).errors[0].message).toBe(
        'unauthenticated',
      );
    }
  });

  test('reaches only its company, sees no pay, and is named in the log', async () => {
    const [firm, other] = [await server.firm(), await server.firm()];
    const key = await keyFor(firm);
    const theirs = await other.order({ assign_policy: 'manual' });
    expect((await key.send('GET', `/orders/${theirs.id}`)).status).toBe(404);
    expect((await key.send('POST', '/orders', other.orderBody())).status).toBe(404);
    expect((await key.send('POST', '/orders', { order: other.orderBody().order })).status).toBe(422);
    const { order } = firm.orderBody({ place_id: null, pickup: { address_line_1: '1 Dock Road' } });
    const own = await key.post('/orders', { order });
    expect(own).toMatchObject({ company_id: firm.company.id, price_for_driver: null });
    await key.put(`/orders/${own.id}`, { order: { location: north(500), pickup: { location: north(0) } } });
    expect((await key.send('PUT', `/orders/${own.id}`, { price_for_company: 1 })).status).toBe(403);
    expect((await key.get(`/orders/${own.id}/events`))[0]).toMatchObject({
      actor_id: null,
      actor_name: 'Shop (API)',
    });
    const file = 'Address,Postcode,Email\n3 Mill Lane,NP20 1AA,ben@example.com';
    const imported = await key.post(`/orders/import?place_id=${firm.place.id}`, file, {
      'content-type': 'text/csv',
    });
    expect(imported.created).toBe(1);
  });

  test('books once for an idempotency key: twice at once, in a batch, and after a change of key', async () => {
    const [firm, other] = [await server.firm(), await server.firm()];
    const [first, second, theirs] = [await keyFor(firm), await keyFor(firm), await keyFor(other)];
    const once = { 'idempotency-key': '1' };
    const body = firm.orderBody({ assign_policy: 'manual' });
    const [a, b] = await Promise.all([first, second].map((key) => key.post('/orders', body, once)));
    expect(b).toEqual(a);
    expect((await theirs.post('/orders', other.orderBody({ assign_policy: 'manual' }), once)).id).not.toBe(
      a.id,
    );

    const named = { ...body.order, external_id: 'X' };
    const orders = [body.order, { ...body.order, email: 'none' }, named, named, body.order];
    const [c, d] = await Promise.all(
      [first, second].map((key) => key.post('/orders/any/batch_create', { orders }, once)),
    );
    expect(c.results.map(({ code }) => code)).toEqual([
      undefined,
      'invalid',
      undefined,
      'duplicate_order',
      undefined,
    ]);
    expect(d).toEqual(c);
    expect(await first.get('/orders')).toHaveLength(4);
    expect(
      (await first.send('POST', '/orders/any/batch_create', { orders: Array(501).fill({}) })).status,
    ).toBe(422);
  });
});

const addCard = (firm, fields) =>
  server.admin.post('/rate_cards', { rate_card: { name: 'Card', city_id: firm.city.id, ...fields } });

async function linesOf(order, wanted = 'charge') {
  const { money_lines } = await server.admin.get(`/orders/${order.id}/parts`);
  const lines = money_lines.filter(({ kind }) => kind === wanted);
  const price = (await server.admin.get(`/orders/${order.id}`))[
    wanted === 'pay' ? 'price_for_driver' : 'price_for_company'
  ];
  expect(lines.reduce((sum, { amount }) => sum + amount, 0)).toBe(price);
  return lines.map(({ reason, amount }) => `${reason} ${amount}`);
}

describe('a rate card', () => {
  test('is chosen by service and then company, is one of its kind, and goes with its service', async () => {
    const firm = await server.firm();
    const { id: service_id } = await server.admin.post('/services', {
      service: { name: 'Express', delivery_fee: 900 },
    });
    const company_id = firm.company.id;
    const fee = async (more) =>
      (await server.admin.post('/orders/quote', firm.orderBody(more))).lines[0].amount;
    const fees = async () => [await fee(), await fee({ service_id })];
    await addCard(firm, { delivery_fee: 100 });
    expect(await fees()).toEqual([100, 900]);
    await addCard(firm, { company_id, delivery_fee: 200 });
    await addCard(firm, { service_id, delivery_fee: 300 });
    expect(await fees()).toEqual([200, 300]);
    await addCard(firm, { company_id, service_id, delivery_fee: 400 });
    expect(await fees()).toEqual([200, 400]);
    await expect(addCard(firm, { company_id })).rejects.toThrow('already the card');
    await expect(addCard(await server.firm(), { company_id })).rejects.toThrow('another city');
    await server.admin.delete(`/services/${service_id}`);
    expect(await server.admin.list('rate_cards', { city_id: firm.city.id })).toHaveLength(2);
  });

  test('prices a booking as it was quoted, and an order with no pin the same once it has one', async () => {
    const firm = await server.firm();
    const coordinates = [
      north(900, { lat: 51.584, lng: -3.1 }),
      north(900, { lat: 51.584, lng: -2.9 }),
      north(9000),
    ];
    const area = await server.admin.post('/service_areas', {
      service_area: { name: 'North', city_id: firm.city.id, coordinates },
    });
    await addCard(firm, {
      delivery_fee: 300,
      extra_drop_fee: 100,
      minimum_price: 700,
      distance_bands: [{ up_to: 2000, amount: 150 }],
      zones: [{ name: 'North', service_area_id: area.id, amount: 50 }],
      weight_bands: [{ over: 5000, amount: 200 }],
      surcharges: [{ from: '18:00', until: '06:00', percent: 50 }],
    });
    const { place_id, ...drop } = firm.orderBody().order;
    const drops = [
      { ...drop, parcels: [{ weight: 3000 }, { weight: 3000 }] },
      { ...drop, location: north(500) },
    ];
    const booking = { place_id, job_at: '2027-06-01 18:30', assign_policy: 'manual', drops };
    const quote = await server.admin.post('/bookings/quote', { booking });
    const { orders } = await server.admin.post('/bookings', { booking });
    expect(await linesOf(orders[0])).toEqual([
      'delivery 300',
      'distance 150',
      'zone 50',
      'weight 200',
      'surcharge 350',
    ]);
    expect(await linesOf(orders[1])).toEqual(['extra_drop 100', 'distance 150', 'surcharge 125']);
    expect(quote.price_for_company).toBe(1425);

    const order = await firm.order({
      location: null,
      address_line_1: 'Nowhere',
      postal_code: null,
      assign_policy: 'manual',
    });
    await server.admin.put(`/orders/${order.id}`, { order: { location: north(1000) } });
    expect(await linesOf(order)).toEqual([
      'delivery 300',
      'minimum 400',
      'distance 150',
      'zone 50',
      'minimum -200',
    ]);
  });

  test('charges one wait once and each further attempt, at the rates of the booking', async () => {
    const firm = await server.firm();
    const card = await addCard(firm, { cost_per_mile: 0, waiting_per_minute: 20, second_attempt_fee: 400 });
    const driver = await firm.driver();
    const orders = [
      await firm.orderAt('pickup_arrived', driver),
      await firm.orderAt('pickup_arrived', driver),
    ];
    await server.admin.put(`/rate_cards/${card.id}`, { rate_card: { waiting_per_minute: 99 } });
    await server.pass(15.5 * 60);
    for (const order of orders) await driver.carry(order, 'pickup_done');
    await driver.carry(orders[0], 'delivery_arrived');
    for (const order_status of ['on_hold', 'delivery_started', 'pickup_done', 'delivery_started'])
      expect((await driver.report(orders[0], { order_status })).status, order_status).toBeLessThan(300);
    expect(await linesOf(orders[0])).toEqual(['delivery 1200', 'waiting 100', 'second_attempt 400']);
    expect(await linesOf(orders[1])).toEqual(['delivery 1200']);
  });

  test('charges for a cancel only when it is late, and takes that back on a reset', async () => {
    const firm = await server.firm();
    await addCard(firm, { delivery_fee: 0, cost_per_mile: 0, late_cancel_fee: 500, late_cancel_minutes: 30 });
    const driver = await firm.driver();
    const tomorrow = { job_at: '2027-03-24 12:00' };
    const end = async (how, order) => linesOf(await server.admin.put(`/orders/${(await order).id}/${how}`));
    expect(await end('cancel', firm.order({ assign_policy: 'manual' }))).toEqual([]);
    expect(await end('cancel', firm.orderAt('order_arrived', driver, tomorrow))).toEqual([]);
    expect(await end('reject', firm.orderAt('pickup_started', driver))).toEqual([]);
    expect(await end('cancel', firm.orderAt('pickup_started', driver, tomorrow))).toEqual([
      'late_cancel 500',
    ]);
    const onRoute = await firm.orderAt('pickup_started', driver);
    await server.admin.post(`/orders/${onRoute.id}/force_inject_status`, { status: 'order_cancelled' });
    expect(await linesOf(onRoute)).toEqual([]);
    const close = await firm.orderAt('order_arrived', driver);
    expect(await end('cancel', close)).toEqual(['late_cancel 500']);
    await server.admin.put('/orders/any/batch_reset', { orders: [close.id], assign_policy: 'manual' });
    expect(await linesOf(close)).toEqual(['late_cancel 500', 'late_cancel -500']);
  });
});

test.each([
  [null, 300],
  ['drop', 1000],
  ['distance', 621],
  ['hour', 0],
])('a driver paid by %s is shown and paid %i, with an extra on top', async (pay_basis, pay) => {
  const firm = await server.firm();
  await firm.settings({ drop_fixed_cost: 300 });
  const driver = await firm.driver({ pay_basis, pay_rate: 1000 });
  const [hourly_rate, since] = [pay_basis === 'hour' ? 1000 : null, server.now()];
  const order = await firm.order();
  await server.pass();
  expect((await driver.get(`${MOBILE}/day`)).offers).toMatchObject([{ pay, hourly_rate }]);
  await driver.post(`${MOBILE}/invitations/${(await driver.invitations())[0].id}/accept`);
  await server.admin.post(`/orders/${order.id}/extras`, {
    extra: { note: 'Toll', price_for_company: 250, price_for_driver: 200 },
  });
  expect(await driver.orders()).toMatchObject([{ price_for_driver: pay + 200 }]);
  await driver.carry(order);
  expect(await server.admin.get(`/orders/${order.id}`)).toMatchObject({
    price_for_company: 1525,
    price_for_driver: pay + 200,
  });
  expect(await linesOf(order, 'pay')).toContain('extra 200');
  await server.pass(360 - (Date.parse(server.now()) - Date.parse(since)) / 1000);
  expect((await driver.get(`${MOBILE}/day`)).totals.earnings).toBe(pay + 200 + hourly_rate / 10);
});

describe('a standing order', () => {
  const bodyFor = (firm, fields) => ({
    standing_order: {
      name: 'Bread',
      company_id: firm.company.id,
      ...firm.orderBody().order,
      assign_policy: 'manual',
      job_time: '09:00',
      ...fields,
    },
  });
  const ordersOf = async ({ company }) =>
    (await server.admin.list('orders', { company_id: company.id })).sort((a, b) => a.id - b.id);

  test('is checked when saved, kept to its company, and follows a skip, a restore and a delete', async () => {
    const firm = await server.firm();
    const [clerk, stranger] = [
      await firm.staff('dispatcher'),
      await (await server.firm()).staff('dispatcher'),
    ];
    for (const [field, bad] of [
      ['weekdays', []],
      ['email', null],
      ['ends_on', '2027-01-01'],
      ['skipped_dates', ['2027-02-30']],
    ]) {
      const body = bodyFor(firm, { weekdays: ['wed'], starts_on: '2027-03-01', [field]: bad });
      expect(Object.keys((await clerk.send('POST', '/standing_orders', body)).body.errors)[0]).toContain(
        field,
      );
    }
    // Today is Tuesday, and its time has passed.
    const path = `/standing_orders/${(await clerk.post('/standing_orders', bodyFor(firm, { weekdays: ['Wed', 'tue'] }))).id}`;
    const statuses = async () => (await ordersOf(firm)).map(({ status }) => status);
    expect((await clerk.get(`${path}/occurrences`)).slice(0, 2)).toMatchObject([
      { day: '2027-03-24', order: { status: 'open' } },
      { day: '2027-03-30', order: null },
    ]);
    expect((await stranger.send('GET', `${path}/occurrences`)).status).toBe(404);
    await clerk.put(path, { standing_order: { skipped_dates: ['2027-03-24'] } });
    expect(await statuses()).toEqual(['order_cancelled']);
    await clerk.put(path, { standing_order: { skipped_dates: [] } });
    expect(await statuses()).toEqual(['order_cancelled', 'open']);
    await clerk.delete(path);
    expect(await statuses()).toEqual(['order_cancelled', 'order_cancelled']);
  });

  test('passes a change on to the orders that are booked, until a driver has them', async () => {
    const firm = await server.firm();
    const rule = { weekdays: ['tue', 'wed'], job_time: '23:00' };
    const { id } = await server.admin.post('/standing_orders', bodyFor(firm, rule));
    const change = async (standing_order) => {
      await server.admin.put(`/standing_orders/${id}`, { standing_order });
      return (await ordersOf(firm)).filter(({ status }) => status !== 'order_cancelled');
    };
    const [today, tomorrow] = await ordersOf(firm);
    await server.admin.put(`/orders/${today.id}`, { order: { reference: 'By hand' } });
    expect(await change({ first_name: 'Dee', cash_due: 500 })).toMatchObject([
      { id: today.id, first_name: 'Dee', cash_due: 500, reference: 'By hand' },
      { id: tomorrow.id, first_name: 'Dee', cash_due: 500 },
    ]);
    // Today's new time has passed, and its delivery must not be lost.
    const [, moved] = await change({ job_time: '00:30' });
    expect(moved.job_at).toBe('2027-03-24T00:30:00.000Z');
    const [, further] = await change({ address_line_1: '9 Far Road', location: north(5000) });
    expect(further.price_for_company).toBeGreaterThan(moved.price_for_company);
    await server.admin.put(`/orders/${further.id}`, { order: { user_id: (await firm.driver()).id } });
    expect(await change({ parcels: 3, first_name: 'Eve' })).toMatchObject([
      { id: today.id, first_name: 'Eve', address_line_1: '9 Far Road' },
      { id: further.id, first_name: 'Dee' },
    ]);
    await server.admin.delete(`/standing_orders/${id}`);
  });

  test('is booked once a day by two servers at once, at the local time across a clock change', async () => {
    const firm = await server.firm();
    const rule = { weekdays: ['sat', 'sun', 'mon'], skipped_dates: ['2027-03-29'], ends_on: '2027-04-03' };
    await server.admin.post('/standing_orders', bodyFor(firm, rule));
    for (let days = 1; days <= 14; days++) {
      const clock = () => new Date(Date.parse(server.now()) + days * DAY * 1000).toISOString();
      await Promise.all([1, 2].map(() => bookStandingOrders({ ...server.app, clock })));
    }
    expect((await ordersOf(firm)).map(({ job_at }) => job_at.slice(0, 16))).toEqual([
      '2027-03-27T09:00',
      '2027-03-28T08:00',
      '2027-04-03T08:00',
    ]);
  });

  test('that cannot be booked says why, and is booked once that is mended', async () => {
    const [firm, other] = [await server.firm(), await server.firm()];
    const { id } = await server.admin.post('/standing_orders', bodyFor(firm, { weekdays: ['thu'] }));
    const giveSiteTo = ({ company }) =>
      server.admin.put(`/places/${firm.place.id}`, { place: { company_id: company.id } });
    await giveSiteTo(other);
    await server.pass(DAY);
    expect((await server.admin.get(`/standing_orders/${id}`)).last_error).toContain('place_id');
    await giveSiteTo(firm);
    await server.pass(60);
    expect((await server.admin.get(`/standing_orders/${id}`)).last_error).toBeNull();
    expect(await ordersOf(firm)).toMatchObject([{ day: '2027-03-25', metadata: { standing_order_id: id } }]);
  });
});
