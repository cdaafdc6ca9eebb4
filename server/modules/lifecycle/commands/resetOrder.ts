import type { AssignPolicy } from '../../../../domain/orders/input.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { moveOrder } from '../moves/moveOrder.ts';
import { saveOrder } from '../orders/orderRows.ts';

const WAITS_IN = { manual: 'open', auto: 'dispatching', queued: 'queued' } as const;

/** Takes the order from any driver that it has, to wait for a person, for automatic dispatch or for a flush. */
export async function resetOrder(work: Work, order: OrderRow, policy: AssignPolicy): Promise<OrderRow> {
  const to = WAITS_IN[policy];
  const changes = { assign_policy: policy, marketplace: false };
  if (order.status === to && to !== 'dispatching')
    return saveOrder(work, order.id, { ...changes, dispatch_at: null });

  // A pre-order or a delivered order has no move straight to dispatch.
  const needsOpening = order.status === 'queued' || order.status === 'delivery_done';
  const from = needsOpening && to !== 'open' ? await moveOrder(work, order, 'open') : order;
  return moveOrder(work, from, to, { changes });
}
