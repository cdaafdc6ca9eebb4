import { sql } from 'kysely';
import type { EventDetails } from '../../../../domain/orders/events.ts';
import { WEBHOOK_EVENTS } from '../../../../domain/platform/webhookEvents.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { json } from '../../../db/expressions.ts';
import type { Reading } from '../../platform/work/work.ts';

interface Logged {
  order_id: number;
  event_type: string;
  order_status?: string;
  occurred_at: Instant;
  details: Partial<EventDetails>;
}

/** What a recipient chose, but for their own words. */
const choiceIn = ({ moved_to, leave_with }: Logged['details']): object => ({ ...moved_to, leave_with });

/** In the transaction of the change itself, so that none is missed and none is sent for a change that did not happen. */
export async function queueWebhooks({ db, now }: Reading, events: readonly Logged[]): Promise<void> {
  const told = events
    .map(({ order_id, event_type, order_status, occurred_at, details }, turn) => ({
      order_id,
      name: order_status ?? event_type,
      order_status,
      occurred_at,
      choice: choiceIn(details),
      turn,
    }))
    .filter(({ name }) => WEBHOOK_EVENTS.some((known) => known === name));
  if (told.length === 0) return;
  await sql`
    insert into webhook_deliveries (company_id, order_id, due_at, created_at, payload)
    select company_id, orders.id, ${now}::timestamptz, ${now}::timestamptz, jsonb_build_object(
      'type', 'order.' || event.name, 'timestamp', occurred_at, 'data', jsonb_build_object(
        'id', orders.id, 'company_id', company_id, 'number', number, 'external_id', external_id,
        'reference', reference, 'metadata', metadata, 'status', coalesce(order_status, status)) || choice)
    from jsonb_to_recordset(${json(told)}) as event (order_id int, name text, order_status text, occurred_at text, choice jsonb, turn int)
    cross join lateral (select * from orders where orders.id = event.order_id offset 0) as orders
    join companies on companies.id = company_id
    where middleware_url is not null and event.name <> all(middleware_muted)
    order by turn`.execute(db);
}
