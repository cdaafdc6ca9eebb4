import { type Expression, type SqlBool, sql } from 'kysely';
import type { Occasion } from '../../../../domain/field/customerMessages.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { Reading } from '../../platform/work/work.ts';

/** In minutes since 1970. On a route that was built by hand it is the day's beginning. */
const PLANNED_MINUTE = sql<number>`(select extract(epoch from coalesce((select max(scheduled_at) from stops
    where run_id = runs.id and order_id = orders.id and status = 'open'), day::timestamp at time zone 'UTC')) / 60
  from runs where id = orders.run_id)::int`;
/** A customer is told again when their planned time has moved by this much. */
const NEWS_MINUTES = 30;

/** Running late is said once, however many attempts follow. */
const ONCE_FOR_EACH: Partial<Record<Occasion, Expression<number>>> = {
  running_late: sql`0`,
  scheduled: sql`coalesce((select max(attempt) from customer_messages where order_id = orders.id and occasion = 'scheduled'),
    ${PLANNED_MINUTE})`,
};

/**
 * Queues what each order's company has turned on for the occasion, once for each attempt at the delivery.
 * An order that another client holds is left out, so the caller either holds it or comes round again.
 */
export async function queueMessages(
  { db, now }: Reading,
  occasion: Occasion,
  orders: Expression<SqlBool>,
  dueAt: Instant = now,
): Promise<void> {
  const attempt = ONCE_FOR_EACH[occasion] ?? sql`attempts`;
  await sql`
    insert into customer_messages (order_id, occasion, channel, attempt, due_at)
    select orders.id, occasion, channel, ${attempt}, ${dueAt}::timestamptz
    from orders
    join message_templates on message_templates.company_id = orders.company_id and occasion = ${occasion} and enabled
    join jobs on jobs.order_id = orders.id and main and kind = 'delivery'
    where ${orders} and case channel when 'email' then email else phone end is not null
    for key share of orders skip locked
    on conflict do nothing`.execute(db);
}

/** Tells the customers of these orders their planned time, unless they have been told much the same. */
export async function queuePlannedTimes(
  reading: Reading,
  orders: Expression<SqlBool>,
  dueAt?: Instant,
): Promise<void> {
  await sql`
    delete from customer_messages as told using orders
    where ${orders} and told.order_id = orders.id and occasion = 'scheduled'
      and abs(attempt - ${PLANNED_MINUTE}) >= ${sql.lit(NEWS_MINUTES)}`.execute(reading.db);
  await queueMessages(reading, 'scheduled', orders, dueAt);
}

/** An order that left with a driver, and is now for another day, is news again on that day. */
export async function forgetMessagesOfTheDay(
  { db }: Reading,
  orderId: number,
  attempt: number,
): Promise<void> {
  await sql`delete from customer_messages where order_id = ${orderId} and (occasion = 'running_late'
    or occasion in ('out_for_delivery', 'nearly_there') and attempt = ${attempt})`.execute(db);
}

const OCCASION_OF: Record<string, Occasion | undefined> = {
  pickup_done: 'out_for_delivery',
  delivery_done: 'delivered',
  attempt_failed: 'failed',
};

/** In the transaction of the change itself, so that neither is stored without the other. */
export async function queueMessagesFor(
  reading: Reading,
  events: readonly { order_id: number; event_type: string; order_status?: string }[],
): Promise<void> {
  const occasionOf = (event: (typeof events)[number]): Occasion | undefined =>
    OCCASION_OF[event.order_status ?? event.event_type];
  for (const occasion of new Set(events.flatMap((event) => occasionOf(event) ?? []))) {
    const ids = events.filter((event) => occasionOf(event) === occasion).map(({ order_id }) => order_id);
    await queueMessages(reading, occasion, isAnyOf('orders.id', ids));
  }
}
