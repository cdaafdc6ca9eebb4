import { groupBy, idsOf, nth } from '../../../../domain/collections/lists.ts';
import type { OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import { isToCollect } from '../../../../domain/orders/lifecycle.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Outcome } from '../../platform/refusals/outcomes.ts';
import { attemptEach, withAccepted } from '../../platform/refusals/outcomes.ts';
import type { Work } from '../../platform/work/work.ts';
import { withdrawInvitations } from '../drivers/invitations.ts';
import type { NewOrderEvent } from '../events/events.ts';
import { logEvents } from '../events/events.ts';
import { queueNewsOfMoves } from '../events/queueRouteNews.ts';
import { barcodeList } from '../goods/custody.ts';
import { keepCashForPart } from '../money/keepCashForPart.ts';
import { noteMoves } from '../money/noteMoves.ts';
import type { Change } from '../runs/change.ts';
import { changing } from '../runs/change.ts';
import { sequenceBooking } from '../runs/sequenceStops.ts';
import { followBooking, reviveWayBack } from './followBooking.ts';
import { followMoves, staysWaiting } from './followMove.ts';
import type { CheckedMove, Move } from './move.ts';
import { checkMove, ordersOf, refuseIllegal } from './move.ts';
import { pastOwnPickups } from './pastOwnPickups.ts';
import { refuseArchivedOwners } from './refuseArchivedOwners.ts';
import { saveMoves } from './saveMoves.ts';

function eventOf({
  order,
  to,
  statusAt,
  driverId,
  forced,
  report,
  resolution,
  details,
}: CheckedMove): NewOrderEvent {
  return {
    ...report,
    order_id: order.id,
    event_type: 'status_change',
    order_status: to,
    occurred_at: statusAt,
    details: {
      from: order.status,
      ...(driverId !== null && driverId !== order.user_id && { driver_id: driverId }),
      ...(forced && { forced }),
      ...resolution,
      ...details,
    },
  };
}

/** An order that left a parcel behind is delivered without it. */
async function deliveriesInPart({ db }: Change, moves: readonly CheckedMove[]): Promise<NewOrderEvent[]> {
  const delivered = moves.filter(({ to }) => to === 'delivery_done');
  if (delivered.length === 0) return [];
  const left = db.selectFrom('parcels').select(['order_id', 'barcode']).where('left_behind', '=', true);
  const byOrder = groupBy(
    await left.where(isAnyOf('order_id', idsOf(ordersOf(delivered)))).execute(),
    ({ order_id }) => order_id,
  );
  return delivered.flatMap(({ order: { id: order_id }, statusAt: occurred_at }) => {
    const text = barcodeList(byOrder.get(order_id) ?? []);
    return text
      ? [{ order_id, event_type: 'partly_delivered', occurred_at, details: { text } } as const]
      : [];
  });
}

async function applyMoves(change: Change, checked: readonly CheckedMove[]): Promise<OrderRow[]> {
  if (checked.length === 0) return [];
  await refuseArchivedOwners(change, checked);
  const moves = await pastOwnPickups(change, checked);
  const offered = ordersOf(moves).filter(({ status }) => status === 'dispatching');
  await withdrawInvitations(change, { order_ids: idsOf(offered) });
  for (const move of moves) await keepCashForPart(change, move);
  const runOf = await followMoves(change, moves);
  await noteMoves(change, moves);
  const moved = await saveMoves(change, moves, runOf);
  await queueNewsOfMoves(change, ordersOf(moves), moved);
  await logEvents(change, [...moves.map(eventOf), ...(await deliveriesInPart(change, moves))]);
  for (const move of moves) if (!staysWaiting(move)) change.unsettled.orderIds.add(move.order.id);
  return moved;
}

async function bringBookingAlong(change: Change, move: CheckedMove, moved: OrderRow): Promise<void> {
  for (const follow of [reviveWayBack, followBooking]) {
    const following = await follow(change, move, moved);
    await applyMoves(
      change,
      following.map((each) => checkMove(change, each)),
    );
  }
  if (moved.user_id && moved.user_id !== move.order.user_id) await sequenceBooking(change, moved);
}

const isStepToCollect = ({ order, to, driverId, withItsRun }: CheckedMove): boolean =>
  !withItsRun &&
  driverId === order.user_id &&
  isToCollect(order.status) &&
  (isToCollect(to) || to === 'pickup_done');

/**
 * The one door for an order's status, for one locked order or many. It checks each move, brings jobs, stops,
 * parcels, invitations and the rest of a booking into line, posts the money, logs the events and settles the runs,
 * all in the caller's transaction. If one move is not allowed, none is made. The rows that it gives have their prices
 * from before the posting.
 */
export async function moveOrders(work: Work, wanted: readonly Move[]): Promise<OrderRow[]> {
  const moves = wanted.map((move) => checkMove(work, move));
  async function moveAll(change: Change): Promise<OrderRow[]> {
    const moved = await applyMoves(change, moves);
    for (const [index, move] of moves.entries())
      if (move.order.booking_id && !move.withItsRun) await bringBookingAlong(change, move, nth(moved, index));
    return moved;
  }
  return changing(work, moveAll, { isCollecting: moves.every(isStepToCollect) });
}

export const moveOrder = async (
  work: Work,
  order: OrderRow,
  to: OrderStatus,
  how: Omit<Move, 'order' | 'to'> = {},
): Promise<OrderRow> => nth(await moveOrders(work, [{ order, to, ...how }]), 0);

/** For a batch: makes each move that `moveFor` gives and that is allowed, and refuses the others. */
export async function moveThoseAllowed(
  work: Work,
  orders: readonly OrderRow[],
  moveFor: (order: OrderRow) => Move,
): Promise<Outcome<OrderRow>[]> {
  const moves = await attemptEach(orders, (order) => {
    const move = moveFor(order);
    refuseIllegal(work, move);
    return move;
  });
  return withAccepted(moves, (allowed) => moveOrders(work, allowed));
}
