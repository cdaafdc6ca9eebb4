import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import {
  hasEnded,
  hasReached,
  isWaiting,
  needsDriver,
  type OrderStatus,
} from '../../../../domain/orders/lifecycle.ts';
import { areDaysApart } from '../../../../domain/orders/times.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { editOrder } from '../orders/orderRows.ts';
import { followWayOut, lockRevivedWayBack } from './followWayOut.ts';
import type { CheckedMove, Move } from './move.ts';

// Orders that were booked together stay with one driver, unless they are for different days.

const waitingStatusOf = ({ status }: OrderRow): OrderStatus => (status === 'queued' ? 'queued' : 'open');

/** Narrows the booking to the orders that `moved` may set off, so that a batch does not read them all for each. */
function mayFollow(before: OrderRow, moved: OrderRow): RawBuilder<boolean> {
  if (needsDriver(moved.status) && moved.user_id !== before.user_id) return sql`true`;
  if (moved.status === 'order_arrived') return sql`status = 'assigned'`;
  if (isWaiting(moved.status)) return sql`status <> ${waitingStatusOf(moved)}`;
  return sql`false`;
}

/** Locks all that have not ended. Gives those that may follow, and each day's first that is open. */
async function lockCompanions(work: Work, before: OrderRow, moved: OrderRow): Promise<OrderRow[]> {
  const { rows } = await sql<OrderRow>`
    with locked as materialized (
      select id, status, day from orders where booking_id = ${moved.booking_id} and id <> ${moved.id} and ended_at is null
      order by id for no key update)
    select * from orders where id = any(array(
      select id from locked where id in (select min(id) from locked where status = 'open' group by day) or ${mayFollow(before, moved)}))
    order by id for no key update`.execute(work.db);
  return rows;
}

/** An order that is on hold, or already collected, stays as it is. */
function companionStatus(before: OrderRow, moved: OrderRow, other: OrderRow): OrderStatus | null {
  if (other.status === 'on_hold' || hasReached(other.status, 'pickup_done')) return null;
  if (needsDriver(moved.status) && moved.user_id !== before.user_id && other.user_id !== moved.user_id)
    return 'assigned';
  if (moved.status === 'order_arrived' && other.status === 'assigned' && other.user_id === moved.user_id)
    return 'order_arrived';
  if (!isWaiting(moved.status) || (other.user_id !== null && other.user_id !== before.user_id)) return null;
  const waitsIn = waitingStatusOf(moved);
  return other.status === waitsIn ? null : waitsIn;
}

/** When the order that was looking for a driver drops out, the next one takes over the search. */
async function passOnSearch(work: Work, before: OrderRow, companions: OrderRow[]): Promise<void> {
  const next = companions.find(({ status }) => status === 'open');
  if (!next || (before.status !== 'dispatching' && !before.dispatch_at)) return;
  await editOrder(work, next.id, { dispatch_at: before.status === 'open' ? before.dispatch_at : work.now });
}

/** The reset of a drop takes back all that its cancel did. It comes before `followBooking`, which sees only live orders. */
export async function reviveWayBack(
  work: Work,
  { order: before, alone }: CheckedMove,
  moved: OrderRow,
): Promise<Move[]> {
  const back = !alone && (await lockRevivedWayBack(work, before, moved));
  if (!back) return [];
  const move = {
    order: back,
    details: { booked_with: moved.number },
    changes: { assign_policy: moved.assign_policy },
  };
  return moved.user_id && needsDriver(moved.status) && !areDaysApart(back, moved)
    ? [{ ...move, to: 'assigned', driverId: moved.user_id, forced: true }]
    : [{ ...move, to: waitingStatusOf(moved) }];
}

/** The moves that the rest of a booking must make, now that one of its orders has made `move`. */
export async function followBooking(
  work: Work,
  { order: before, details, alone }: CheckedMove,
  moved: OrderRow,
): Promise<Move[]> {
  if (alone) return [];
  const wayBack = await followWayOut(work, before, moved);
  const companions = (await lockCompanions(work, before, moved)).filter(
    (other) => !areDaysApart(other, moved) && !wayBack.some(({ order }) => order.id === other.id),
  );
  if (hasEnded(moved.status) || moved.status === 'on_hold') await passOnSearch(work, before, companions);
  const alike = {
    driverId: moved.user_id ?? undefined,
    details: { booked_with: moved.number, driver_name: details?.driver_name },
    changes: { assign_policy: moved.assign_policy },
  };
  const following = companions.flatMap((order) => {
    const to = companionStatus(before, moved, order);
    return to ? [{ order, to, ...alike }] : [];
  });
  return [...wayBack, ...following];
}
