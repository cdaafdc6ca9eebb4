import { randomUUID } from 'node:crypto';
import { buildSchema, graphql } from 'graphql';
import { north } from '../firm.ts';
import { send, signatureOf, standInShop } from './standInShop.ts';

export const shopifyLine = (name, quantity, more) => ({
  ...{ name, quantity, current_quantity: quantity, fulfillable_quantity: quantity },
  ...{ price: '10.00', grams: 500, requires_shipping: true, ...more },
});

/** A paid order as a webhook has it. Its id is past 2^53, where neighbours round to one number. */
export function shopifyOrder(serial, at, { shipping_address, ...fields } = {}) {
  const id = String(820_982_911_946_150_000n + BigInt(serial));
  return {
    id,
    admin_graphql_api_id: `gid://shopify/Order/${id}`,
    name: `#${serial}`,
    email: 'shona@example.com',
    phone: null,
    note: null,
    test: false,
    created_at: `${at.slice(0, 19)}+00:00`,
    updated_at: `${at.slice(0, 19)}+00:00`,
    cancelled_at: null,
    currency: 'GBP',
    financial_status: 'paid',
    fulfillment_status: null,
    payment_gateway_names: ['shopify_payments'],
    total_outstanding: '0.00',
    note_attributes: [],
    shipping_lines: [{ title: 'Local delivery', code: 'Local', source: 'shopify', price: '5.00' }],
    line_items: [shopifyLine('Sourdough', 2)],
    shipping_address:
      shipping_address === null
        ? null
        : {
            ...{
              name: 'Shona Fay',
              company: null,
              address1: '12 Park Road',
              address2: null,
              city: 'Newport',
            },
            ...{ zip: 'NP20 2PW', country_code: 'GB', phone: '07700 900222' },
            ...{ latitude: north(1000).lat, longitude: north(1000).lng, ...shipping_address },
          },
    ...fields,
  };
}

