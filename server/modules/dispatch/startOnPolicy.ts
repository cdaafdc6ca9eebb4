import { addMinutes } from '../../../domain/instants.ts';
import { collectAt } from '../../../domain/orders/collection.ts';
import type { Settings } from '../../../domain/settings/index.ts';
import type { OrderRow } from '../../db/tables/orders.ts';
import { asSystem, type Work } from '../../work.ts';
import { moveOrder } from '../orders/moveOrder.ts';
import { saveOrder } from '../orders/orderRows.ts';
import { settingsFor } from '../settings/settingsFor.ts';

/** Sends a new order the way of its `assign_policy`. One for later stays open until it is nearly due. */
export async function startOnPolicy(work: Work, order: OrderRow, known?: Settings): Promise<OrderRow> {
  if (order.marketplace) return order;
  if (order.assign_policy === 'queued') return moveOrder(asSystem(work), order, 'queued');
  if (order.assign_policy === 'manual' || !order.located) return order;

  const settings = known ?? (await settingsFor(work, order));
  const releaseAt = addMinutes(collectAt(order), -settings.dispatch_lead_minutes);
  if (releaseAt <= work.now)
    return order.status === 'open' ? moveOrder(asSystem(work), order, 'dispatching') : order;

  const changes = { dispatch_at: releaseAt };
  return order.status === 'open'
    ? saveOrder(work, order.id, changes)
    : moveOrder(asSystem(work), order, 'open', { changes });
}
