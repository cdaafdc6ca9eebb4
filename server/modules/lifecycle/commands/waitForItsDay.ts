import { areDaysApart } from '../../../../domain/orders/times.ts';
import { later } from '../../../../domain/time/instants.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { asSystem } from '../../platform/work/work.ts';
import { moveOrder } from '../moves/moveOrders.ts';
import { removeFromRun } from './changeStops.ts';
import { startOnPolicy } from './startOnPolicy.ts';

/** Takes a locked order from its route, driver or hold, to wait as its policy says. Goods on board go back first. */
export async function waitForItsDay(work: Work, order: OrderRow): Promise<OrderRow> {
  if (order.status === 'queued')
    return order.run_id ? removeFromRun(asSystem(work), order.run_id, order.id) : order;
  const to = order.assign_policy === 'queued' ? 'queued' : 'open';
  if (order.status === to) return startOnPolicy(work, order);
  const details = { forced: undefined, after_edit: 'day' } as const;
  const waiting = await moveOrder(work, order, to, { forced: true, details });
  return to === 'open' ? startOnPolicy(work, waiting) : waiting;
}

/** Whether an order that an edit has moved to another day is still part of the work of a day that is not its own. */
async function isLeftBehind(
  { db, now }: Work,
  before: OrderRow,
  order: OrderRow,
  zone: string,
): Promise<boolean> {
  // After a failed attempt it has left its route already, and waits for a person.
  if (!order.run_id || !areDaysApart(before, order) || order.status_before_hold === 'delivery_arrived')
    return false;
  const run = await db
    .selectFrom('runs')
    .selectAll()
    .where('id', '=', order.run_id)
    .executeTakeFirstOrThrow();
  const today = localDay(now, zone);
  if (run.kind === 'live') return before.day <= today && order.day > today;
  return order.day !== later(today, run.day);
}

/** An order that is on hold stays so. */
export async function leaveOtherDay(
  work: Work,
  before: OrderRow,
  order: OrderRow,
  zone: string,
): Promise<OrderRow> {
  if (!(await isLeftBehind(work, before, order, zone))) return order;
  const waiting = await waitForItsDay(work, order);
  return order.status === 'on_hold' ? moveOrder(work, waiting, 'on_hold') : waiting;
}