export function shopifyWebhook(url, secret, topic, order) {
  const body = JSON.stringify(topic === 'orders/delete' ? { id: order.id } : order).replace(
    /^\{"id":"(\d+)"/,
    '{"id":$1',
  );
  const headers = {
    'content-type': 'application/json',
    'x-shopify-topic': topic,
    'x-shopify-webhook-id': randomUUID(),
    'x-shopify-event-id': `${order.id} ${order.updated_at}`,
    'x-shopify-hmac-sha256': signatureOf(secret, body),
  };
  return { url, headers, body };
}

/** The part of the Admin API that a courier needs. */
const SCHEMA = buildSchema(`
  enum WebhookSubscriptionTopic { ORDERS_CREATE ORDERS_UPDATED ORDERS_CANCELLED ORDERS_DELETE }
  enum OrderSortKeys { UPDATED_AT }
  enum FulfillmentEventStatus { OUT_FOR_DELIVERY ATTEMPTED_DELIVERY DELIVERED FAILURE }
  type PageInfo { hasNextPage: Boolean! endCursor: String }
  type Money { amount: String! }
  type MoneyBag { shopMoney: Money! }
  type Attribute { key: String! value: String }
  type Address { name: String firstName: String lastName: String company: String phone: String address1: String
    address2: String city: String zip: String countryCodeV2: String latitude: Float longitude: Float }
  type LineItem { name: String! quantity: Int! currentQuantity: Int! unfulfilledQuantity: Int! requiresShipping: Boolean!
    originalUnitPriceSet: MoneyBag! }
  type ShippingLine { code: String title: String! }
  type TrackingInfo { company: String number: String url: String }
  type FulfillmentEvent { status: FulfillmentEventStatus! happenedAt: String! }
  type Fulfillment { id: ID! status: String! trackingInfo: [TrackingInfo!]! events(first: Int!): FulfillmentEvents! }
  type DeliveryMethod { methodType: String! }
  type FulfillmentOrder { id: ID! status: String! deliveryMethod: DeliveryMethod }
  type WebhookSubscription { id: ID! topic: WebhookSubscriptionTopic! uri: String! }
  type Order { id: ID! name: String! email: String phone: String note: String test: Boolean! currencyCode: String!
    currentTotalWeight: String! createdAt: String! updatedAt: String! cancelledAt: String displayFinancialStatus: String
    displayFulfillmentStatus: String! paymentGatewayNames: [String!]! totalOutstandingSet: MoneyBag!
    customAttributes: [Attribute!]! billingAddress: Address shippingAddress: Address
    shippingLines(first: Int!): ShippingLines! lineItems(first: Int!, after: String): LineItems!
    fulfillments(first: Int): [Fulfillment!]! fulfillmentOrders(first: Int!): FulfillmentOrders! }
  ${['Order', 'LineItem', 'ShippingLine', 'FulfillmentEvent', 'FulfillmentOrder', 'WebhookSubscription']
    .map((type) => `type ${type}s { nodes: [${type}!]! pageInfo: PageInfo! }`)
    .join('\n')}
  type UserError { field: [String!] message: String! }
  type Payload { fulfillment: Fulfillment userErrors: [UserError!]! }
  input Lines { fulfillmentOrderId: ID! }
  input Tracking { company: String number: String url: String }
  input FulfillmentInput { lineItemsByFulfillmentOrder: [Lines!]! trackingInfo: Tracking notifyCustomer: Boolean }
  input FulfillmentEventInput { fulfillmentId: ID! status: FulfillmentEventStatus! happenedAt: String }
  input WebhookSubscriptionInput { uri: String }
  type Query { order(id: ID!): Order webhookSubscriptions(first: Int!): WebhookSubscriptions!
    orders(first: Int!, after: String, sortKey: OrderSortKeys, query: String): Orders! }
  type Mutation { fulfillmentCreate(fulfillment: FulfillmentInput!): Payload
    fulfillmentEventCreate(fulfillmentEvent: FulfillmentEventInput!): Payload webhookSubscriptionDelete(id: ID!): Payload
    webhookSubscriptionCreate(topic: WebhookSubscriptionTopic!, webhookSubscription: WebhookSubscriptionInput!): Payload }`);

const paged =
  (all) =>
  ({ first, after = 0 }) => {
    if (first > 250) throw new Error('first cannot exceed 250');
    const end = Number(after) + first;
    return {
      nodes: all.slice(Number(after), end),
      pageInfo: { hasNextPage: end < all.length, endCursor: String(end) },
    };
  };
const money = (amount) => ({ shopMoney: { amount } });
const refused = (message) => ({ userErrors: [{ message }] });

/** Shopify says so with HTTP 200. */
export const throttled = (seconds) => [
  200,
  {
    errors: [{ message: 'Throttled', extensions: { code: 'THROTTLED' } }],
    extensions: {
      cost: {
        requestedQueryCost: 100 * seconds,
        throttleStatus: { maximumAvailable: 2000, currentlyAvailable: 0, restoreRate: 100 },
      },
    },
  },
];

/** `hidesCustomers` is an app that has not been given protected customer data. */
export async function useShopifyShop({ now = () => new Date().toISOString() } = {}) {
  const keys = { api_key: 'client-id', api_secret: 'client-secret' };
  const shop = { kind: 'shopify', keys, orders: [], webhooks: [], hidesCustomers: false };
  /** When each runs out. */
  shop.tokens = new Map([['shpat_fixed', Number.POSITIVE_INFINITY]]);
  const goods = new Map();

  async function tell(topic, order) {
    for (const { uri } of shop.webhooks.filter(
      (each) => each.topic === topic.toUpperCase().replace('/', '_'),
    )) {
      shop.sent.push(shopifyWebhook(uri, keys.api_secret, topic, order));
      if (!shop.isQuiet) await send(shop.sent.at(-1));
    }
    return order;
  }
  const change = (order, fields, topic = 'orders/updated') =>
    tell(topic, Object.assign(order, fields, { updated_at: `${now().slice(0, 19)}+00:00` }));

  function nodeOf(order) {
    const { shipping_address: door, line_items: lines } = order;
    const { fulfillments, toFulfil } = goods.get(order);
    const denied = () => {
      throw Object.assign(new Error('This app is not approved to access the Order object.'), {
        extensions: { code: 'ACCESS_DENIED' },
      });
    };
    return {
      ...order,
      ...{ id: order.admin_graphql_api_id, currencyCode: order.currency, cancelledAt: order.cancelled_at },
      createdAt: order.created_at.replace('+00:00', 'Z'),
      updatedAt: order.updated_at.replace('+00:00', 'Z'),
      currentTotalWeight: String(lines.reduce((all, line) => all + line.grams * line.current_quantity, 0)),
      displayFinancialStatus: order.financial_status.toUpperCase(),
      displayFulfillmentStatus: (order.fulfillment_status ?? 'unfulfilled').toUpperCase(),
      paymentGatewayNames: order.payment_gateway_names,
      totalOutstandingSet: money(order.total_outstanding),
      customAttributes: order.note_attributes.map(({ name, value }) => ({ key: name, value })),
      shippingAddress: shop.hidesCustomers ? denied : door && { ...door, countryCodeV2: door.country_code },
      shippingLines: paged(order.shipping_lines),
      lineItems: paged(
        lines.map((line) => ({
          ...{
            ...line,
            currentQuantity: line.current_quantity,
            unfulfilledQuantity: line.fulfillable_quantity,
          },
          ...{ requiresShipping: line.requires_shipping, originalUnitPriceSet: money(line.price) },
        })),
      ),
      fulfillments: fulfillments.map((each) => ({ ...each, events: paged(each.events) })),
      fulfillmentOrders: paged(toFulfil),
    };
  }

  const root = {
    order: ({ id }) => shop.orders.filter((order) => order.admin_graphql_api_id === id).map(nodeOf)[0],
    orders({ query, ...page }) {
      const since = Date.parse(/^updated_at:>'(.*)'$/.exec(query)?.[1] ?? '1970');
      const found = shop.orders.filter(({ updated_at }) => Date.parse(updated_at) > since);
      return paged(found.sort((a, b) => a.updated_at.localeCompare(b.updated_at)).map(nodeOf))(page);
    },
    webhookSubscriptions: (page) => paged(shop.webhooks)(page),
    webhookSubscriptionCreate({ topic, webhookSubscription: { uri } }) {
      // The server under test is the one address that need not be HTTPS.
      if (!/^(https:|http:\/\/127\.0\.0\.1:)/.test(uri))
        return refused('Address protocol http:// is not supported');
      if (shop.webhooks.some((each) => each.topic === topic && each.uri === uri))
        return refused('Address for this topic has already been taken');
      shop.webhooks.push({ id: randomUUID(), topic, uri });
      return { userErrors: [] };
    },
    webhookSubscriptionDelete({ id }) {
      shop.webhooks = shop.webhooks.filter((each) => each.id !== id);
      return { userErrors: [] };
    },
    async fulfillmentCreate({
      fulfillment: { lineItemsByFulfillmentOrder: wanted, trackingInfo, notifyCustomer },
    }) {
      if (wanted.length !== 1)
        return refused('All fulfillment orders must be assigned to a single location.');
      const isWanted = ({ id, status }) => id === wanted[0].fulfillmentOrderId && status === 'OPEN';
      const [order, { fulfillments, toFulfil } = {}] =
        [...goods].find(([, own]) => own.toFulfil.some(isWanted)) ?? [];
      if (!order) return refused('Fulfillment order has an unfulfillable status.');
      toFulfil.find(isWanted).status = 'CLOSED';
      fulfillments.push({
        id: randomUUID(),
        status: 'SUCCESS',
        trackingInfo: [trackingInfo ?? []].flat(),
        notifyCustomer,
        events: [],
      });
      const line_items = order.line_items.map((line) => ({ ...line, fulfillable_quantity: 0 }));
      await change(order, { line_items, fulfillment_status: 'fulfilled' });
      return { fulfillment: fulfillments.at(-1), userErrors: [] };
    },
    async fulfillmentEventCreate({ fulfillmentEvent: { fulfillmentId, status, happenedAt } }) {
      const isIt = ({ id }) => id === fulfillmentId;
      const [order, { fulfillments }] = [...goods].find(([, own]) => own.fulfillments.some(isIt));
      fulfillments.find(isIt).events.push({ status, happenedAt: `${happenedAt.slice(0, 19)}Z` });
      await change(order, {});
      return { userErrors: [] };
    },
  };

  function grant(form) {
    const isKnown = form.get('client_id') === keys.api_key && form.get('client_secret') === keys.api_secret;
    if (!isKnown || form.get('grant_type') !== 'client_credentials')
      return [400, { error: 'invalid_client', error_description: 'Invalid client secret' }];
    const access_token = randomUUID();
    shop.tokens.set(access_token, Date.parse(now()) + 86_399_000);
    return [200, { access_token, scope: 'read_orders', expires_in: 86_399 }];
  }

  async function answer({ url, headers, body }) {
    if (url.pathname === '/admin/oauth/access_token') return grant(new URLSearchParams(body));
    if (url.pathname !== '/admin/api/2026-10/graphql.json') return [404, { errors: 'Not Found' }];
    if (!(shop.tokens.get(headers['x-shopify-access-token']) > Date.parse(now())))
      return [401, { errors: '[API] Invalid API key or access token' }];
    const { query, variables } = JSON.parse(body);
    return [
      200,
      await graphql({ schema: SCHEMA, source: query, rootValue: root, variableValues: variables }),
    ];
  }

  const fulfilmentsOf = (order) => goods.get(order).fulfillments;
  return Object.assign(await standInShop(shop, answer), {
    /** Gives the shop's order, whose `name` is our order's external id. Its goods are at so many `locations`. */
    place({ locations = 1, ...fields } = {}) {
      const order = shopifyOrder(1001 + shop.orders.length, now(), fields);
      const toFulfil = Array.from({ length: locations }, () => ({
        id: randomUUID(),
        status: 'OPEN',
        deliveryMethod: { methodType: 'LOCAL' },
      }));
      goods.set(order, { fulfillments: [], toFulfil });
      shop.orders.push(order);
      return tell('orders/create', order);
    },
    change,
    move: (order, address1) => change(order, { shipping_address: { ...order.shipping_address, address1 } }),
    cancel: async (order) =>
      tell('orders/updated', await change(order, { cancelled_at: now() }, 'orders/cancelled')),
    remove(order) {
      shop.orders = shop.orders.filter((each) => each !== order);
      return tell('orders/delete', order);
    },
    numberOf: ({ name }) => name,
    fulfilmentsOf,
    linksOf: (order) =>
      fulfilmentsOf(order).flatMap(({ trackingInfo }) => trackingInfo.map(({ url }) => url)),
    isDelivered: (order) =>
      fulfilmentsOf(order).length > 0 &&
      fulfilmentsOf(order).every(({ events }) => events.at(-1)?.status === 'DELIVERED'),
  });
}
