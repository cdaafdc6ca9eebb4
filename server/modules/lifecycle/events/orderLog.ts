import { sql } from 'kysely';
import type { DetailName, OrderEvent } from '../../../../domain/orders/events.ts';
import type { OrderMessage } from '../../../../domain/orders/parts.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { may } from '../../platform/work/viewer.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { lockOrder } from '../orders/orderRows.ts';
import { eventsOf, logEvent, type PhoneReport } from './events.ts';
import { raiseTicket } from './raiseTicket.ts';

/** An event's other details can speak of pay and of other drivers, so they are for those who run the board. */
const DETAILS_FOR_MERCHANTS: DetailName[] = [
  'from',
  'forced',
  'rejected',
  'reason',
  'resolution_additional_info',
  'driver_name',
  'way_point_name',
  'changes',
  'pickup_changes',
  'price_for_company',
  'order_id',
  'number',
  'text',
  'stars',
  'proof',
  'occasion',
  'channel',
  'reported',
];

export async function readLog(reading: Reading, orderId: number): Promise<OrderEvent[]> {
  const events = await eventsOf(reading, orderId);
  if (may(reading.actor, 'orders', 'read_pay')) return events;
  return events.map((event) => ({
    ...event,
    details: Object.fromEntries(
      Object.entries(event.details).filter(([name]) => DETAILS_FOR_MERCHANTS.some((shown) => shown === name)),
    ),
  }));
}

export function messagesOf({ db }: Reading, orderIds: readonly number[]): Promise<OrderMessage[]> {
  return db
    .selectFrom('order_events')
    .select([
      'id',
      'order_id',
      'actor_id',
      'actor_name',
      'occurred_at',
      sql<string>`details->>'text'`.as('text'),
    ])
    .where(isAnyOf('order_id', orderIds))
    .where('event_type', '=', 'message')
    .orderBy('id')
    .execute();
}

export const readMessages = (reading: Reading, orderId: number): Promise<OrderMessage[]> =>
  messagesOf(reading, [orderId]);

/** A message is a line of the log, so it reaches everyone who watches the order. One from outside the office raises a ticket. */
export async function logMessage(
  work: Work,
  orderId: number,
  text: string,
  report: PhoneReport = {},
): Promise<void> {
  await logEvent(work, orderId, { ...report, event_type: 'message', details: { text } });
  if (may(work.actor, 'tickets', 'read')) return;
  await raiseTicket(work, 'message', orderId, text);
  await work.db
    .updateTable('orders')
    .set({ unread_messages: sql`unread_messages + 1` })
    .where('id', '=', orderId)
    .execute();
}

/** Read by one is read by the whole office. Any that came after `lastId` stay unread. Reading is no edit, so the version stays. */
export async function markMessagesRead(work: Work, orderId: number, lastId: number): Promise<void> {
  const { unread_messages } = await lockOrder(work, orderId);
  const later = (await readMessages(work, orderId)).filter(({ id }) => id > lastId).length;
  if (later >= unread_messages) return;
  await work.db.updateTable('orders').set({ unread_messages: later }).where('id', '=', orderId).execute();
  work.announce('orders', orderId);
}

export async function addMessage(work: Work, orderId: number, text: string): Promise<OrderMessage> {
  await lockOrder(work, orderId);
  await logMessage(work, orderId, text);
  return (await readMessages(work, orderId)).at(-1) as OrderMessage;
}
