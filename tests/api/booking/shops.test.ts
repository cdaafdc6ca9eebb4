import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { WEEKDAYS } from '../../../domain/time/weekdays.ts';
import { startDuties } from '../../../server/modules/platform/duties/startDuties.ts';
import { DUTIES } from '../../../server/start/duties.ts';
import { allRows } from '../../support/allRows.ts';
import { allowPrivateAddresses } from '../../support/endpoint.ts';
import { north } from '../../support/firm.ts';
import { hoursOf } from '../../support/hours.ts';
import { findProgram } from '../../support/programs.ts';
import { useServer } from '../../support/server.ts';
import {
  shopifyLine,
  shopifyOrder,
  shopifyWebhook,
  throttled,
  useShopifyShop,
} from '../../support/shops/shopify.ts';
import { send, signatureOf } from '../../support/shops/standInShop.ts';
import { useWooShop, wooOrder, wooWebhook } from '../../support/shops/woo.ts';
import { whenDone } from '../../support/whenDone.ts';

const server = useServer();
const SECRET = 'a secret';
const KINDS = { woocommerce: useWooShop, shopify: useShopifyShop };
const later = (seconds) => new Date(Date.parse(server.now()) + seconds * 1000).toISOString();
const dayIn = (days) => later(days * 86_400).slice(0, 10);
const meta = (fields) => ({
  meta_data: Object.entries(fields).map(([key, value]) => ({ id: 1, key, value })),
});
const attributes = (fields) => ({
  note_attributes: Object.entries(fields).map(([name, value]) => ({ name, value })),
});

function watching(firm, record) {
  const { admin } = server;
  whenDone(() => server.admin.send('DELETE', `/shops/${record.id}?force=true`));
  const orders = async () =>
    (await server.admin.list('orders', { company_id: firm.company.id })).sort((a, b) => a.id - b.id);
  return {
    firm,
    record,
    orders,
    /** After the duties have had a turn. */
    order: async (seconds = 1) => server.pass(seconds).then(async () => (await orders()).at(-1)),
    heard: (query = '') => server.admin.get(`/shops/${record.id}/orders${query}`),
    state: () => server.admin.get(`/shops/${record.id}`),
    rules: (shop) => admin.put(`/shops/${record.id}`, { shop }),
    tickets: () => server.admin.list('tickets', { city_id: firm.city.id, kind: 'shop_changed' }),
  };
}

/** As the contract has it: a kind, a site and a secret. */
async function bare(kind, more, given) {
  const firm = given ?? (await server.firm());
  const shop = { kind, place_id: firm.place.id, secret: SECRET, ...more };
  const record = await server.admin.post(`/companies/${firm.company.id}/shops`, { shop });
  const hook = (topic, order) =>
    (kind === 'shopify' ? shopifyWebhook : wooWebhook)(record.webhook_url, SECRET, topic, order);
  return { ...watching(firm, record), hook, tell: (topic, order) => send(hook(topic, order)) };
}

async function connected(kind, options, more) {
  allowPrivateAddresses();
  const firm = await server.firm();
  const shop = await KINDS[kind]({ now: server.now, ...options });
  return { ...watching(firm, await shop.connect(server.admin, firm, more)), shop };
}

async function giveTo(driver, order) {
  await server.admin.put(`/orders/${order.id}`, { order: { location: north(1000) } });
  await server.admin.put(`/orders/${order.id}`, { order: { user_id: driver.id }, force: true });
  return driver;
}

