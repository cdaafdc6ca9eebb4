import { createHmac } from 'node:crypto';
import { send, signatureOf, standInShop } from './standInShop.ts';

const BLANK = {
  first_name: '',
  last_name: '',
  company: '',
  address_1: '',
  address_2: '',
  city: '',
  postcode: '',
  country: '',
};
const DOOR = {
  ...BLANK,
  first_name: 'Wendy',
  last_name: 'Woo',
  address_1: '12 Park Road',
  city: 'Newport',
  postcode: 'NP20 2PW',
  country: 'GB',
};

/** A paid order as the REST API and the webhooks have it. Dates have no offset. */
export const wooOrder = (id, at, { shipping, billing, ...fields } = {}) => ({
  id,
  number: String(id),
  status: 'processing',
  currency: 'GBP',
  total: '25.00',
  date_created_gmt: at.slice(0, 19),
  date_modified_gmt: at.slice(0, 19),
  payment_method: 'stripe',
  payment_method_title: 'Credit card',
  customer_note: '',
  billing: { ...DOOR, email: 'wendy@example.com', phone: '07700 900111', ...billing },
  shipping: shipping === null ? BLANK : { ...DOOR, ...shipping },
  line_items: [{ id: 1, name: 'Sourdough', sku: 'SD', quantity: 2, price: 10, total: '20.00' }],
  shipping_lines: [{ method_id: 'flat_rate', method_title: 'Local delivery' }],
  refunds: [],
  meta_data: [],
  ...fields,
});

export function wooWebhook(url, secret, topic, order) {
  const body = JSON.stringify(topic === 'order.deleted' ? { id: order.id } : order);
  const headers = {
    'content-type': 'application/json',
    'x-wc-webhook-topic': topic,
    // It is a hash of the webhook and the second, so different orders share it.
    'x-wc-webhook-delivery-id': 'the-same-second',
    'x-wc-webhook-signature': signatureOf(secret, body),
  };
  return { url, headers, body };
}

const FAILURES_THAT_DISABLE = 7;
const refusal = (status, message) => [status, { code: 'woocommerce_rest_error', message, data: { status } }];

