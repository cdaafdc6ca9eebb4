import { sql } from 'kysely';
import type { StatedReason } from '../../../../domain/orders/events.ts';
import type { OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { logEvent, type Report } from '../../lifecycle/events/events.ts';
import { raiseTicket } from '../../lifecycle/events/raiseTicket.ts';
import {
  CUSTOMER,
  carrierOf,
  driverHolder,
  handParcelsTo,
  sendGoodsBack,
} from '../../lifecycle/goods/custody.ts';
import { jobsOf, pendingJobs, releaseJobs } from '../../lifecycle/goods/jobs.ts';
import { saveOrder } from '../../lifecycle/orders/orderRows.ts';
import { settleRunsOf } from '../../lifecycle/runs/settleRun.ts';
import type { Refusal } from '../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../platform/work/work.ts';

/** Whether the order was ever given to this driver. */
export async function hasHeld({ db }: Reading, orderId: number, driverId: number): Promise<boolean> {
  const given = db
    .selectFrom('order_events')
    .select('id')
    .where('order_id', '=', orderId)
    .where(sql<boolean>`details->>'driver_id' = ${String(driverId)}`);
  return Boolean(await given.executeTakeFirst());
}

/** A cancelled order stays cancelled, but its parcels are where the driver says that they are. */
async function followGoods(
  work: Work,
  order: OrderRow,
  driverId: number,
  reported: OrderStatus | undefined,
): Promise<OrderRow> {
  const carrier = await carrierOf(work, order.id);
  if (reported === 'pickup_done' && carrier === null && order.user_id === driverId) {
    await handParcelsTo(work, order.id, driverHolder(driverId));
    await sendGoodsBack(work, order);
  } else if (reported === 'delivery_done' && carrier === driverId) {
    await releaseJobs(work, pendingJobs(await jobsOf(work, order.id), 'return'), 'cancelled');
    await handParcelsTo(work, order.id, CUSTOMER);
  } else {
    return order;
  }
  await settleRunsOf(work, order.id);
  return saveOrder(work, order.id, { live: reported === 'pickup_done' });
}

interface Refused {
  reported: OrderStatus | undefined;
  report: Report;
  details: StatedReason;
  refusal: Refusal;
}

/** A step that was taken with no signal cannot be taken back, so one that no longer fits is logged and handed to a person. */
export async function keepReport(
  work: Work,
  order: OrderRow,
  driverId: number,
  { reported, report, details, refusal }: Refused,
): Promise<OrderRow> {
  await logEvent(work, order.id, {
    ...report,
    event_type: 'report_kept',
    details: { ...details, reported, refusal: refusal.code },
  });
  await raiseTicket(work, 'report_kept', order.id);
  return order.status === 'order_cancelled' ? followGoods(work, order, driverId, reported) : order;
}
