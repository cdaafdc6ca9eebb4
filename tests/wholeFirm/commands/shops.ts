// The bakery's online shop, whose word holds until the pickup.
import { bookShopOrders } from '../../../server/modules/booking/shops/bookShopOrders.ts';
import { shopifyLine, shopifyOrder, shopifyWebhook } from '../../support/shops/shopify.ts';
import { someAddress } from '../deeds/book.ts';
import { hasEnded } from '../model/basics.ts';

const route = 'POST /shop_webhooks/:token';
const secret = 'whole firm';

function someDoor(dice) {
  const { address_line_1, postal_code, location } = someAddress(dice);
  return { address1: address_line_1, zip: postal_code, latitude: location.lat, longitude: location.lng };
}

async function tell(day, topic, sale, action) {
  const { id, shop } = day.companies[0];
  day.onlineShop ??= await day.clerk.client.post(`/companies/${id}/shops`, {
    shop: { kind: 'shopify', place_id: shop.id, secret },
  });
  const { url, headers, body } = shopifyWebhook(day.onlineShop.webhook_url, secret, topic, {
    ...sale,
    updated_at: day.now,
  });
  await day.act({
    by: { name: 'the online shop', client: day.server.anonymous },
    ...{ route, params: url.split('/').at(-1), headers, body, mustBe: 'accepted' },
    accepted: () => bookShopOrders(day.server.app),
    ...action,
  });
}

async function sell(day) {
  const sale = shopifyOrder(1001 + day.calls, day.now, {
    shipping_address: someDoor(day.dice),
    line_items: [shopifyLine('Bottle', 24)],
    ...{
      financial_status: 'pending',
      payment_gateway_names: ['Cash on Delivery (COD)'],
      total_outstanding: '12.50',
    },
  });
  await tell(day, 'orders/create', sale, { says: 'sells 24 bottles, for cash', books: 1 });
  day.sold = { sale, order: day.model.orders.at(-1) };
}

/** The last that was sold, and whether the shop can still change it. */
async function lastSold(day) {
  if (!day.sold || day.sold.sale.cancelled_at) await sell(day);
  const { sale, order } = day.sold;
  const { jobs } = await day.partsOf(order);
  const isCollected = jobs.some(({ main, kind, status }) => main && kind === 'pickup' && status === 'done');
  return { sale, order, follows: !isCollected && !hasEnded(order.status) };
}

export const SHOPS = {
  'sell in the shop': { route, play: sell },
  'edit in the shop': {
    route,
    async play(day, dice) {
      const { sale, order, follows } = await lastSold(day);
      Object.assign(sale.shipping_address, someDoor(dice), { address1: `${day.calls} Shop Lane` });
      sale.total_outstanding = `${day.calls}.00`;
      const edited = { address_line_1: sale.shipping_address.address1, cash_due: day.calls * 100 };
      const says = `changes the address and the cash of ${order.name}`;
      await tell(day, 'orders/updated', sale, { says, shows: follows ? [[order, edited]] : [] });
    },
  },
  'cancel in the shop': {
    route,
    async play(day) {
      const { sale, order, follows } = await lastSold(day);
      sale.cancelled_at = day.now;
      const shows = follows ? [[order, { status: 'order_cancelled' }]] : [];
      await tell(day, 'orders/cancelled', sale, {
        says: `cancels ${order.name}`,
        shows,
        cause: { isCancel: true },
      });
    },
  },
};
