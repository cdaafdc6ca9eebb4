import { idsOf, keyedById } from '../../../../domain/collections/lists.ts';
import { isWaiting } from '../../../../domain/orders/lifecycle.ts';
import { settingsForAll } from '../../platform/settings/settingsFor.ts';
import { asSystem, type Work } from '../../platform/work/work.ts';
import { collectedAtWarehouses } from '../goods/waitingStatus.ts';
import { moveOrders } from '../moves/moveOrders.ts';
import { lockOrders } from '../orders/orderRows.ts';
import { startAllOnPolicy } from './startOnPolicy.ts';

/** For locked orders that have left a planned run. No flush will come for one that is not at a warehouse, so it waits as it was booked to. */
export async function resumePolicies(work: Work, ids: readonly number[]): Promise<void> {
  const loose = [...(await lockOrders(work, ids)).values()].filter(
    ({ run_id, status, assign_policy }) => !run_id && isWaiting(status) && assign_policy !== 'queued',
  );
  if (loose.length === 0) return;
  const atWarehouses = await collectedAtWarehouses(work, idsOf(loose));
  const orders = loose.filter(({ id }) => !atWarehouses.has(id));
  const queued = orders.filter(({ status }) => status === 'queued');
  const opened = keyedById(
    await moveOrders(
      asSystem(work),
      queued.map((order) => ({ order, to: 'open' })),
    ),
  );
  const settingsOf = await settingsForAll(work, orders);
  await startAllOnPolicy(
    work,
    orders.map((order) => ({ order: opened.get(order.id) ?? order, settings: settingsOf(order) })),
  );
}
