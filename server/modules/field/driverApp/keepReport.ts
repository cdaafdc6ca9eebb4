import { sql } from 'kysely';
import type { StatedReason } from '../../../../domain/orders/events.ts';
import type { OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { followCancelledGoods } from '../../lifecycle/commands/followCancelledGoods.ts';
import { logEvent, type PhoneReport } from '../../lifecycle/events/events.ts';
import { raiseTicket } from '../../lifecycle/events/raiseTicket.ts';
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

interface Refused {
  reported: OrderStatus | undefined;
  report: PhoneReport;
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
  return order.status === 'order_cancelled' ? followCancelledGoods(work, order, driverId, reported) : order;
}
