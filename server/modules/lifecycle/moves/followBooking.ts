import {
  hasEnded,
  hasReached,
  isWaiting,
  needsDriver,
  type OrderStatus,
} from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { editOrder } from '../orders/orderRows.ts';
import type { CheckedMove, Move } from './move.ts';

// Orders that were booked together stay with one driver.

async function lockCompanions(work: Work, order: OrderRow): Promise<OrderRow[]> {
  return work.db
    .selectFrom('orders')
    .selectAll()
    .where('booking_id', '=', order.booking_id)
    .where('id', '!=', order.id)
    .where('ended_at', 'is', null)
    .orderBy('id')
    .forNoKeyUpdate()
    .execute();
}

/** An order that is on hold, or already collected, stays as it is. */
function companionStatus(before: OrderRow, moved: OrderRow, other: OrderRow): OrderStatus | null {
  if (other.status === 'on_hold' || hasReached(other.status, 'pickup_done')) return null;
  if (needsDriver(moved.status) && moved.user_id !== before.user_id && other.user_id !== moved.user_id)
    return 'assigned';
  if (moved.status === 'order_arrived' && other.status === 'assigned' && other.user_id === moved.user_id)
    return 'order_arrived';
  if (!isWaiting(moved.status) || (other.user_id !== null && other.user_id !== before.user_id)) return null;
  const waitsIn = moved.status === 'queued' ? 'queued' : 'open';
  return other.status === waitsIn ? null : waitsIn;
}

/** When the order that was looking for a driver drops out, the next one takes over the search. */
async function passOnSearch(work: Work, before: OrderRow, companions: OrderRow[]): Promise<void> {
  const next = companions.find(({ status }) => status === 'open');
  if (!next || (before.status !== 'dispatching' && !before.dispatch_at)) return;
  await editOrder(work, next.id, { dispatch_at: before.status === 'open' ? before.dispatch_at : work.now });
}

/** The moves that the rest of a booking must make, now that one of its orders has made `move`. */
export async function followBooking(
  work: Work,
  { order: before, details }: CheckedMove,
  moved: OrderRow,
): Promise<Move[]> {
  const companions = await lockCompanions(work, moved);
  if (hasEnded(moved.status) || moved.status === 'on_hold') await passOnSearch(work, before, companions);
  const alike = {
    driverId: moved.user_id ?? undefined,
    details: { booked_with: moved.number, driver_name: details?.driver_name },
    changes: { assign_policy: moved.assign_policy },
  };
  return companions.flatMap((order) => {
    const to = companionStatus(before, moved, order);
    return to ? [{ order, to, ...alike }] : [];
  });
}
