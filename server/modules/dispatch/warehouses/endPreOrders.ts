import type { Resolution } from '../../../../domain/orders/input.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { type Ending, endLockedOrders } from '../../lifecycle/commands/endOrders.ts';
import { withLockedOrders } from '../../lifecycle/orders/withLockedOrders.ts';
import type { Outcome } from '../../platform/refusals/outcomes.ts';
import { withAccepted } from '../../platform/refusals/outcomes.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';

/** Ends those of the orders that were waiting at the warehouse, and still are. */
export function endPreOrders(
  work: Work,
  ids: readonly number[],
  waitingIds: ReadonlySet<number>,
  ending: Ending,
  resolution: Resolution,
): Promise<Outcome<OrderRow>[]> {
  const ifWaiting = (order: OrderRow): Outcome<OrderRow> =>
    waitingIds.has(order.id) && order.status === 'queued' && !order.run_id
      ? order
      : conflict('not_a_pre_order');
  return withLockedOrders(work, ids, (orders, turn) =>
    withAccepted(orders.map(ifWaiting), (waiting) => endLockedOrders(turn, waiting, ending, resolution)),
  );
}
