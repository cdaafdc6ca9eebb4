import { sql } from 'kysely';
import type { TicketStory } from '../../../../domain/dispatch/workInHand.ts';
import type { Ticket } from '../../../../domain/entities/ticket.ts';
import type { EventType, OrderEvent } from '../../../../domain/orders/events.ts';
import { fullName } from '../../../db/expressions.ts';
import { inHandOf } from '../../firm/workInHand/inHandOf.ts';
import { ordersWithParcels } from '../../firm/workInHand/readWorkInHand.ts';
import { logOf } from '../../lifecycle/events/events.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';

const ABOUT_GOODS: readonly EventType[] = [
  'status_change',
  'report_kept',
  'removed_from_run',
  'corrected',
  'split_from',
  'split_into',
  'handover_arranged',
  'handover_collected',
  'goods_replaced',
  'given_up_returned',
  'partly_delivered',
  'scanned_in',
  'returned',
];

/** What follows from a late step is not told beside it. */
async function sidesOf(reading: Reading, orderId: number): Promise<Pick<TicketStory, 'office' | 'street'>> {
  const log = await logOf(reading, orderId).where('event_type', 'in', ABOUT_GOODS).execute();
  const isEcho = (event: OrderEvent): boolean =>
    event.details.late === true ||
    (event.event_type === 'returned' &&
      log.some(
        ({ event_type, occurred_at }) => event_type === 'report_kept' && occurred_at === event.occurred_at,
      ));
  const told = log
    .filter((event) => !isEcho(event))
    .sort((a, b) => a.occurred_at.localeCompare(b.occurred_at));
  const isDrivers = ({ origin, details }: OrderEvent): boolean =>
    origin === 'mobile' || details.by_position === true;
  return { office: told.filter((event) => !isDrivers(event)), street: told.filter(isDrivers) };
}

async function contactOf(reading: Reading, driverId: number | null): Promise<TicketStory['driver']> {
  const driver = await reading.db
    .selectFrom('users')
    .leftJoin('driver_states', 'driver_states.user_id', 'users.id')
    .select(['id', fullName('users').as('name'), 'mobile', 'location', 'recorded_at'])
    .where('id', '=', driverId)
    .where(inScope(reading.actor, 'users'))
    .executeTakeFirst();
  return driver ?? null;
}

/** All that a person needs to settle a ticket about goods. A driver's position is given only while their silence is open. */
export async function storyOf(
  reading: Reading,
  { kind, status, order_id, driver_id }: Ticket,
): Promise<TicketStory> {
  const isSearch = kind === 'driver_silent' && status === 'open' && driver_id !== null;
  const contact = await contactOf(reading, driver_id);
  const orders = await ordersWithParcels(
    reading,
    isSearch ? inHandOf.users(driver_id) : sql`id = ${order_id}`,
  );
  const hasSides = kind === 'report_kept' && order_id !== null && orders.length > 0;
  return {
    driver: contact && (isSearch ? contact : { ...contact, location: null, recorded_at: null }),
    orders,
    ...(hasSides ? await sidesOf(reading, order_id) : { office: [], street: [] }),
  };
}
