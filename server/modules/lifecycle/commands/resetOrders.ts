import { idsOf, keyedById, valueAt } from '../../../../domain/collections/lists.ts';
import type { AssignPolicy } from '../../../../domain/orders/input.ts';
import { hasEnded } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Outcome } from '../../platform/refusals/outcomes.ts';
import { attemptEach, onlyOutcome, withAccepted } from '../../platform/refusals/outcomes.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { refuseIllegal } from '../moves/move.ts';
import { moveOrders } from '../moves/moveOrders.ts';
import { refuseArchivedOwners } from '../moves/refuseArchivedOwners.ts';
import { editOrders } from '../orders/orderRows.ts';
import { withLockedOrders } from '../orders/withLockedOrders.ts';

const WAITS_IN = { manual: 'open', auto: 'dispatching', queued: 'queued' } as const;

async function resetLocked(
  work: Work,
  orders: readonly OrderRow[],
  policy: AssignPolicy,
): Promise<Outcome<OrderRow>[]> {
  const to = WAITS_IN[policy];
  const changes = { assign_policy: policy, marketplace: false };
  const isThere = ({ status }: OrderRow): boolean => status === to && to !== 'dispatching';
  // A pre-order or a delivered order has no move straight to dispatch.
  const needsOpening = ({ status }: OrderRow): boolean =>
    to !== 'open' && (status === 'queued' || status === 'delivery_done');

  const checked = await attemptEach(orders, async (order) => {
    if (isThere(order)) return order;
    if (order.refunded_at && hasEnded(order.status)) throw conflict('order_refunded');
    if (needsOpening(order)) refuseIllegal(work, { order, to: 'open' });
    refuseIllegal(work, { order: needsOpening(order) ? { ...order, status: 'open' } : order, to });
    await refuseArchivedOwners(work, [{ order, to }]);
    return order;
  });

  return withAccepted(checked, async (allowed) => {
    const moving = allowed.filter((order) => !isThere(order));
    const stayed = await editOrders(work, idsOf(allowed.filter(isThere)), { ...changes, dispatch_at: null });
    const opened = keyedById(
      await moveOrders(
        work,
        moving.filter(needsOpening).map((order) => ({ order, to: 'open' })),
      ),
    );
    const moved = await moveOrders(
      work,
      moving.map((order) => ({ order: opened.get(order.id) ?? order, to, changes })),
    );
    const reset = keyedById([...stayed, ...moved]);
    return allowed.map(({ id }) => valueAt(reset, id));
  });
}

/** Takes each order from any driver that it has, to wait for a person, for automatic dispatch or for a flush. */
export const resetOrders = (
  work: Work,
  ids: readonly number[],
  policy: AssignPolicy,
): Promise<Outcome<OrderRow>[]> =>
  withLockedOrders(work, ids, (orders, turn) => resetLocked(turn, orders, policy));

export const resetOrder = async (work: Work, order: OrderRow, policy: AssignPolicy): Promise<OrderRow> =>
  onlyOutcome(await resetLocked(work, [order], policy));
