import * as z from 'zod';
import type { Notice, ShopSale } from '../../../../../domain/booking/shopSales.ts';
import { sum } from '../../../../../domain/collections/lists.ts';
import { point } from '../../../../../domain/entities/fields.ts';
import { flag, group, list, number, remoteId, text, time } from './loosely.ts';

const address = group({
  ...{ name: text, first_name: text, last_name: text, company: text, phone: text },
  ...{ address1: text, address2: text, city: text, zip: text, country_code: text },
  ...{ latitude: number, longitude: number },
});

const lineItem = group({
  ...{ name: text, title: text, price: number, grams: number, requires_shipping: flag },
  ...{ quantity: number, current_quantity: number, fulfillable_quantity: number },
});

/** As a webhook has it. A poll asks for its fields under these names. */
const shopifyOrder = z.object({
  ...{
    admin_graphql_api_id: text,
    id: text,
    name: text,
    email: text,
    contact_email: text,
    phone: text,
    note: text,
  },
  ...{ created_at: time, updated_at: time, cancelled_at: text, test: flag },
  ...{ financial_status: text, fulfillment_status: text, currency: text },
  ...{ total_outstanding: number, current_total_price: number, total_price: number, total_weight: number },
  ...{ shipping_address: address, billing_address: address },
  customer: group({ email: text, phone: text }),
  payment_gateway_names: list(text),
  shipping_lines: list(group({ code: text, title: text, is_removed: flag })),
  note_attributes: list(group({ name: text, value: text })),
  line_items: list(lineItem),
});
type ShopifyOrder = z.output<typeof shopifyOrder>;

function nameAt({
  name,
  first_name,
  last_name,
}: z.output<typeof address>): Pick<ShopSale, 'first_name' | 'last_name'> {
  if (first_name || last_name || !name) return { first_name, last_name };
  const [first = name, ...rest] = name.split(/\s+/);
  return { first_name: first, last_name: rest.join(' ') || null };
}

function gramsOf({ line_items, total_weight }: ShopifyOrder): number | null {
  if (line_items.every(({ grams }) => grams === null)) return total_weight;
  const shipped = line_items.filter(({ requires_shipping }) => requires_shipping !== false);
  return sum(
    shipped.map(
      (line) =>
        (line.grams ?? 0) * (line.fulfillable_quantity ?? line.current_quantity ?? line.quantity ?? 1),
    ),
  );
}

/** Undefined if it is no order. */
export function readShopifyOrder(body: unknown): Pick<Notice, 'remote_id' | 'sale'> | undefined {
  const order = shopifyOrder.safeParse(body).data;
  const id = remoteId.safeParse(
    order?.admin_graphql_api_id ?? (order?.id && `gid://shopify/Order/${order.id}`),
  ).data;
  if (!order || !id) return undefined;
  const { shipping_address: door, billing_address: billing, customer, financial_status } = order;
  const total = financial_status?.match(/^partially/i)
    ? null
    : (order.current_total_price ?? order.total_price);
  const sale: ShopSale = {
    number: order.name ?? id.replace(/.*\//, ''),
    said_at: order.updated_at,
    placed_at: order.created_at,
    status: order.fulfillment_status?.toLowerCase() === 'fulfilled' ? 'fulfilled' : null,
    financial_status: financial_status?.toLowerCase() ?? null,
    cancelled: order.cancelled_at !== null,
    test: order.test ?? false,
    currency: order.currency,
    payment_methods: order.payment_gateway_names.flatMap((name) => name ?? []),
    owing: order.total_outstanding ?? total,
    shipping: order.shipping_lines
      .filter(({ is_removed }) => !is_removed)
      .map(({ code, title }) => ({ id: code, title })),
    ...nameAt(door.address1 ? door : billing),
    company: door.company,
    email: order.email ?? order.contact_email ?? customer.email,
    phone: door.phone ?? order.phone ?? billing.phone ?? customer.phone,
    address_line_1: door.address1,
    address_line_2: door.address2,
    town: door.city,
    postal_code: door.zip,
    country: door.country_code,
    location:
      door.latitude || door.longitude
        ? (point().safeParse({ lat: door.latitude, lng: door.longitude }).data ?? null)
        : null,
    note: order.note,
    attributes: order.note_attributes.flatMap(({ name, value }) =>
      name && value ? [{ name, value, shown: !name.startsWith('_') }] : [],
    ),
    lines: order.line_items.map((line) => ({
      name: line.name ?? line.title ?? '?',
      // `quantity` still counts what was removed or refunded.
      ordered: line.current_quantity ?? line.quantity ?? 1,
      remaining: line.fulfillable_quantity,
      ships: line.requires_shipping,
      price: line.price,
    })),
    grams: gramsOf(order),
  };
  return { remote_id: id, sale };
}
