import { type Resolution, resolutionInput } from '../../../domain/orders/input.ts';
import { canMove, hasEnded } from '../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../db/tables/orders.ts';
import { conflict } from '../../problems.ts';
import type { Work } from '../../work.ts';
import { checkReferences } from '../records/references.ts';
import { moveOrder } from './moveOrder.ts';
import { lockOrder } from './orderRows.ts';

export async function cancelOrder(work: Work, id: number, resolution: Resolution = {}): Promise<OrderRow> {
  const order = await lockOrder(work, id);
  await checkReferences(work, resolutionInput.shape, resolution);
  return moveOrder(work, order, 'order_cancelled', { resolution });
}

/** "Mark as completed" works on any order that has not ended, with or without a driver. */
export async function completeOrder(work: Work, id: number, resolution: Resolution = {}): Promise<OrderRow> {
  const order = await lockOrder(work, id);
  if (hasEnded(order.status)) throw conflict('order_ended');
  await checkReferences(work, resolutionInput.shape, resolution);
  return moveOrder(work, order, 'delivery_done', { resolution, forced: !canMove(order, 'delivery_done') });
}
