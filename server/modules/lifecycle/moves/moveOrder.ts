import { sql } from 'kysely';
import type { DetailsOf } from '../../../../domain/orders/events.ts';
import type { Resolution } from '../../../../domain/orders/input.ts';
import {
  allowedMoves,
  canMove,
  hasEnded,
  isToCollect,
  isWaiting,
  needsDriver,
  type OrderStatus,
} from '../../../../domain/orders/lifecycle.ts';
import { later } from '../../../../domain/time/instants.ts';
import { isAnyOf, nextVersion } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { demand } from '../../platform/work/viewer.ts';
import type { Work } from '../../platform/work/work.ts';
import { withdrawInvitations } from '../drivers/invitations.ts';
import { logEvent, logEvents, type Report } from '../events/events.ts';
import { carrierOf } from '../goods/custody.ts';
import { passOnFee } from '../money/bookingFee.ts';
import { addToPrices } from '../money/changePrices.ts';
import { laterCharges } from '../money/laterCharges.ts';
import { addMoneyLines } from '../money/money.ts';
import { payPlanLines } from '../money/payPlans.ts';
import { lockOrder, type OrderChanges, saveOrder } from '../orders/orderRows.ts';
import { freshOrderIds, giveFreshOrdersTo } from '../runs/giveFreshOrdersTo.ts';
import { settleRun, settleRunsOf } from '../runs/settleRun.ts';
import { followBooking, sequenceBooking } from './followBooking.ts';
import { followMove } from './followMove.ts';

export interface Move {
  /** The driver to give it to. Without one it keeps the driver it has. */
  driverId?: number;
  /** Skips the table of moves. The log says so. */
  forced?: boolean;
  /** A cancel by or for the company, which is charged if it is late. The firm's own reasons cost it nothing. */
  forCompany?: boolean;
  resolution?: Resolution;
  report?: Report;
  /** For the log. */
  details?: Partial<DetailsOf<'status_change'>>;
  /** Further columns to write with the status. */
  changes?: OrderChanges;
}

function checkMove(work: Work, order: OrderRow, to: OrderStatus, move: Move): void {
  if (!move.forced && !canMove(order, to)) {
    throw conflict('illegal_move', {
      from: order.status,
      to,
      allowed: allowedMoves(order).join(', ') || '–',
    });
  }
  if (needsDriver(to) && !(move.driverId ?? order.user_id)) throw conflict('needs_driver');
  if ((to === 'dispatching' || to === 'assigned') && !order.located) throw conflict('not_located');
  const isFinal = order.status === 'delivery_done' || order.status === 'archived';
  if (isFinal && to !== 'archived') demand(work.actor, 'orders', 'reopen');
}

function statusColumns(work: Work, order: OrderRow, to: OrderStatus, at: string): OrderChanges {
  const reopened = { ended_at: null, order_resolution_id: null, resolution_additional_info: null };
  return {
    status: to,
    status_at: at,
    status_before_hold: to === 'on_hold' ? (order.status_before_hold ?? order.status) : null,
    dispatch_at: to === 'dispatching' ? work.now : null,
    dispatch_round: 0,
    marketplace: order.marketplace && isWaiting(to),
    // A move ends every risk but lateness. Their duty looks again within seconds.
    risks: hasEnded(to) ? [] : sql`array(select risk from unnest(risks) as risk where risk = 'late')`,
    ...(hasEnded(to) ? { ended_at: order.ended_at ?? at } : reopened),
    ...(to === 'pickup_done' && { pickup_eta_at: null }),
    ...((isWaiting(to) || hasEnded(to)) && { eta_at: null, pickup_eta_at: null }),
  };
}

async function moveOne(work: Work, order: OrderRow, to: OrderStatus, move: Move): Promise<OrderRow> {
  checkMove(work, order, to, move);
  const driverId = isWaiting(to) ? null : (move.driverId ?? order.user_id);
  // A phone's clock may be wrong, and a timeline never runs backwards.
  const at = later(move.report?.occurred_at ?? work.now, order.status_at);

  if (order.status === 'dispatching') await withdrawInvitations(work, { order_id: order.id });
  const runId = await followMove(work, order, { to, driverId, at });
  await addToPrices(work, order, await laterCharges(work, { order, to, at, forCompany: move.forCompany }));
  if (to === 'delivery_done' && driverId)
    await addMoneyLines(work, order, await payPlanLines(work, order, driverId));
  const moved = await saveOrder(work, order.id, {
    ...statusColumns(work, order, to, at),
    user_id: driverId,
    run_id: runId,
    live: !hasEnded(to) || (await carrierOf(work, order.id)) !== null,
    ...move.resolution,
    ...move.changes,
  });

  const details = {
    from: order.status,
    ...(driverId !== null && driverId !== order.user_id && { driver_id: driverId }),
    ...(move.forced && { forced: true }),
    ...move.resolution,
    ...move.details,
  };
  await logEvent(work, order.id, {
    ...move.report,
    event_type: 'status_change',
    order_status: to,
    occurred_at: at,
    details,
  });
  const isCollecting =
    runId === order.run_id && isToCollect(order.status) && (isToCollect(to) || to === 'pickup_done');
  await settleRunsOf(work, order.id, { isCollecting });
  return moved;
}

