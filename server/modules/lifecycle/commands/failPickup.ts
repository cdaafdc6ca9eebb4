import type { StatedReason } from '../../../../domain/orders/events.ts';
import { isToCollect } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { asSystem } from '../../platform/work/work.ts';
import type { PhoneReport } from '../events/events.ts';
import { logEvent } from '../events/events.ts';
import { raiseTicket } from '../events/raiseTicket.ts';
import { carrierOf } from '../goods/custody.ts';
import { jobsOf } from '../goods/jobs.ts';
import { moveOrder } from '../moves/moveOrders.ts';
import { lockOrder } from '../orders/orderRows.ts';
import { changing } from '../runs/change.ts';
import { leaveBehind } from './giveRun.ts';
import { handOverWayBack, wayBackLegOf } from './handOverWayBack.ts';

/** The order waits on hold, with no driver, for the office to decide. One that is no longer theirs to collect only has its log told. */
export function failPickup(
  work: Work,
  order: OrderRow,
  driverId: number,
  report: PhoneReport,
  details: StatedReason,
): Promise<OrderRow> {
  return changing(work, async (change) => {
    await logEvent(change, order.id, { ...report, event_type: 'pickup_failed', details });
    const isToHold = isToCollect(order.status);
    const carrier =
      wayBackLegOf(order, await jobsOf(change, order.id), driverId) && (await carrierOf(change, order.id));
    const isTheirs =
      order.user_id === driverId && (isToHold || isToCollect(order.status_before_hold ?? 'open'));
    if (!isTheirs && !carrier) return order;
    const text = [details.reason, details.resolution_additional_info].filter(Boolean).join(': ');
    await raiseTicket(change, 'pickup_failed', order.id, { text, driverId });
    // Goods that were to be fetched on their way back stay with their carrier, who returns them.
    if (carrier) return handOverWayBack(change, order, carrier, carrier);
    const { occurred_at } = report;
    await leaveBehind(
      change,
      isToHold ? await moveOrder(change, order, 'on_hold', { report: { occurred_at } }) : order,
    );
    return lockOrder(asSystem(change), order.id);
  });
}
