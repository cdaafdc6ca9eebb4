import { bookingSequence } from '../../../../domain/orders/booking.ts';
import {
  hasEnded,
  hasReached,
  isWaiting,
  needsDriver,
  type OrderStatus,
} from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { saveOrder } from '../orders/orderRows.ts';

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
  await saveOrder(work, next.id, { dispatch_at: before.status === 'open' ? before.dispatch_at : work.now });
}

/** The moves that the rest of a booking must make, now that one of its orders has moved. */
export async function followBooking(
  work: Work,
  before: OrderRow,
  moved: OrderRow,
): Promise<[OrderRow, OrderStatus][]> {
  const companions = await lockCompanions(work, moved);
  if (hasEnded(moved.status) || moved.status === 'on_hold') await passOnSearch(work, before, companions);
  return companions.flatMap((other): [OrderRow, OrderStatus][] => {
    const to = companionStatus(before, moved, other);
    return to ? [[other, to]] : [];
  });
}

/** Reorders the booking's stops among the places that they already hold on the run. */
export async function sequenceBooking(work: Work, { booking_id, run_id }: OrderRow): Promise<void> {
  const booking = await work.db
    .selectFrom('bookings')
    .selectAll()
    .where('id', '=', booking_id)
    .executeTakeFirstOrThrow();
  const stops = await work.db
    .selectFrom('stops')
    .innerJoin('jobs', 'jobs.id', 'stops.job_id')
    .innerJoin('orders', 'orders.id', 'stops.order_id')
    .select(['stops.id', 'stops.sequence', 'stops.order_id', 'jobs.kind', 'jobs.location'])
    .where('orders.booking_id', '=', booking_id)
    .where('stops.run_id', '=', run_id)
    .where('stops.status', '=', 'open')
    .where('jobs.kind', '!=', 'return')
    .orderBy('stops.sequence')
    .execute();
  for (const [index, stop] of bookingSequence(stops, booking.in_sequence, booking.return_order_id).entries())
    await work.db
      .updateTable('stops')
      .set({ sequence: stops[index]?.sequence })
      .where('id', '=', stop.id)
      .execute();
}