describe('a webhook', () => {
  test('of WooCommerce books its order, with its cash, its slot and its billing address', async () => {
    const { tell, order } = await bare('woocommerce');
    const fields = {
      shipping: null,
      billing: { company: 'Acme Dental', address_2: 'Flat 2' },
      customer_note: 'Ring twice',
    };
    const slot = meta({
      jckwds_date_ymd: dayIn(1).replaceAll('-', ''),
      jckwds_timeslot: '1-3pm',
      _blob: { a: 1 },
    });
    expect(
      await tell('order.created', wooOrder(7, server.now(), { ...fields, ...slot, payment_method: 'cod' })),
    ).toBe(200);
    expect(await order()).toMatchObject({
      ...{
        external_id: '7',
        first_name: 'Wendy',
        phone: '+447700900111',
        note: 'Ring twice',
        cash_due: 2500,
      },
      ...{ address_line_1: '12 Park Road', address_line_2: 'Acme Dental, Flat 2', postal_code: 'NP20 2PW' },
      ...{ window_start_at: `${dayIn(1)}T13:00:00.000Z`, window_end_at: `${dayIn(1)}T15:00:00.000Z` },
      items: [{ name: 'Sourdough', quantity: 2, final_price: 1000 }],
    });
  });

  test('of Shopify books what is left to ship, and tells apart ids past 2^53', async () => {
    const { tell, order, orders } = await bare('shopify');
    const line_items = [
      shopifyLine('Net', 3, { current_quantity: 2, fulfillable_quantity: 1 }),
      shopifyLine('Gift card', 1, { requires_shipping: false }),
    ];
    const cash = {
      financial_status: 'partially_paid',
      payment_gateway_names: ['Cash on Delivery (COD)'],
      total_outstanding: '12.30',
    };
    const slot = attributes({
      'Delivery-Date': dayIn(1),
      'Delivery-Time': '1:00 PM - 2:00PM',
      'Checkout-Method': 'delivery',
      Gate: '4711',
    });
    for (const serial of [1, 2, 3])
      await tell('orders/create', shopifyOrder(serial, server.now(), { admin_graphql_api_id: undefined }));
    await tell('orders/create', shopifyOrder(4, server.now(), { line_items, ...cash, ...slot }));
    expect(await order()).toMatchObject({
      ...{
        external_id: '#4',
        last_name: 'Fay',
        location: north(1000),
        cash_due: 1230,
        weight: 500,
        note: 'Gate: 4711',
      },
      ...{ window_start_at: `${dayIn(1)}T13:00:00.000Z`, items: [{ name: 'Net', quantity: 1 }] },
    });
    expect(await orders()).toHaveLength(4);
  });

  test.each(Object.keys(KINDS))('of %s stores nothing unless it is signed, and is an order', async (kind) => {
    const { hook, record } = await bare(kind);
    const good =
      kind === 'shopify'
        ? hook('orders/create', shopifyOrder(1, server.now()))
        : hook('order.created', wooOrder(1, server.now()));
    const header = Object.keys(good.headers).at(-1);
    const signed = (body, secret = SECRET) => ({
      ...good,
      body,
      headers: { ...good.headers, [header]: signatureOf(secret, body) },
    });
    const before = await allRows(server.app.db);
    const tries = [
      [signed(good.body, 'another'), 401],
      [{ ...good, body: `${good.body} ` }, 401],
      [{ ...good, headers: { [header]: 'é' } }, 401],
      [{ url: good.url }, 401],
      [signed('{"id":'), 400],
      [signed('[]'), 400],
      [signed(' '.repeat(2_200_000)), 413],
      [
        {
          url: good.url,
          headers: { 'content-type': 'application/x-www-form-urlencoded' },
          body: 'webhook_id=7',
        },
        kind === 'shopify' ? 401 : 200,
      ],
    ];
    for (const [webhook, status] of tries) expect(await send(webhook)).toBe(status);
    expect(await allRows(server.app.db)).toEqual(before);

    // A guess at the address is counted, and no more.
    expect(await send({ ...good, url: `${record.webhook_url}x` })).toBe(404);
    expect(await allRows(server.app.db)).toEqual({ ...before, rate_limits: expect.any(Array) });
  });

  test('may be large, odd, and signed with a secret whose entities WooCommerce decoded', async () => {
    const { record, order } = await bare('woocommerce', { secret: 'a&amp;b' });
    const line_items = Array.from({ length: 300 }, (_, n) => ({
      name: `Loaf ${n}`,
      quantity: 1,
      meta_data: 'x'.repeat(1000),
    }));
    const odd = {
      line_items,
      customer_note: 'a\0b\ud800',
      billing: { phone: 'ask Sue' },
      meta_data: null,
      refunds: 7,
    };
    await send(wooWebhook(record.webhook_url, 'a&b', 'order.created', wooOrder(1, server.now(), odd)));
    const booked = await order();
    expect([booked.items.length, booked.note, booked.phone]).toEqual([300, 'ab\nask Sue', null]);
  });

  test.each(Object.keys(KINDS))(
    'of %s has one outcome, however often and in whatever order its kin come',
    async (kind) => {
      const { hook, orders } = await bare(kind);
      let serial = 0;
      const steps = fc.array(fc.tuple(fc.nat(2), fc.boolean()), { maxLength: 4 });
      const property = fc.asyncProperty(
        steps,
        fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
        fc.boolean(),
        async (repeats, all, isCancelled) => {
          serial++;
          const webhooks = [0, 1, 2].map((turn) => {
            const [at, line, isOff] = [later(turn - 10), `${turn} Park Road`, isCancelled && turn === 2];
            return kind === 'shopify'
              ? hook(
                  turn ? 'orders/updated' : 'orders/create',
                  shopifyOrder(serial, at, {
                    shipping_address: { address1: line },
                    cancelled_at: isOff ? at : null,
                  }),
                )
              : hook(
                  turn ? 'order.updated' : 'order.created',
                  wooOrder(serial, at, {
                    shipping: { address_1: line },
                    status: isOff ? 'cancelled' : 'processing',
                  }),
                );
          });
          for (const [index, waits] of [...all.map((each) => [each, repeats.length % 2]), ...repeats]) {
            await Promise.all([send(webhooks[index]), send(webhooks[index])]);
            if (waits) await server.pass();
          }
          await server.pass();
          const live = (await orders()).filter(
            ({ external_id, status }) =>
              Number(/\d+/.exec(external_id)) === serial && status !== 'order_cancelled',
          );
          expect(live.map(({ address_line_1 }) => address_line_1)).toEqual(
            isCancelled ? [] : ['2 Park Road'],
          );
        },
      );
      await fc.assert(property, { seed: 21, numRuns: 8 });
    },
  );

  test('wakes the duty that books it', async () => {
    const { tell, orders } = await bare('woocommerce');
    const duty = DUTIES.find(({ wokenBy }) => wokenBy === 'shop_notices');
    whenDone(await startDuties(server.app, [{ ...duty, everySeconds: 59 }]));
    await tell('order.created', wooOrder(1, server.now()));
    await expect.poll(orders, { timeout: 10_000 }).toHaveLength(1);
  });

  test('of the same second is news, but not when Shopify sends an earlier one again', async () => {
    const { hook, order } = await bare('shopify');
    const [first, second] = ['1 Old Road', '2 New Road'].map((address1) =>
      hook('orders/updated', shopifyOrder(1, server.now(), { shipping_address: { address1 } })),
    );
    for (const webhook of [first, second, first]) await send(webhook).then(() => server.pass());
    expect((await order()).address_line_1).toBe('2 New Road');
  });
});

