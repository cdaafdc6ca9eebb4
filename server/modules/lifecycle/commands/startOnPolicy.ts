import { sql } from 'kysely';
import { collectAt } from '../../../../domain/orders/collection.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import { addMinutes, type Instant } from '../../../../domain/time/instants.ts';
import { isAnyOf, json } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { asSystem, type Work } from '../../platform/work/work.ts';
import { moveNewOrders, moveOrder } from '../moves/moveOrder.ts';
import { saveOrder } from '../orders/orderRows.ts';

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

/** `startOnPolicy` for many orders that this transaction has just stored. */
export async function startNewOrders(
  work: Work,
  orders: readonly OrderRow[],
  settingsAt: (index: number) => Settings,
): Promise<void> {
  const starts = orders.map((order, index) => ({ order, ...startOf(order, settingsAt(index), work.now) }));
  for (const to of ['queued', 'dispatching'] as const) {
    await moveNewOrders(
      asSystem(work),
      starts.filter((start) => start.to === to).map(({ order }) => order),
      to,
    );
  }
  const releases = starts.flatMap((start) =>
    start.to === 'open' ? [{ id: start.order.id, at: start.dispatch_at }] : [],
  );
  if (releases.length === 0) return;
  await sql`
    update orders set dispatch_at = release.at, version = version + 1
    from jsonb_to_recordset(${json(releases)}) as release (id int, at timestamptz)
    where orders.id = release.id and ${isAnyOf(
      'orders.id',
      releases.map(({ id }) => id),
    )}`.execute(work.db);
}
