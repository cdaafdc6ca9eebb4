import type { z } from 'zod';
import { flag, id, optional, ref } from '../../../../domain/entities/fields.ts';
import { orderCorrection, statusInput } from '../../../../domain/orders/input.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { assignByHand } from '../../dispatch/matching/assignOrder.ts';
import { changePrices, pricesInput } from '../../lifecycle/money/changePrices.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { refuseStale } from '../../platform/records/saveRecord.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import { demand } from '../../platform/work/viewer.ts';
import type { Work } from '../../platform/work/work.ts';
import { correctOrder } from './correctOrder.ts';

/** The prices are taken beside `order` or inside it. */
export const updateInput = pricesInput.extend({
  order: orderCorrection
    .extend({
      ...pricesInput.shape,
      user_id: optional(ref('users')),
      version: id().optional(),
      status: statusInput.optional(),
    })
    .optional(),
  force: flag().optional(),
});

/** `PUT /orders/{id}` carries any of an assignment, corrections and new prices. */
export async function updateOrder(
  work: Work,
  orderId: number,
  input: z.output<typeof updateInput>,
): Promise<OrderRow> {
  const { order: fields, force, ...pricesBeside } = input;
  const { user_id, version, status, price_for_company, price_for_driver, ...correction } = fields ?? {};
  const prices = { ...pricesInput.parse(fields ?? {}), ...pricesBeside };
  const hasPrices = Object.keys(prices).length > 0;
  if (hasPrices) demand(work.actor, 'orders', 'edit_prices');
  if (!fields && !hasPrices) throw invalid({ order: 'required' });

  let order = await lockOrder(work, orderId);
  // A form sends back the prices that it showed, which a correction may then change.
  const shown = { price_for_company: order.price_for_company, price_for_driver: order.price_for_driver };
  if (status !== undefined && status !== order.status) throw invalid({ status: 'by_command' });
  if (user_id !== undefined && user_id !== order.user_id) {
    demand(work.actor, 'orders', 'dispatch');
    order = await assignByHand(work, order, user_id, { force, version });
  } else {
    refuseStale(order.version, version);
  }
  if (Object.keys(correction).length > 0) order = await correctOrder(work, order, correction);
  await changePrices(work, { ...order, ...shown }, prices);
  return order;
}