describe('an order’s number', () => {
  test('may be the same in two shops of one company', async () => {
    const first = await bare('woocommerce');
    const second = await bare('woocommerce', {}, first.firm);
    for (const { tell } of [first, second]) await tell('order.created', wooOrder(7, server.now()));
    await server.pass(1);
    await second.tell('order.updated', wooOrder(7, server.now(), { status: 'cancelled' }));
    await server.pass(1);
    expect(await first.orders()).toMatchObject([
      { external_id: '7', status: 'open' },
      { external_id: '7-2', reference: '7', status: 'order_cancelled' },
    ]);
  });

  test('finds the order that came in the shop’s file, and not a stranger’s', async () => {
    const { firm, tell, orders } = await bare('woocommerce');
    const rows = [
      '1,wendy@example.com,12 Park Road',
      '2,wendy@example.com,12 Park Road',
      '3,else@example.com,9 Far Lane',
    ];
    await server.admin.post(
      `/orders/import?place_id=${firm.place.id}`,
      ['Order Number,Email,Address', ...rows].join('\n'),
    );
    await tell('order.updated', wooOrder(1, server.now(), { shipping: { address_1: '5 New Road' } }));
    await tell('order.updated', wooOrder(2, server.now(), { status: 'cancelled' }));
    await tell('order.created', wooOrder(3, server.now()));
    await server.pass(1);
    expect(await orders()).toMatchObject([
      { external_id: '1', address_line_1: '5 New Road', status: 'open' },
      { external_id: '2', status: 'order_cancelled' },
      { external_id: '3', address_line_1: '9 Far Lane' },
      { external_id: '3-2', address_line_1: '12 Park Road' },
    ]);
  });
});

