import { BEFORE_ARRIVAL } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import type { PhoneReport } from '../events/events.ts';
import { moveOrder } from '../moves/moveOrders.ts';

/** The driver is on the way again, and the visit costs and pays nothing. If the order has gone on since, nothing changes. */
export async function undoArrival(
  work: Work,
  order: OrderRow,
  driverId: number,
  report: PhoneReport,
): Promise<OrderRow> {
  const to = order.user_id === driverId && BEFORE_ARRIVAL[order.status];
  if (!to) return order;
  return moveOrder(work, order, to, { forced: true, report, details: { forced: undefined, undone: true } });
}
