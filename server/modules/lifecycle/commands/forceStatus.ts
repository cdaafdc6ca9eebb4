import { canMove, type OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { moveOrder } from '../moves/moveOrders.ts';
import { lockOrder } from '../orders/orderRows.ts';

/** The office's word on where an order stands. It may skip steps; the log marks a move that did. */
export async function forceStatus(work: Work, id: number, to: OrderStatus): Promise<OrderRow> {
  const order = await lockOrder(work, id);
  return order.status === to ? order : moveOrder(work, order, to, { forced: !canMove(order, to) });
}
