import { sql } from 'kysely';
import type { Instant } from '../../../../domain/time/instants.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { logOf } from '../../lifecycle/events/events.ts';
import { raiseTicket } from '../../lifecycle/events/raiseTicket.ts';
import type { Work } from '../../platform/work/work.ts';

// What a phone did with no signal may fit the order's status, and still be at odds with an edit that it had not heard of.

/** The parcels are at the old address, and the order shows the new one. */
export async function noteMissedAddress(
  work: Work,
  orderId: number,
  driverId: number,
  deliveredAt: Instant,
): Promise<void> {
  const moved = logOf(work, orderId)
    .where('event_type', '=', 'corrected')
    .where('occurred_at', '>', deliveredAt)
    .where(sql<boolean>`details->'changes' ?| array['address_line_1', 'location']`);
  if (await moved.executeTakeFirst()) await raiseTicket(work, 'report_kept', orderId, { driverId });
}

/** The driver took cash that a split has made due on another order, where it would be asked for again. */
export async function noteMissedCash(
  work: Work,
  order: OrderRow,
  driverId: number,
  amount: number,
): Promise<void> {
  if (amount <= order.cash_due) return;
  const split = logOf(work, order.id).where('event_type', '=', 'split_into');
  if (await split.executeTakeFirst()) await raiseTicket(work, 'report_kept', order.id, { driverId });
}
