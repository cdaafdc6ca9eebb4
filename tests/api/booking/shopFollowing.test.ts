import { describe, expect, test, vi } from 'vitest';
import { allRows } from '../../support/allRows.ts';
import { north } from '../../support/firm.ts';
import { findProgram } from '../../support/programs.ts';
import { useServer } from '../../support/server.ts';
import { attributes, KINDS, meta, shopsOn } from '../../support/shops/firmWithShop.ts';
import { shopifyLine, throttled } from '../../support/shops/shopify.ts';
import { send } from '../../support/shops/standInShop.ts';

const server = useServer();
const { later, dayIn, connected, giveTo } = shopsOn(server);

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