describe('what is not booked', () => {
  test('is, with no rules, what goes with another carrier or is collected', async () => {
    const { tell, orders, heard } = await bare('woocommerce');
    const titles = [
      'Flat rate',
      'Cups and saucers van',
      'Royal Mail Tracked 48',
      'DHL Paket',
      'Click & collect',
    ];
    for (const [id, method_title] of titles.entries()) {
      const shipping_lines = [{ method_id: 'flat_rate', method_title }];
      await tell('order.created', wooOrder(id + 1, server.now(), { shipping_lines }));
    }
    await server.pass(1);
    expect(await orders()).toHaveLength(2);
    expect((await heard('?state=skipped')).map(({ reason }) => reason).sort()).toEqual([
      'collected',
      'other_method',
      'other_method',
    ]);
  });

  test('is skipped with its reason, and booked once it is paid or overruled', async () => {
    const { tell, orders, heard, rules } = await bare('woocommerce');
    await rules({ methods: ['local delivery', 'pickup'], postcodes: ['NP2', 'NP19'] });
    const ours = { shipping: { postcode: 'np19 4tx' } };
    const cases = {
      unpaid: { ...ours, status: 'pending' },
      collected: { ...ours, shipping_lines: [{ method_id: 'pickup_location', method_title: 'High Street' }] },
      other_method: { ...ours, shipping_lines: [{ method_id: 'flat_rate', method_title: 'Royal Mail' }] },
      other_area: {},
      refunded: { ...ours, status: 'refunded' },
    };
    for (const [id, fields] of Object.values(cases).entries())
      await tell('order.created', wooOrder(id + 1, server.now(), fields));
    await server.pass(1);
    const skipped = (await heard('?state=skipped')).reverse();
    expect([skipped.map(({ reason }) => reason), await orders()]).toEqual([Object.keys(cases), []]);

    expect((await server.admin.send('POST', `/shop_orders/${skipped[4].id}/book`, {})).status).toBe(409);
    await server.admin.post(`/shop_orders/${skipped[3].id}/book`, {});
    await tell('order.updated', wooOrder(1, server.now(), ours));
    await tell('order.updated', wooOrder(4, server.now(), { customer_note: 'Side door' }));
    await server.pass(1);
    expect(await orders()).toMatchObject([
      { external_id: '4', status: 'open', note: 'Side door' },
      { external_id: '1' },
    ]);
  });

  test('waits with its cause until it is mended or set aside, and people are told once', async () => {
    const { firm, tell, orders, heard, state, record } = await bare('woocommerce');
    const clerk = await firm.staff('dispatcher');
    const cases = [
      [{ shipping: null, billing: { address_1: '' } }, 'address_line_1', { address_line_1: '3 Mended Road' }],
      [{ currency: 'EUR', payment_method: 'cod' }, 'cash_due', { cash_due: 2100 }],
      [meta({ 'Delivery Date': dayIn(-2) }), 'window_end_at', { day: dayIn(2) }],
      [meta({ 'Delivery Date': 'soonish' }), 'day', { day: dayIn(2) }],
      [meta({ 'Time Slot': 'teatime' }), 'window_start_at', { day: dayIn(2) }],
      [{ billing: { email: '', phone: '' } }, 'email'],
    ];
    for (const [id, [fields]] of cases.entries())
      await tell('order.created', wooOrder(id + 1, server.now(), fields));
    await tell('order.created', wooOrder(9, server.now(), { currency: 'EUR' }));
    await server.pass(1);
    const waiting = (await heard('?state=waiting')).reverse();
    expect(waiting.map(({ faults }) => Object.keys(faults)[0])).toEqual(cases.map(([, field]) => field));
    expect(await clerk.get('/notifications')).toMatchObject([{ kind: 'shop_orders_waiting' }]);
    expect((await clerk.send('DELETE', `/shops/${record.id}`)).body.code).toBe('shop_orders_waiting');

    for (const [index, { id }] of waiting.entries()) {
      const order = cases[index][2];
      expect((await clerk.send('POST', `/shop_orders/${id}/book`, {})).status).toBe(422);
      await (order
        ? clerk.post(`/shop_orders/${id}/book`, { order })
        : clerk.put(`/shop_orders/${id}/set_aside`));
    }
    expect((await clerk.send('POST', `/shop_orders/${waiting[0].id}/book`, {})).status).toBe(409);
    // The shop still has what was mended here.
    for (const [id, [fields]] of cases.entries())
      await tell('order.updated', wooOrder(id + 1, server.now(), { ...fields, customer_note: 'Hi' }));
    await server.pass(1);
    expect(await orders()).toMatchObject([
      { external_id: '9', cash_due: 0 },
      ...cases.slice(0, -1).map(([, , mended]) => ({ ...mended, note: 'Hi' })),
    ]);
    expect((await state()).waiting).toBe(0);
  });

  test('for want of a place in its slot waits too, and a move into that slot raises a ticket', async () => {
    const { firm, tell, heard, order, tickets } = await bare('woocommerce');
    await server.admin.post('/delivery_slots', {
      delivery_slot: {
        city_id: firm.city.id,
        weekdays: WEEKDAYS,
        starts: '13:00',
        ends: '15:00',
        capacity: 1,
      },
    });
    const on = (days, more) => ({
      ...meta({ 'Delivery Date': dayIn(days), 'Time Slot': '13:00 - 15:00' }),
      ...more,
    });
    for (const [index, days] of [1, 1, 2].entries())
      await tell('order.created', wooOrder(index + 1, server.now(), on(days)));
    await server.pass(1);
    expect((await heard()).map(({ state }) => state)).toEqual(['booked', 'waiting', 'booked']);
    await tell('order.updated', wooOrder(3, server.now(), on(1, { customer_note: 'Earlier' })));
    expect(await order()).toMatchObject({ day: dayIn(2), note: 'Earlier' });
    expect(await tickets()).toHaveLength(1);
  });

  test('is booked when the rules name its date’s field and order, or the pause ends', async () => {
    const { tell, order, rules } = await bare('shopify', { paused: true });
    const [year, month, day] = dayIn(20).split('-');
    await tell(
      'orders/create',
      shopifyOrder(1, server.now(), attributes({ Wanted: `${month}/${day}/${year}` })),
    );
    expect(await order()).toBeUndefined();
    await rules({ date_field: 'wanted', date_order: 'month_first', paused: false });
    expect(await order()).toMatchObject({ day: dayIn(20), note: null });
  });
});

