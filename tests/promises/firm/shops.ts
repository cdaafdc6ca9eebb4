import { shopifyOrder, shopifyWebhook } from '../../support/shops/shopify.ts';
import { send } from '../../support/shops/standInShop.ts';
import { until } from './steps.ts';

/** A shop with one order that is booked and one that waits. It has no address, so a restored copy calls nobody. */
export async function sellInAShop({ admin, company, place }) {
  const shop = { kind: 'shopify', place_id: place.id, secret: 'shop-secret' };
  const { id, webhook_url } = await admin.post(`/companies/${company.id}/shops`, { shop });
  const forNextYear = { name: 'Delivery-Date', value: `${new Date().getFullYear() + 1}-12-01` };
  for (const [serial, fields] of [{ note_attributes: [forNextYear] }, { shipping_address: null }].entries()) {
    const order = shopifyOrder(1001 + serial, new Date().toISOString(), fields);
    await send(shopifyWebhook(webhook_url, shop.secret, 'orders/create', order));
  }
  await until(
    'a shop’s order that waits',
    async () => (await admin.get(`/shops/${id}/orders?state=waiting`))[0],
  );
}
