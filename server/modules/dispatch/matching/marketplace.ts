import { sql } from 'kysely';
import { isWaiting } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { obstacles, worksThere } from '../../../planning/eligibility.ts';
import { startOnPolicy } from '../../lifecycle/commands/startOnPolicy.ts';
import { logEvent } from '../../lifecycle/events/events.ts';
import { moveOrder } from '../../lifecycle/moves/moveOrders.ts';
import { editOrder, lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { conflict, notFound } from '../../platform/refusals/refusal.ts';
import { asSystem, type Reading, type Work } from '../../platform/work/work.ts';
import { takenBy, takeOrder } from './assignOrder.ts';
import { loadCandidates } from './candidates.ts';
import { loadWaitingOrders } from './waitingOrders.ts';

/** The order waits, open, for a claim. Automatic dispatch leaves it alone meanwhile. */
export async function enableMarketplace(work: Work, id: number): Promise<OrderRow> {
  const order = await lockOrder(work, id);
  if (order.marketplace) return order;
  if (!isWaiting(order.status)) throw conflict('not_waiting');
  if (!order.located) throw conflict('not_located');
  if (order.status !== 'open') await moveOrder(work, order, 'open');
  await logEvent(work, id, { event_type: 'marketplace_enabled' });
  return editOrder(work, id, { marketplace: true, dispatch_at: null });
}

export async function disableMarketplace(work: Work, id: number): Promise<OrderRow> {
  const order = await lockOrder(work, id);
  if (!order.marketplace) return order;
  await logEvent(work, id, { event_type: 'marketplace_disabled' });
  return startOnPolicy(work, await editOrder(work, id, { marketplace: false }));
}

/** The orders that this driver could claim now, the most urgent first. */
export async function claimableOrderIds(reading: Reading, driverId: number): Promise<number[]> {
  const [driver] = await loadCandidates(reading, [driverId]);
  const orders = await loadWaitingOrders(reading, sql`live and status = 'open' and marketplace`);
  return orders
    .filter(({ demand }) => driver && obstacles(driver, demand).length === 0)
    .sort((a, b) => a.delivery.deadline_at.localeCompare(b.delivery.deadline_at) || a.id - b.id)
    .map(({ id }) => id);
}

async function wasOnMarketplace({ db }: Work, order_id: number): Promise<boolean> {
  const listing = db
    .selectFrom('order_events')
    .select('id')
    .where((row) => row.and({ order_id, event_type: 'marketplace_enabled' }));
  return Boolean(await listing.executeTakeFirst());
}

/** Claims wait their turn at the order's lock, so the first wins and the rest are told who did. */
export async function claimOrder(work: Work, driverId: number, id: number): Promise<OrderRow> {
  const order = await lockOrder(asSystem(work), id);
  if (order.user_id === driverId) return order;
  const [driver] = await loadCandidates(work, [driverId]);
  if (!driver || !worksThere(driver, order)) throw notFound('order_not_found');
  if (!order.marketplace) {
    if (!(await wasOnMarketplace(work, id))) throw notFound('order_not_found');
    throw order.user_id ? await takenBy(work, order.user_id) : conflict('off_marketplace');
  }
  return takeOrder(work, order, driverId, 'claimed');
}