describe.each(Object.keys(KINDS))('a booked order of %s', (kind) => {
  test('follows an edit and a cancel until the pickup, and keeps what was changed here', async () => {
    const { shop, order, tickets } = await connected(kind);
    const theirs = await shop.place();
    const { id } = await order();
    await server.admin.put(`/orders/${id}`, {
      order: { note: 'Gate 4711', phone: '07700 900999', job_at: later(86_400) },
    });
    await shop.move(theirs, '5 New Road');
    expect(await order()).toMatchObject({
      id,
      address_line_1: '5 New Road',
      note: 'Gate 4711',
      phone: '+447700900999',
      day: dayIn(1),
    });
    await shop.change(theirs, (kind === 'shopify' ? attributes : meta)({ 'Delivery Date': dayIn(3) }));
    expect(await order()).toMatchObject({ id, day: dayIn(3), note: 'Gate 4711' });
    await shop.cancel(theirs);
    expect(await order()).toMatchObject({ id, status: 'order_cancelled' });
    expect(await tickets()).toEqual([]);
  });

  test('raises one ticket for all that changes after the pickup', async () => {
    const { firm, shop, order, tickets } = await connected(kind);
    const theirs = await shop.place();
    const ours = await order();
    await (await giveTo(await firm.driver(), ours)).carry(ours, 'pickup_done');
    await server.pass(1);
    await shop.move(theirs, '5 New Road');
    await server.pass(1);
    await shop.cancel(theirs);
    expect(await order()).toMatchObject({ status: 'pickup_done', address_line_1: '12 Park Road' });
    const [ticket, ...others] = await tickets();
    const messages = (await server.admin.get(`/tickets/${ticket.id}/messages`)).map(({ text }) => text);
    expect([others, messages]).toEqual([
      [],
      [expect.stringContaining('Address: 5 New Road'), expect.stringContaining('called off')],
    ]);
  });

  test('is written back once, through lost answers and an outage, and does not echo', async () => {
    const { firm, shop, order, tickets, state, heard } = await connected(kind);
    shop.failures.push({ on: /^POST \S+notes|fulfillmentCreate/, answer: 'lost' });
    const theirs = await shop.place(kind === 'shopify' ? { locations: 2 } : { payment_method: 'cod' });
    const ours = await order();
    const driver = await giveTo(await firm.driver(), ours);
    await driver.carry(ours, 'delivery_started');
    for (const seconds of [1, 61, 1]) await server.pass(seconds);
    expect(shop.linksOf(theirs)).toEqual(Array(kind === 'shopify' ? 2 : 1).fill(ours.tracking_url));

    await server.admin.put(`/orders/${ours.id}/complete`);
    shop.failures.push([503, { message: 'Down for a moment' }]);
    await server.pass(1);
    expect([shop.isDelivered(theirs), (await heard())[0].write_error]).toEqual([
      false,
      'HTTP 503 Down for a moment',
    ]);
    for (const seconds of [61, 1, 300, 1]) await server.pass(seconds);
    expect([shop.isDelivered(theirs), (await state()).failing_since, await tickets()]).toEqual([
      true,
      null,
      [],
    ]);
    expect((await order()).status).toBe('delivery_done');
    const edits = (await server.admin.get(`/orders/${ours.id}/events`)).filter(
      ({ event_type }) => event_type === 'corrected',
    );
    expect(edits.filter(({ origin }) => origin === 'system')).toEqual([]);
    const writes = () =>
      shop.calls.filter(({ method, body }) => method === 'PUT' || body.includes('mutation')).length;
    const before = writes();
    await server.pass(600);
    expect(writes()).toBe(before);
  });

  test('is found by polling, page by page and through throttling, where its webhook was missed', async () => {
    const { shop, orders } = await connected(kind);
    await shop.place();
    await server.pass(1);
    shop.isQuiet = true;
    const many = { line_items: Array.from({ length: 40 }, (_, n) => shopifyLine(`Loaf ${n}`, 1)) };
    await shop.place(many);
    for (let n = 0; n < (kind === 'shopify' ? 22 : 102); n++) {
      server.tick(n % 2);
      await shop.place({ status: 'pending', financial_status: 'pending' });
    }
    await shop.place();
    // An order on the first page moves to the last while the pages are being read.
    shop.afterPage = () =>
      void Object.assign(shop.orders[2], { date_modified_gmt: server.now().slice(0, 19) });
    shop.failures.push(kind === 'shopify' ? throttled(0.1) : [429, {}, { 'retry-after': '0.1' }]);
    await server.pass(300);
    await Promise.all(shop.sent.slice(0, 2).map(send));
    await server.pass(300);
    expect((await orders()).map(({ items, version }) => [items.length, version < 3])).toEqual([
      [1, true],
      [40, true],
      [1, true],
    ]);
    expect(
      (await allRows(server.app.db)).shop_orders.filter(({ shop_id }) => shop_id === shop.id),
    ).toHaveLength(shop.orders.length);
  });

  test('has its webhooks put back after the shop dropped them, and taken away with it', async () => {
    const { shop, order, record } = await connected(kind);
    const { length } = shop.webhooks;
    if (kind === 'shopify') shop.webhooks = [];
    for (const hook of shop.webhooks) hook.status = 'disabled';
    await server.pass(3600);
    await server.admin.post(`/shops/${record.id}/secret`);
    await shop.place();
    expect([(await order()).status !== 'order_cancelled', shop.webhooks.length]).toEqual([true, length]);
    await server.admin.delete(`/shops/${record.id}`);
    expect([shop.webhooks, await send(shop.sent[0])]).toEqual([[], 404]);
  });
});

