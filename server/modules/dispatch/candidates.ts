import { sql } from 'kysely';
import type { Point } from '../../../domain/geo.ts';
import type { Settings } from '../../../domain/settings/index.ts';
import { fullName, isAnyOf } from '../../db/expressions.ts';
import type { OrderRow } from '../../db/tables/orders.ts';
import type { Candidate, Demand } from '../../planning/eligibility.ts';
import type { Reading } from '../../work.ts';

/** The drivers with these ids, or else every driver who is clocked in. */
export function loadCandidates({ db }: Reading, ids?: readonly number[]): Promise<Candidate[]> {
  const carried = sql`from orders where orders.user_id = users.id and live and ended_at is null`;
  const drivers = db
    .selectFrom('users')
    .leftJoin('driver_states', 'driver_states.user_id', 'users.id')
    .leftJoin('way_points', 'way_points.id', 'users.way_point_id')
    .select([
      'users.id',
      fullName('users').as('name'),
      'users.city_id',
      'service_area_ids',
      'transport_type',
      'capacity',
    ])
    .select([
      sql<boolean>`users.status = 'active'`.as('is_active'),
      sql<boolean>`clocked_in_at is not null`.as('is_clocked_in'),
      sql<Point | null>`coalesce(driver_states.location, way_points.location)`.as('location'),
      sql<number[]>`users.exception_ids || array(
        select unnest(exception_ids) from exception_groups where id = any(users.exception_group_ids))`.as(
        'exception_ids',
      ),
      sql<number>`(select count(*) ${carried})`.as('order_count'),
      sql<number>`(select coalesce(sum(weight), 0) ${carried})`.as('load'),
      sql<boolean>`exists (select ${carried} and dispatcher_policy = 'single')`.as('carries_single'),
    ])
    .where('user_type', '=', 'driver')
    .where('users.archived_at', 'is', null);
  return (
    ids ? drivers.where(isAnyOf('users.id', ids)) : drivers.where('clocked_in_at', 'is not', null)
  ).execute();
}

export async function demandOf(
  { db }: Reading,
  order: Omit<OrderRow, 'tracking_key'>,
  settings: Settings,
): Promise<Demand> {
  const base = await db
    .selectFrom('way_points')
    .select('exception_ids')
    .where('id', '=', order.way_point_id ?? 0)
    .executeTakeFirst();
  const service = await db
    .selectFrom('services')
    .select('transport_types')
    .where('id', '=', order.service_id ?? 0)
    .executeTakeFirst();
  // Whoever takes one order of a booking takes the rest.
  const companions = order.booking_id
    ? await db
        .selectFrom('orders')
        .select('weight')
        .where('booking_id', '=', order.booking_id)
        .where('id', '!=', order.id)
        .where('ended_at', 'is', null)
        .execute()
    : [];
  return {
    city_id: order.city_id,
    service_area_id: order.service_area_id,
    transport_types: service?.transport_types ?? [],
    exception_ids: [...order.exception_ids, ...(base?.exception_ids ?? [])],
    weight: [order, ...companions].reduce((total, { weight }) => total + (weight ?? 0), 0),
    is_single: order.dispatcher_policy === 'single',
    max_orders: settings.max_orders_per_driver,
  };
}
