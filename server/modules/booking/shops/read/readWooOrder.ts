import * as z from 'zod';
import type { Notice, ShopSale } from '../../../../../domain/booking/shopSales.ts';
import { sum } from '../../../../../domain/collections/lists.ts';
import { group, list, number, remoteId, text, time } from './loosely.ts';

const address = group({
  ...{ first_name: text, last_name: text, company: text, email: text, phone: text },
  ...{ address_1: text, address_2: text, city: text, postcode: text, country: text },
});

const wooOrder = z.object({
  id: remoteId,
  ...{ number: text, status: text, currency: text, total: number, customer_note: text },
  ...{ date_created_gmt: time, date_modified_gmt: time, payment_method: text, payment_method_title: text },
  ...{ shipping: address, billing: address },
  shipping_lines: list(group({ method_id: text, method_title: text })),
  line_items: list(group({ name: text, sku: text, quantity: number, price: number })),
  refunds: list(group({ total: number })),
  meta_data: list(group({ key: text, value: text })),
});

/** Gateways that take no cash, whatever a shop has called them. */
const PREPAID = /^(stripe|paypal|ppcp|ppec|bacs|woocommerce_payments|square|mollie|klarna|braintree|adyen)/;

/** Plug-ins keep whole documents there, and none of those is a date or a slot. */
const LONGEST_ATTRIBUTE = 255;

/** Undefined if it is no order. */
export function readWooOrder(body: unknown): Pick<Notice, 'remote_id' | 'sale'> | undefined {
  const order = wooOrder.safeParse(body).data;
  if (!order) return undefined;
  const { shipping, billing, total } = order;
  const door = shipping.address_1 ? shipping : billing;
  const person = door.first_name || door.last_name ? door : billing;
  const refunded = sum(order.refunds.map((refund) => Math.abs(refund.total ?? 0)));
  const sale: ShopSale = {
    number: order.number ?? order.id,
    said_at: order.date_modified_gmt,
    placed_at: order.date_created_gmt,
    status: order.status,
    financial_status: null,
    cancelled: false,
    test: false,
    currency: order.currency,
    payment_methods: [
      order.payment_method,
      PREPAID.test(order.payment_method ?? '') ? null : order.payment_method_title,
    ].flatMap((each) => each ?? []),
    owing: total === null ? null : total - refunded,
    shipping: order.shipping_lines.map((line) => ({ id: line.method_id, title: line.method_title })),
    first_name: person.first_name,
    last_name: person.last_name,
    company: door.company,
    email: billing.email,
    phone: shipping.phone ?? billing.phone,
    address_line_1: door.address_1,
    address_line_2: door.address_2,
    town: door.city,
    postal_code: door.postcode,
    country: door.country,
    location: null,
    note: order.customer_note,
    attributes: order.meta_data.flatMap(({ key: name, value }) =>
      name && value && value.length <= LONGEST_ATTRIBUTE && !name.startsWith('_wc_order_attribution')
        ? [{ name, value, shown: false }]
        : [],
    ),
    lines: order.line_items.map(({ name, sku, quantity, price }) => ({
      name: name ?? sku ?? '?',
      ordered: quantity ?? 1,
      price,
    })),
    grams: null,
  };
  return { remote_id: order.id, sale };
}