describe('in WooCommerce', () => {
  test('an order that is trashed or held comes back as the same order, unless a dispatcher cancelled it', async () => {
    const { shop, order } = await connected('woocommerce');
    const theirs = await shop.place();
    const { id } = await order();
    await shop.change(theirs, { customer_note: 'Late' });
    await shop.trash(theirs);
    await send(shop.sent[1]);
    expect((await order()).status).toBe('order_cancelled');
    await shop.restore(theirs);
    expect(await order()).toMatchObject({ id, status: 'open', note: 'Late', assign_policy: 'auto' });
    await shop.change(theirs, { status: 'on-hold' });
    expect((await order()).status).toBe('order_cancelled');
    await shop.change(theirs, { status: 'processing' });
    expect((await order()).status).toBe('open');

    await server.admin.put(`/orders/${id}/cancel`);
    await shop.move(theirs, '5 New Road');
    expect(await order()).toMatchObject({ id, status: 'order_cancelled' });
    expect(shop.notes.at(-1)).toMatchObject({
      note: expect.stringContaining('was cancelled'),
      customer_note: false,
    });
  });

  test('a deletion that comes first, or only shows in a poll, still holds', async () => {
    const { shop, order, orders } = await connected('woocommerce');
    const polled = await shop.place();
    await server.pass(1);
    shop.isQuiet = true;
    await shop.trash(await shop.place());
    for (const webhook of shop.sent.slice(1).reverse()) await send(webhook).then(() => server.pass(1));
    await shop.trash(polled);
    expect([(await order(300)).status, (await orders()).length]).toEqual(['order_cancelled', 1]);
  });

  test('a part refund lowers the cash, and completing it early cancels nothing', async () => {
    const { shop, order, tickets } = await connected('woocommerce');
    const theirs = await shop.place({ payment_method: 'cod' });
    await server.pass(1);
    await shop.change(theirs, { refunds: [{ id: 1, total: '-10.00' }] });
    expect((await order()).cash_due).toBe(1500);
    await shop.change(theirs, { status: 'completed' });
    expect(await order()).toMatchObject({ status: 'open', cash_due: 1500 });
    expect(await tickets()).toMatchObject([{ subject: expect.stringContaining('before the pickup') }]);
  });

  test('a new address that cannot be found raises a ticket, as the old pin stays', async () => {
    const { shop, order, tickets } = await connected('woocommerce');
    const theirs = await shop.place();
    await server.admin.put(`/orders/${(await order()).id}`, { order: { location: north(1000) } });
    await shop.move(theirs, '5 Unknown Lane');
    expect((await order()).address_line_1).toBe('5 Unknown Lane');
    expect(await tickets()).toMatchObject([{ subject: expect.stringContaining('pin') }]);
  });

  test('a split order is completed with its last part', async () => {
    const { shop, order } = await connected('woocommerce');
    const theirs = await shop.place();
    const { id } = await order();
    const part = await server.admin.post(`/orders/${id}/duplicate`, { assign_policy: 'manual' });
    for (const [each, isDelivered] of [
      [id, false],
      [part.id, true],
    ]) {
      await server.admin.put(`/orders/${each}/complete`);
      await server.pass(61);
      expect(shop.isDelivered(theirs)).toBe(isDelivered);
    }
  });

  test.for([false, true])(
    'the keys go over HTTPS, where the host drops the header: %s',
    async (dropsHeader, { skip }) => {
      skip(!findProgram('openssl'), 'openssl is not on PATH');
      vi.stubEnv('NODE_TLS_REJECT_UNAUTHORIZED', '0');
      const { shop } = await connected('woocommerce', { tls: true, dropsHeader });
      expect(shop.calls.some(({ url }) => url.searchParams.has('consumer_secret'))).toBe(dropsHeader);
    },
  );
});