/**
 * The one door for an order's status. It checks the move, brings jobs, stops, parcels, invitations and the rest
 * of its booking into line with it, and logs it, all in the caller's transaction. `order` comes from `lockOrder`.
 */
export async function moveOrder(
  work: Work,
  order: OrderRow,
  to: OrderStatus,
  move: Move = {},
): Promise<OrderRow> {
  const moved = await moveOne(work, order, to, move);
  if (moved.booking_id === null) return moved;

  const driverId = moved.user_id ?? undefined;
  const details = { booked_with: moved.number, driver_name: move.details?.driver_name };
  for (const [other, status] of await followBooking(work, order, moved))
    await moveOne(work, other, status, {
      driverId,
      details,
      changes: { assign_policy: moved.assign_policy },
    });
  if (driverId && driverId !== order.user_id) {
    await sequenceBooking(work, moved);
    await settleRunsOf(work, moved.id);
  }
  return [order.status, to].includes('order_cancelled') ? passOnFee(work, moved) : moved;
}

interface Handing {
  order: OrderRow;
  details: Move['details'];
}

/** What `moveOne` does for each fresh order, done for all at once. */
async function assignFresh(work: Work, driverId: number, handings: readonly Handing[]): Promise<void> {
  const [first, ...rest] = handings.map(({ order }) => order);
  if (!first) return;
  const ids = handings.map(({ order }) => order.id);
  for (const { order } of handings) checkMove(work, order, 'assigned', { driverId });
  await withdrawInvitations(work, { order_ids: ids });
  const runId = await giveFreshOrdersTo(work, [first, ...rest], driverId);
  await moveTogether(work, handings, 'assigned', driverId, runId);
}

/** The columns and the log of many orders whose jobs and stops are already as they should be. */
async function moveTogether(
  work: Work,
  handings: readonly Handing[],
  to: OrderStatus,
  driverId: number | null,
  runId: number | null,
): Promise<void> {
  const [first] = handings;
  if (!first) return runId ? settleRun(work, runId) : undefined;
  const at = handings.map(({ order }) => order.status_at).reduce(later, work.now);
  const changes = { ...statusColumns(work, first.order, to, at), user_id: driverId, run_id: runId };
  await work.db
    .updateTable('orders')
    .set({ ...changes, version: nextVersion, updated_at: work.now })
    .where(
      isAnyOf(
        'id',
        handings.map(({ order }) => order.id),
      ),
    )
    .execute();
  await logEvents(
    work,
    handings.map(({ order, details }) => ({
      order_id: order.id,
      event_type: 'status_change',
      order_status: to,
      occurred_at: at,
      details: {
        from: order.status,
        ...(driverId && driverId !== order.user_id && { driver_id: driverId }),
        ...details,
      },
    })),
  );
  if (runId) await settleRun(work, runId);
}

/** For orders that this transaction has just stored, which have no driver, offer or stop to bring into line. */
export function moveNewOrders(
  work: Work,
  orders: readonly OrderRow[],
  to: 'queued' | 'dispatching',
): Promise<void> {
  for (const order of orders) checkMove(work, order, to, {});
  return moveTogether(
    work,
    orders.map((order) => ({ order, details: {} })),
    to,
    null,
    null,
  );
}

/** A planned run's locked orders follow its driver, and stay in their places on it. */
export function moveRunOrders(
  work: Work,
  orders: readonly OrderRow[],
  to: 'queued' | 'assigned' | 'order_arrived',
  { driverId, runId, details }: { driverId: number | null; runId: number; details?: Move['details'] },
): Promise<void> {
  for (const order of orders) checkMove(work, order, to, { driverId: driverId ?? undefined });
  return moveTogether(
    work,
    orders.map((order) => ({ order, details })),
    to,
    driverId,
    runId,
  );
}

/** `moveOrder` to `assigned` for many locked orders, with the same result in far fewer queries. */
export async function moveOrdersTo(
  work: Work,
  driverId: number,
  handings: readonly Handing[],
): Promise<void> {
  const fresh = await freshOrderIds(
    work,
    handings.map(({ order }) => order),
  );
  await assignFresh(
    work,
    driverId,
    handings.filter(({ order }) => fresh.has(order.id)),
  );
  for (const { order, details } of handings.filter(({ order }) => !fresh.has(order.id))) {
    // It may have followed an earlier order of its booking.
    const current = await lockOrder(work, order.id);
    if (current.user_id !== driverId) await moveOrder(work, current, 'assigned', { driverId, details });
  }
}
