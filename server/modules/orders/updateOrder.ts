import * as z from 'zod';
import { flag, id, optional, ref } from '../../../domain/entities/fields.ts';
import { orderCorrection, statusInput } from '../../../domain/orders/input.ts';
import type { OrderRow } from '../../db/tables/orders.ts';
import { invalid } from '../../problems.ts';
import { demand } from '../../viewer.ts';
import type { Work } from '../../work.ts';
import { assignByHand } from '../dispatch/assignOrder.ts';
import { refuseStale } from '../records/saveRecord.ts';
import { correctOrder } from './correctOrder.ts';
import { lockOrder } from './orderRows.ts';

export const updateInput = z.object({
  order: orderCorrection.extend({
    user_id: optional(ref('users')),
    version: id().optional(),
    status: statusInput.optional(),
  }),
  force: flag().optional(),
});

/** `PUT /orders/{id}` carries corrections and an assignment, either or both. */
export async function updateOrder(
  work: Work,
  orderId: number,
  input: z.output<typeof updateInput>,
): Promise<OrderRow> {
  const { user_id, version, status, ...correction } = input.order;
  let order = await lockOrder(work, orderId);
  if (status !== undefined && status !== order.status) throw invalid({ status: 'by_command' });

  if (user_id !== undefined && user_id !== order.user_id) {
    demand(work.actor, 'orders', 'dispatch');
    order = await assignByHand(work, order, user_id, { force: input.force, version });
  } else {
    refuseStale(order.version, version);
  }
  return Object.keys(correction).length > 0 ? correctOrder(work, order, correction) : order;
}
