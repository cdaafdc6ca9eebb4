import { sql } from 'kysely';
import { addMinutes, type Instant } from '../../../domain/instants.ts';
import { collectAt } from '../../../domain/orders/collection.ts';
import type { Settings } from '../../../domain/settings/index.ts';
import { isAnyOf, json } from '../../db/expressions.ts';
import type { OrderRow } from '../../db/tables/orders.ts';
import { asSystem, type Work } from '../../work.ts';
import { logEvents } from '../orders/events.ts';
import { moveOrder } from '../orders/moveOrder.ts';
import { saveOrder } from '../orders/orderRows.ts';
import { settingsFor } from '../settings/settingsFor.ts';

type Start = { to: 'queued' | 'dispatching' } | { to: 'open'; dispatch_at: Instant } | { to: null };

/** One for later stays open until it is nearly due. */
function startOf(order: OrderRow, settings: Settings, now: Instant): Start {
  if (order.marketplace) return { to: null };
  if (order.assign_policy === 'queued') return { to: 'queued' };
  if (order.assign_policy === 'manual' || !order.located) return { to: null };
  const releaseAt = addMinutes(collectAt(order), -settings.dispatch_lead_minutes);
  if (releaseAt > now) return { to: 'open', dispatch_at: releaseAt };
  return { to: order.status === 'open' ? 'dispatching' : null };
}

/** Sends an order the way of its `assign_policy`. */
export async function startOnPolicy(work: Work, order: OrderRow, known?: Settings): Promise<OrderRow> {
  const start = startOf(order, known ?? (await settingsFor(work, order)), work.now);
  if (start.to === null) return order;
  if (start.to !== 'open') return moveOrder(asSystem(work), order, start.to);
  const changes = { dispatch_at: start.dispatch_at };
  return order.status === 'open'
    ? saveOrder(work, order.id, changes)
    : moveOrder(asSystem(work), order, 'open', { changes });
}

/**
 * `startOnPolicy` for many orders of one site that this transaction has just stored. They have no driver, offer
 * or stop for `moveOrder` to bring into line, so only the status and its event are written.
 */
export async function startNewOrders(
  work: Work,
  orders: readonly OrderRow[],
  settings: Settings,
): Promise<void> {
  const starts = orders.flatMap((order) => {
    const start = startOf(order, settings, work.now);
    const dispatch_at =
      start.to === 'open' ? start.dispatch_at : start.to === 'dispatching' ? work.now : null;
    return start.to ? [{ id: order.id, status: start.to, dispatch_at }] : [];
  });
  await sql`
    update orders set status = start.status, dispatch_at = start.dispatch_at, version = version + 1
    from jsonb_to_recordset(${json(starts)}) as start(id int, status text, dispatch_at timestamptz)
    where orders.id = start.id and ${isAnyOf(
      'orders.id',
      starts.map(({ id }) => id),
    )}`.execute(work.db);
  const moves = starts
    .filter(({ status }) => status !== 'open')
    .map(({ id, status }) => ({
      order_id: id,
      event_type: 'status_change',
      order_status: status,
      details: { from: 'open' },
    }));
  if (moves.length > 0) await logEvents(asSystem(work), moves);
}