describe('in Shopify', () => {
  test('an edit changes the basket, though it leaves the order owing', async () => {
    const { shop, order } = await connected('shopify');
    const theirs = await shop.place();
    await server.pass(1);
    const line_items = [
      shopifyLine('Sourdough', 2, { current_quantity: 0, fulfillable_quantity: 0 }),
      shopifyLine('Rye', 3),
    ];
    await shop.change(theirs, { line_items, financial_status: 'partially_paid', total_outstanding: '10.00' });
    expect(await order()).toMatchObject({
      status: 'dispatching',
      cash_due: 0,
      weight: 1500,
      items: [{ name: 'Rye', quantity: 3 }],
    });
  });

  test('an order that is deleted there is cancelled here', async () => {
    const { shop, order } = await connected('shopify');
    const theirs = await shop.place();
    expect((await order()).status).not.toBe('order_cancelled');
    await shop.remove(theirs);
    expect((await order()).status).toBe('order_cancelled');
  });

  test('a token is kept for its day, renewed, or fixed', async () => {
    const { shop, record, rules } = await connected('shopify');
    const grants = async () => {
      await server.admin.post(`/shops/${record.id}/test`);
      return shop.calls.filter(({ url }) => url.pathname.includes('oauth')).length;
    };
    expect(await grants()).toBe(1);
    await rules({ api_key: null, api_secret: 'shpat_fixed' });
    expect(await grants()).toBe(1);
    await rules(shop.keys);
    expect(await grants()).toBe(2);
    shop.tokens.clear();
    expect(await grants()).toBe(3);
    await server.pass(86_400);
    expect(await grants()).toBe(4);
  });

  test('a failure that comes as HTTP 200 is shown, and told of when it lasts', async () => {
    const { shop, record, state, orders } = await connected('shopify');
    Object.assign(shop, { hidesCustomers: true, isQuiet: true });
    await shop.place();
    expect((await server.admin.send('POST', `/shops/${record.id}/test`)).body.message).toContain(
      'ACCESS_DENIED',
    );
    for (const seconds of [900, 900, 900]) await server.pass(seconds);
    expect((await state()).errors.map(({ doing }) => doing)).toEqual(['poll', 'test']);
    expect(await server.admin.list('notifications', { kind: 'shop_failing' })).toMatchObject([
      { message: record.name },
    ]);
    shop.hidesCustomers = false;
    await server.pass(300);
    expect(await orders()).toHaveLength(1);
  });
});

describe('a shop’s address and keys', () => {
  test('may not lead into our own network, by default or by a redirect', async () => {
    const shop = await useWooShop();
    const { record } = await bare('woocommerce', { url: shop.url, ...shop.keys });
    const tried = async () => (await server.admin.send('POST', `/shops/${record.id}/test`)).body.message;
    expect([await tried(), shop.calls]).toEqual([expect.stringContaining('not allowed'), []]);
    allowPrivateAddresses();
    shop.failures.push([301, {}, { location: `${shop.url}/elsewhere` }]);
    expect([await tried(), shop.calls.length]).toEqual([expect.stringContaining('HTTP 301'), 1]);
  });

  test('are sealed, never shown, and never sent to a new address', async () => {
    const { shop, record, state } = await connected('shopify', {}, { secret: 'signing-secret' });
    const everything = JSON.stringify([await allRows(server.app.db), await state()]);
    for (const secret of ['signing-secret', shop.keys.api_secret, ...shop.tokens.keys()])
      expect(everything).not.toContain(secret);
    const moved = await server.admin.send('PUT', `/shops/${record.id}`, {
      shop: { url: `${shop.url.replace('http', 'https')}` },
    });
    expect(Object.keys(moved.body.errors)).toEqual(['api_secret']);
  });
});

