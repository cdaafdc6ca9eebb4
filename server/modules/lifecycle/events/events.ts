import type { SelectQueryBuilder } from 'kysely';
import type { EventContent, EventOrigin, OrderEvent } from '../../../../domain/orders/events.ts';
import type { OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { insertRows } from '../../../db/expressions.ts';
import type { Database } from '../../../db/tables.ts';
import type { Actor } from '../../platform/work/viewer.ts';
import { userIdOf } from '../../platform/work/viewer.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { notifyOf } from './notifyOf.ts';
import { queueMessagesFor } from './queueMessages.ts';
import { queueNewsOfEvents } from './queueRouteNews.ts';
import { queueWebhooks } from './queueWebhooks.ts';

/** What a driver's phone says of an event besides its kind. */
export interface PhoneReport {
  occurred_at?: Instant;
  client_id?: string | null;
  job_id?: number | null;
}

export type NewEvent = PhoneReport & EventContent & { order_status?: OrderStatus };
export type NewOrderEvent = NewEvent & { order_id: number };

function originOf(actor: Actor): EventOrigin {
  if (!actor) return 'system';
  return actor.role === 'driver' ? 'mobile' : 'web';
}

export async function logEvents(work: Work, events: readonly NewOrderEvent[]): Promise<void> {
  if (events.length === 0) return;
  const rows = events.map((event) => ({
    ...event,
    details: event.details ?? {},
    origin: originOf(work.actor),
    actor_id: userIdOf(work.actor),
    actor_name: work.actor?.name,
    occurred_at: event.occurred_at ?? work.now,
    received_at: work.now,
  }));
  await insertRows('order_events', rows).execute(work.db);
  await queueMessagesFor(work, events);
  await queueWebhooks(work, rows);
  await queueNewsOfEvents(work, events);
  for (const event of events) {
    await notifyOf(work, event.order_id, event);
    work.announce('orders', event.order_id);
  }
}

export const logEvent = (work: Work, orderId: number, event: NewEvent): Promise<void> =>
  logEvents(work, [{ ...event, order_id: orderId }]);

export function logOf(
  { db }: Reading,
  orderId: number,
): SelectQueryBuilder<Database, 'order_events', OrderEvent> {
  return db
    .selectFrom('order_events')
    .select(['id', 'order_id', 'event_type', 'order_status', 'origin', 'actor_id', 'actor_name'])
    .select(['job_id', 'details', 'occurred_at', 'received_at'])
    .where('order_id', '=', orderId)
    .orderBy('id');
}

/** What happened to the order, without the corrections and messages, of which there can be any number and size. */
export const eventsOf = (reading: Reading, orderId: number): Promise<OrderEvent[]> =>
  logOf(reading, orderId).where('event_type', 'not in', ['corrected', 'message']).execute();

/** Without each arrival that was taken back, and the step that took it back. */
export function withoutUndone(log: readonly OrderEvent[]): OrderEvent[] {
  const steps = log.filter(({ order_status }) => order_status);
  const mistaken = new Set(
    steps.filter((step, index) => step.details.undone || steps[index + 1]?.details.undone),
  );
  return log.filter((event) => !mistaken.has(event));
}
