import { describe, expect, test } from 'vitest';
import { allRows } from '../../support/allRows.ts';
import { allowPrivateAddresses } from '../../support/endpoint.ts';
import { useServer } from '../../support/server.ts';
import { attributes, meta, shopsOn } from '../../support/shops/firmWithShop.ts';
import { shopifyOrder } from '../../support/shops/shopify.ts';
import { useWooShop, wooOrder } from '../../support/shops/woo.ts';

const server = useServer();
const { later, bare, connected } = shopsOn(server);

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
