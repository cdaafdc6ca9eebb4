import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { startDuties } from '../../../server/modules/platform/duties/startDuties.ts';
import { DUTIES } from '../../../server/start/duties.ts';
import { allRows } from '../../support/allRows.ts';
import { north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';
import { attributes, KINDS, meta, SECRET, shopsOn } from '../../support/shops/firmWithShop.ts';
import { shopifyLine, shopifyOrder } from '../../support/shops/shopify.ts';
import { send, signatureOf } from '../../support/shops/standInShop.ts';
import { wooOrder, wooWebhook } from '../../support/shops/woo.ts';
import { whenDone } from '../../support/whenDone.ts';

const server = useServer();
const { later, dayIn, bare } = shopsOn(server);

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
