import { sql } from 'kysely';
import { nth } from '../../../../domain/collections/lists.ts';
import type { RouteNewsKind } from '../../../../domain/field/talk.ts';
import type { EventContent } from '../../../../domain/orders/events.ts';
import { needsDriver } from '../../../../domain/orders/lifecycle.ts';
import { json } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';

// What others change on a released route waits here to be pushed to its driver. A driver's own doing is no news to
// them, and one whom it concerns besides is told to stop.

interface RouteNews {
  order_id: number;
  kind: RouteNewsKind;
  /** If left out, whoever has the order on their route now. */
  user_id?: number;
}

/** The fields that a driver goes by. */
const AT_THE_DOOR = [
  'address_line_1',
  'address_line_2',
  'location',
  'phone',
  'note',
  'window_start_at',
  'window_end_at',
  'cash_due',
  'parcels',
];

async function queue({ db, actor, now }: Work, news: readonly RouteNews[]): Promise<void> {
  if (news.length === 0 || actor?.role === 'driver') return;
  await sql`
    insert into scheduler.route_news (user_id, order_id, kind, created_at)
    select told, order_id, kind, ${now} from (
      select order_id, kind, coalesce(news.user_id,
        (select user_id from orders where id = order_id and live and not awaits_release)) as told
      from jsonb_to_recordset(${json(news)}) as news (order_id int, kind text, user_id int)) as news
    where told in (select user_id from push_subscriptions)`.execute(db);
}

const driverOf = ({ user_id, live, awaits_release }: OrderRow): number | null =>
  live && !awaits_release ? user_id : null;

function newsOfMove(before: OrderRow, after: OrderRow): RouteNews[] {
  const [was, is] = [driverOf(before), driverOf(after)];
  const to = (user_id: number | null, kind: RouteNewsKind): RouteNews[] =>
    user_id ? [{ order_id: after.id, kind, user_id }] : [];
  if (was !== is) return [...to(was, 'removed'), ...to(is, 'added')];
  if (before.status === after.status) return [];
  if (after.status === 'order_cancelled') return to(is, 'cancelled');
  if (after.status === 'on_hold') return to(is, 'held');
  return before.status === 'on_hold' && needsDriver(after.status) ? to(is, 'resumed') : [];
}

/** Both lists have the same orders in the same places. */
export const queueNewsOfMoves = (
  work: Work,
  before: readonly OrderRow[],
  after: readonly OrderRow[],
): Promise<void> =>
  queue(
    work,
    before.flatMap((order, index) => newsOfMove(order, nth(after, index))),
  );

function kindOf(event: EventContent): RouteNewsKind | undefined {
  if (event.event_type === 'customer_note') return 'customer_note';
  if (event.event_type === 'recipient_instructed') return 'changed';
  if (event.event_type === 'stops_reordered') return 'reordered';
  if (event.event_type !== 'corrected') return undefined;
  const changes = { ...event.details.changes, ...event.details.pickup_changes };
  return AT_THE_DOOR.some((name) => name in changes) ? 'changed' : undefined;
}

export function queueNewsOfEvents(
  work: Work,
  events: readonly (EventContent & { order_id: number })[],
): Promise<void> {
  const news = events.flatMap((event) => {
    const kind = kindOf(event);
    return kind ? [{ order_id: event.order_id, kind }] : [];
  });
  return queue(work, news);
}
