import type { SelectQueryBuilder } from 'kysely';
import { sql } from 'kysely';
import type { DetailName, OrderEvent } from '../../../../domain/orders/events.ts';
import type { OrderMessage } from '../../../../domain/orders/parts.ts';
import type { Database } from '../../../db/tables.ts';
import { selectionOf } from '../../platform/records/inPieces.ts';
import type { Listing } from '../../platform/records/sendList.ts';
import { may } from '../../platform/work/viewer.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { lockOrder } from '../orders/orderRows.ts';
import { logEvent, logOf, type PhoneReport } from './events.ts';
import { raiseTicket } from './raiseTicket.ts';

/** An event's other details can speak of pay and of other drivers, so they are for those who run the board. */
const DETAILS_FOR_MERCHANTS: DetailName[] = [
  'from',
  'forced',
  'rejected',
  'after_edit',
  'booked_with',
  'reason',
  'resolution_additional_info',
  'driver_name',
  'way_point_name',
  'changes',
  'pickup_changes',
  'price_for_company',
  'cash',
  'order_id',
  'number',
  'text',
  'stars',
  'proof',
  'occasion',
  'channel',
  'reported',
  'moved_to',
  'leave_with',
];

/** A phone shows the end of a long conversation. */
const LATEST_MESSAGES = 50;

export function listLog(reading: Reading, orderId: number): Listing<OrderEvent> {
  const forMerchant = (event: OrderEvent): OrderEvent => ({
    ...event,
    details: Object.fromEntries(
      Object.entries(event.details).filter(([name]) => DETAILS_FOR_MERCHANTS.some((shown) => shown === name)),
    ),
  });
  const present = may(reading.actor, 'orders', 'read_pay') ? undefined : forMerchant;
  return { name: 'events', ...selectionOf(logOf(reading, orderId), ['details']), present };
}

const messages = ({ db }: Reading): SelectQueryBuilder<Database, 'order_events', OrderMessage> =>
  db
    .selectFrom('order_events')
    .select([
      'id',
      'order_id',
      'actor_id',
      'actor_name',
      'occurred_at',
      sql<string>`details->>'text'`.as('text'),
    ])
    .where('event_type', '=', 'message');

/** The latest of each order's. */
export function messagesOf(reading: Reading, orderIds: readonly number[]): Promise<OrderMessage[]> {
  const latest = sql<boolean>`id = any(array(select latest.id from unnest(${orderIds}::int[]) as wanted, lateral (
    select id from order_events where order_id = wanted and event_type = 'message'
    order by id desc limit ${sql.lit(LATEST_MESSAGES)}) as latest))`;
  return messages(reading).where(latest).orderBy('id').execute();
}

export const listMessages = (reading: Reading, orderId: number): Listing<OrderMessage> => ({
  name: 'messages',
  ...selectionOf(messages(reading).where('order_id', '=', orderId).orderBy('id')),
});

/** A message is a line of the log, so it reaches everyone who watches the order. One from outside the office raises a ticket. */
export async function logMessage(
  work: Work,
  orderId: number,
  text: string,
  report: PhoneReport = {},
): Promise<void> {
  await logEvent(work, orderId, { ...report, event_type: 'message', details: { text } });
  if (may(work.actor, 'tickets', 'read')) return;
  await raiseTicket(work, 'message', orderId, { text });
  await work.db
    .updateTable('orders')
    .set({ unread_messages: sql`unread_messages + 1` })
    .where('id', '=', orderId)
    .execute();
}

/** Read by one is read by the whole office. Any that came after `lastId` stay unread. Reading is no edit, so the version stays. */
export async function markMessagesRead(work: Work, orderId: number, lastId: number): Promise<void> {
  const { unread_messages } = await lockOrder(work, orderId);
  const { later } = await messages(work)
    .clearSelect()
    .select(sql<number>`count(*)`.as('later'))
    .where('order_id', '=', orderId)
    .where('id', '>', lastId)
    .executeTakeFirstOrThrow();
  if (later >= unread_messages) return;
  await work.db.updateTable('orders').set({ unread_messages: later }).where('id', '=', orderId).execute();
  work.announce('orders', orderId);
}

export async function addMessage(work: Work, orderId: number, text: string): Promise<OrderMessage> {
  await lockOrder(work, orderId);
  await logMessage(work, orderId, text);
  return messages(work)
    .where('order_id', '=', orderId)
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirstOrThrow();
}