/** `dropsHeader` is a host that keeps `Authorization` from WordPress. */
export async function useWooShop({
  now = () => new Date().toISOString(),
  tls = false,
  dropsHeader = false,
} = {}) {
  const keys = { api_key: 'ck_stand_in', api_secret: 'cs_stand_in' };
  const shop = { kind: 'woocommerce', keys, orders: [], webhooks: [], notes: [], isReadOnly: false };
  const nonces = new Set();

  function isAllowed({ method, url, headers }) {
    const { oauth_signature, ...query } = Object.fromEntries(url.searchParams);
    if (tls)
      return (
        (query.consumer_key === keys.api_key && query.consumer_secret === keys.api_secret) ||
        (!dropsHeader && headers.authorization === `Basic ${btoa(`${keys.api_key}:${keys.api_secret}`)}`)
      );
    if (query.oauth_consumer_key !== keys.api_key || nonces.has(query.oauth_nonce)) return false;
    if (!(Math.abs(query.oauth_timestamp - Date.now() / 1000) <= 15 * 60)) return false;
    nonces.add(query.oauth_nonce);
    const pairs = Object.keys(query)
      .sort()
      .map((name) => encodeURIComponent(`${name}=${encodeURIComponent(query[name])}`));
    const base = `${method}&${encodeURIComponent(url.origin + url.pathname)}&${pairs.join('%26')}`;
    return oauth_signature === createHmac('sha256', `${keys.api_secret}&`).update(base).digest('base64');
  }

  /** Nothing is tried again. */
  async function tell(topic, order) {
    for (const hook of shop.webhooks.filter((each) => each.topic === topic && each.status === 'active')) {
      const webhook = wooWebhook(hook.delivery_url, hook.secret, topic, order);
      shop.sent.push(webhook);
      if (shop.isQuiet) continue;
      hook.failures = (await send(webhook).catch(() => 500)) <= 302 ? 0 : (hook.failures ?? 0) + 1;
      if (hook.failures >= FAILURES_THAT_DISABLE) hook.status = 'disabled';
    }
    return order;
  }
  const change = (order, fields, topic = 'order.updated') =>
    tell(topic, Object.assign(order, fields, { date_modified_gmt: now().slice(0, 19) }));

  function listOrders(query) {
    const [size, page] = [Number(query.per_page ?? 10), Number(query.page ?? 1)];
    if (size > 100) return refusal(400, 'Invalid parameter(s): per_page');
    if (query.modified_after && query.dates_are_gmt !== 'true')
      return refusal(400, 'A real shop would read this time in its own zone');
    const found = shop.orders
      .filter(({ status }) => (status === 'trash') === (query.status === 'trash'))
      .filter(({ date_modified_gmt }) => date_modified_gmt > (query.modified_after ?? ''))
      .sort((a, b) => a.date_modified_gmt.localeCompare(b.date_modified_gmt) || a.id - b.id);
    const headers = { 'x-wp-total': found.length, 'x-wp-totalpages': Math.ceil(found.length / size) };
    const listed = structuredClone(found.slice((page - 1) * size, page * size));
    shop.afterPage?.();
    return [200, listed, headers];
  }

  async function addWebhook(fields) {
    const hook = { ...fields, id: shop.calls.length };
    const headers = { 'content-type': 'application/x-www-form-urlencoded' };
    const status = await send({ url: hook.delivery_url, headers, body: `webhook_id=${hook.id}` });
    if (status !== 200) return refusal(400, `Delivery URL returned response code: ${status}`);
    shop.webhooks.push(hook);
    return [201, hook];
  }

  async function answer(call) {
    const [, list, id, notes] =
      /^\/wp-json\/wc\/v3\/(orders|webhooks)(?:\/(\d+))?(\/notes)?$/.exec(call.url.pathname) ?? [];
    if (!list) return refusal(404, 'No route was found matching the URL and request method.');
    if (!isAllowed(call)) return refusal(401, 'Sorry, you cannot list resources.');
    if (shop.isReadOnly && call.method !== 'GET')
      return refusal(401, 'The API key provided does not have write permissions.');
    const fields = call.body && JSON.parse(call.body);
    if (!id && list === 'orders') return listOrders(Object.fromEntries(call.url.searchParams));
    if (!id) return fields ? addWebhook(fields) : [200, shop.webhooks];
    const record = shop[list].find((each) => each.id === Number(id));
    if (!record) return refusal(404, 'Invalid ID.');
    if (notes && fields) return [201, shop.notes[shop.notes.push({ ...fields, order_id: record.id }) - 1]];
    if (notes) return [200, shop.notes.filter(({ order_id }) => order_id === record.id)];
    if (call.method === 'DELETE' && call.url.searchParams.get('force') !== 'true')
      return refusal(501, 'Webhooks do not support trashing.');
    if (call.method === 'DELETE') shop[list] = shop[list].filter((each) => each !== record);
    if (fields) await (list === 'orders' ? change(record, fields) : Object.assign(record, fields));
    return [200, record];
  }

  return Object.assign(await standInShop(shop, answer, { tls }), {
    /** Gives the shop's order, whose `number` is our order's external id. */
    place(fields) {
      shop.orders.push(wooOrder(501 + shop.orders.length, now(), fields));
      return tell('order.created', shop.orders.at(-1));
    },
    change,
    move: (order, address_1) => change(order, { shipping: { ...order.shipping, address_1 } }),
    cancel: (order) => change(order, { status: 'cancelled' }),
    trash: (order) => change(order, { status: 'trash' }, 'order.deleted'),
    restore: (order) => change(order, { status: 'processing' }, 'order.restored'),
    numberOf: ({ number }) => number,
    linksOf: ({ id }) =>
      shop.notes.filter(({ order_id }) => order_id === id).flatMap(({ note }) => note.match(/http\S+/) ?? []),
    isDelivered: ({ status }) => status === 'completed',
  });
}
