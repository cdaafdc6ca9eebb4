import * as z from 'zod';
import type { Instant } from '../../../../../domain/time/instants.ts';
import { readShopifyOrder } from '../read/readShopifyOrder.ts';
import type { Polled } from './shopApi.ts';
import type { Ask } from './shopifyClient.ts';

// A query may cost 1,000 points, at about three for each line that it might bring.
const ORDERS_A_PAGE = 10;
const LINES_WITH_AN_ORDER = 15;
const LINES_A_PAGE = 200;

const PAGE = 'pageInfo { hasNextPage endCursor }';
const MONEY = '{ shopMoney { amount } }';

// Each field goes by the name that a webhook gives it, so that one reader serves both.
const LINES = `${PAGE} nodes { name quantity current_quantity: currentQuantity fulfillable_quantity: unfulfilledQuantity
  requires_shipping: requiresShipping price: originalUnitPriceSet ${MONEY} }`;

const ORDERS = `query Orders($query: String!, $first: Int!, $after: String) {
  orders(first: $first, after: $after, sortKey: UPDATED_AT, query: $query) { ${PAGE} nodes {
    admin_graphql_api_id: id name email phone note test currency: currencyCode total_weight: currentTotalWeight
    created_at: createdAt updated_at: updatedAt cancelled_at: cancelledAt
    financial_status: displayFinancialStatus fulfillment_status: displayFulfillmentStatus
    payment_gateway_names: paymentGatewayNames total_outstanding: totalOutstandingSet ${MONEY}
    note_attributes: customAttributes { name: key value }
    billing_address: billingAddress { name phone }
    shipping_address: shippingAddress { name first_name: firstName last_name: lastName company phone
      address1 address2 city zip country_code: countryCodeV2 latitude longitude }
    shippingLines(first: 5) { nodes { code title } }
    lineItems(first: ${LINES_WITH_AN_ORDER}) { ${LINES} } } } }`;

const MORE_LINES = `query Lines($id: ID!, $after: String) {
  order(id: $id) { lineItems(first: ${LINES_A_PAGE}, after: $after) { ${LINES} } } }`;

const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });
const amount = z
  .object({ shopMoney: z.object({ amount: z.string() }) })
  .transform(({ shopMoney }) => shopMoney.amount)
  .nullish();
const lineItems = z.object({ pageInfo, nodes: z.array(z.looseObject({ price: amount })) });
const order = z.looseObject({
  admin_graphql_api_id: z.string(),
  total_outstanding: amount,
  shippingLines: z.object({ nodes: z.array(z.unknown()) }),
  lineItems,
});
const ordersPage = z.object({ orders: z.object({ pageInfo, nodes: z.array(order) }) });

async function withAllLines(ask: Ask, node: z.output<typeof order>): Promise<Polled[]> {
  const line_items = [...node.lineItems.nodes];
  for (let page = node.lineItems; page.pageInfo.hasNextPage; line_items.push(...page.nodes)) {
    const variables = { id: node.admin_graphql_api_id, after: page.pageInfo.endCursor };
    page = (await ask(MORE_LINES, variables, z.object({ order: z.object({ lineItems }) }))).order.lineItems;
  }
  const read = readShopifyOrder({ ...node, line_items, shipping_lines: node.shippingLines.nodes });
  return read ? [read] : [];
}

export async function readOneOrder(ask: Ask): Promise<void> {
  await ask(ORDERS, { query: '', first: 1 }, ordersPage);
}

export async function* ordersChangedSince(ask: Ask, since: Instant): AsyncGenerator<Polled[]> {
  const query = `updated_at:>'${since.slice(0, 19)}Z'`;
  let after: string | null = null;
  do {
    const { orders }: z.output<typeof ordersPage> = await ask(
      ORDERS,
      { query, first: ORDERS_A_PAGE, after },
      ordersPage,
    );
    const polled: Polled[] = [];
    for (const node of orders.nodes) polled.push(...(await withAllLines(ask, node)));
    yield polled;
    after = orders.pageInfo.hasNextPage ? orders.pageInfo.endCursor : null;
  } while (after);
}
