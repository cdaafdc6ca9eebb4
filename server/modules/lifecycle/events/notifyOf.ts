import { sql } from 'kysely';
import type { Notification } from '../../../../domain/entities/notification.ts';
import type { EventContent } from '../../../../domain/orders/events.ts';
import type { OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import { searchText } from '../../../../domain/text/search.ts';
import { userIdOf } from '../../platform/work/viewer.ts';
import type { Work } from '../../platform/work/work.ts';

/** Only what needs a person goes to the inbox. The rest is in the order's log. */
function kindOf(
  { actor }: Work,
  { event_type, order_status }: EventContent & { order_status?: OrderStatus },
): Notification['kind'] | undefined {
  if (order_status === 'order_cancelled' && actor?.role === 'dispatcher') return 'merchant_cancelled';
  return (['message', 'dispatch_exhausted', 'attempt_failed', 'recipient_moved'] as const).find(
    (kind) => kind === event_type,
  );
}

const FOR_CLERKS_TOO: Notification['kind'][] = ['message', 'attempt_failed', 'recipient_moved'];

/** Tells whoever runs the order's area. */
export async function notifyOf(
  work: Work,
  orderId: number,
  event: EventContent & { order_status?: OrderStatus },
): Promise<void> {
  const kind = kindOf(work, event);
  if (!kind) return;
  const message = event.event_type === 'message' ? event.details.text : null;
  const senderId = userIdOf(work.actor);
  const { rows } = await sql<{ id: number }>`
    insert into notifications (user_id, sender_id, order_id, kind, message, search_text, created_at, updated_at)
    select users.id, ${senderId}, orders.id, ${kind}, ${message}, ${searchText([message])}, ${work.now}, ${work.now}
    from users, orders
    where orders.id = ${orderId} and users.status = 'active' and users.archived_at is null
      and users.id is distinct from ${senderId}
      and case user_type
        when 'admin' then true
        when 'dispatcher' then ${FOR_CLERKS_TOO.includes(kind)} and exists (
          select from user_permissions where user_id = users.id and company_id = orders.company_id)
        else user_type in ('manager', 'controller')
          and (service_area_ids = '{}' or orders.service_area_id = any(service_area_ids))
      end
    returning id`.execute(work.db);
  for (const { id } of rows) work.announce('notifications', id);
}