describe('a buyer’s data', () => {
  const stored = async () => JSON.stringify(await allRows(server.app.db));

  test('is exported and erased, booked or not, and does not come back', async () => {
    const { tell, order, heard } = await bare('shopify');
    const buyer = {
      email: 'zed@example.com',
      shipping_address: { name: 'Zed Quibble', address1: '9 Quibble Way', phone: null },
    };
    await tell('orders/create', shopifyOrder(1, server.now(), buyer));
    await tell(
      'orders/create',
      shopifyOrder(2, server.now(), { ...buyer, ...attributes({ 'Delivery Date': '?' }) }),
    );
    await server.admin.put(`/orders/${(await order()).id}/complete`);
    const ask = (what) => server.admin.send('POST', `/personal_data/${what}`, { contact: buyer.email });
    expect((await ask('export')).body.shop_orders).toHaveLength(2);
    expect((await ask('erase')).body.code).toBe('erase_live_orders');
    await server.admin.put(`/shop_orders/${(await heard())[0].id}/set_aside`);
    expect((await ask('erase')).status).toBe(200);
    await tell('orders/updated', shopifyOrder(1, later(5), buyer));
    await server.pass(5);
    expect(await stored()).not.toMatch(/quibble|zed@/i);
  });

  test('expires, but never while it waits, and the order is still not booked twice', async () => {
    const { tell, order, orders, heard } = await bare('woocommerce');
    for (const [index, fields] of [{}, { status: 'pending' }, meta({ 'Delivery Date': '?' })].entries())
      await tell('order.created', wooOrder(index + 1, server.now(), fields));
    await server.admin.put(`/orders/${(await order()).id}/complete`);
    await server.pass(31 * 86_400);
    await tell('order.updated', wooOrder(1, server.now()));
    await server.pass(1);
    expect([(await heard()).map(({ fields }) => fields !== null), (await orders()).length]).toEqual([
      [true, false, false],
      1,
    ]);
  });
});

describe('a bad day', () => {
  test('an order from far away or abroad waits with its town, until a person books it', async () => {
    const { tell, orders, heard } = await bare('shopify');
    const doors = [
      { city: 'Edinburgh', zip: 'EH1 1AA', latitude: 55.95, longitude: -3.19 },
      { city: 'Cork', zip: null, country_code: 'IE', latitude: null, longitude: null },
    ];
    for (const [serial, shipping_address] of doors.entries())
      await tell('orders/create', shopifyOrder(serial, server.now(), { shipping_address }));
    await server.pass(1);
    const waiting = await heard('?state=waiting');
    expect(await orders()).toEqual([]);
    expect(waiting.map(({ fields }) => fields.address_line_2).sort()).toEqual(['Cork, IE', 'Edinburgh']);
    await server.admin.post(`/shop_orders/${waiting[0].id}/book`, { order: waiting[0].fields });
    expect(await orders()).toHaveLength(1);
  });

  test('a card gateway takes no cash, whatever its title says', async () => {
    const { tell, order } = await bare('woocommerce');
    await tell(
      'order.created',
      wooOrder(7, server.now(), { payment_method_title: 'Card, or cash on delivery' }),
    );
    expect(await order()).toMatchObject({ cash_due: 0 });
  });

  test('another slot takes an order from its driver, and one that comes back finds its slot full', async () => {
    const { firm, tell, order, tickets } = await bare('woocommerce');
    const slot = (jckwds_timeslot) =>
      meta({ jckwds_date_ymd: dayIn(1).replaceAll('-', ''), jckwds_timeslot });
    const sold = (fields) =>
      tell('order.updated', wooOrder(7, server.now(), { ...slot('7-9pm'), ...fields }));
    await sold(slot('1-3pm'));
    await giveTo(await firm.driver(), await order());
    server.tick(5);
    await sold();
    expect(await order()).toMatchObject({ user_id: null, window_start_at: `${dayIn(1)}T19:00:00.000Z` });

    await hoursOf(server.admin, firm).slot('19:00', '21:00', 1);
    await sold({ status: 'on-hold' });
    const held = await order();
    await firm.order({ day: dayIn(1) });
    await sold();
    await server.pass(1);
    expect((await server.admin.get(`/orders/${held.id}`)).status).toBe('order_cancelled');
    expect(await tickets()).toHaveLength(1);
  });
});
