import type { DetailsOf } from '../../../../domain/orders/events.ts';
import type { Resolution } from '../../../../domain/orders/input.ts';
import type { OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import { allowedMoves, canMove, isWaiting, needsDriver } from '../../../../domain/orders/lifecycle.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { later } from '../../../../domain/time/instants.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { demand } from '../../platform/work/viewer.ts';
import type { Reading } from '../../platform/work/work.ts';
import type { PhoneReport } from '../events/events.ts';

/** One order's change of status. */
export interface Move {
  /** As it was locked. */
  order: OrderRow;
  to: OrderStatus;
  /** The driver to give it to. Without one it keeps the driver it has. */
  driverId?: number;
  /** Skips the table of moves. The log says so. */
  forced?: boolean;
  /** A cancel by or for the company, which is charged if it is late. The firm's own reasons cost it nothing. */
  forCompany?: boolean;
  /** It goes with the whole of its planned run, so its stops stay as they are, and its booking does not follow. */
  withItsRun?: boolean;
  /** The rest of its booking does not follow, as each has a move of its own. */
  alone?: boolean;
  /** A driver made it with no signal, so it is a fact whatever the order has become. */
  isLate?: boolean;
  /** Its driver holds the goods already, so there is nothing left to collect. */
  hasGoods?: boolean;
  resolution?: Resolution;
  report?: PhoneReport;
  /** For the log. */
  details?: Partial<DetailsOf<'status_change'>>;
  /** Further columns to write with the status. */
  changes?: Partial<
    Pick<OrderRow, 'assign_policy' | 'marketplace' | 'dispatch_at' | 'via_place_id' | 'ended_at'>
  >;
}

/** A move that is allowed, with its time and the driver that the order has afterwards. */
export interface CheckedMove extends Omit<Move, 'driverId'> {
  driverId: number | null;
  /** When the work was done. */
  at: Instant;
  /** The same, but for a late step that the office's own moves have overtaken. */
  statusAt: Instant;
}

/** Throws what `moveOrders` would, and changes nothing. A batch uses it to refuse one order and move the rest. */
export function refuseIllegal({ actor }: Reading, { order, to, driverId, forced, isLate }: Move): void {
  if (!forced && !canMove(order, to))
    throw conflict('illegal_move', {
      from: order.status,
      to,
      allowed: allowedMoves(order).join(', ') || '–',
    });
  if (needsDriver(to) && !(driverId ?? order.user_id)) throw conflict('needs_driver');
  if ((to === 'dispatching' || to === 'assigned') && !order.located) throw conflict('not_located');
  const isFinal = order.status === 'delivery_done' || order.status === 'archived';
  if (isFinal && to !== 'archived' && !isLate) demand(actor, 'orders', 'reopen');
}

export function checkMove(reading: Reading, move: Move): CheckedMove {
  refuseIllegal(reading, move);
  const { order, to, driverId, report, isLate } = move;
  const occurredAt = report?.occurred_at ?? reading.now;
  // A phone's clock may be wrong, and a timeline never runs backwards.
  const statusAt = later(occurredAt, order.status_at);
  return {
    ...move,
    driverId: isWaiting(to) ? null : (driverId ?? order.user_id),
    at: isLate ? later(occurredAt, order.created_at) : statusAt,
    statusAt,
  };
}

export const ordersOf = (moves: readonly { order: OrderRow }[]): OrderRow[] =>
  moves.map(({ order }) => order);
