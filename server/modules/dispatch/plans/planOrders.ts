import { type Expression, type SqlBool, sql } from 'kysely';
import { MOST_PLANNED_ORDERS, type PlanOrder } from '../../../../domain/dispatch/planning.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import { fullName } from '../../../db/expressions.ts';
import { inScope } from '../../platform/records/scope.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { settingsForAll } from '../../platform/settings/settingsFor.ts';
import type { Reading } from '../../platform/work/work.ts';
import { LOAD_COLUMNS } from '../runs/roundRules.ts';

/** It has no route or driver, and is not on its way to a depot. */
export const IS_WAITING = sql<boolean>`(orders.status in ('open', 'dispatching', 'queued') and orders.ended_at is null
  and orders.run_id is null and orders.via_place_id is null)`;

/** An order waits where its own pickup is, which after scanning in is not the site that it was booked at. */
export const isCollectedAt = (placeId: number): Expression<SqlBool> =>
  sql`exists (select from jobs as own where order_id = orders.id and main and kind = 'pickup' and own.place_id = ${placeId})`;

/** Those that meet `chosen`, and the rest of their bookings that wait on the same day. */
export const withTheirBookings = (chosen: Expression<SqlBool>): Expression<SqlBool> =>
  sql`orders.id = any(array(with chosen as (select id, booking_id, day from orders where ${chosen})
    select id from chosen
    union select id from orders where ${IS_WAITING} and (booking_id, day) in (select booking_id, day from chosen)))`;

const PICKUP = sql<PlanOrder['pickup']>`(select json_build_object('place_id', place_id,
    'is_warehouse', coalesce((select warehouse from places where places.id = place_id), false),
    'address_line_1', address_line_1, 'location', location, 'service_seconds', service_seconds,
    'window_start_at', to_char(window_start_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
    'window_end_at', to_char(window_end_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'))
  from jobs as own where order_id = orders.id and main and kind = 'pickup')`;

/** Those that meet `condition` and that the reader may see. */
export async function loadPlanOrders(reading: Reading, condition: Expression<SqlBool>): Promise<PlanOrder[]> {
  const { db, actor } = reading;
  const chosen = db.selectFrom('orders').selectAll().where(condition).where(inScope(actor, 'orders'));
  const rows = await db
    .selectFrom(chosen.as('orders'))
    .innerJoin('jobs', (join) =>
      join.on(sql<boolean>`jobs.order_id = orders.id and jobs.main and jobs.kind = 'delivery'`),
    )
    .leftJoin('bookings', 'bookings.id', 'orders.booking_id')
    .select([
      'orders.id',
      'version',
      'number',
      'company_id',
      'run_id',
      'booking_id',
      'city_id',
      'orders.place_id',
    ])
    .select(['job_at', 'ready_at', 'day', 'deadline_at', 'deadline_typed'])
    .select(['address_line_1', 'window_start_at', 'window_end_at', 'service_seconds'])
    .select(LOAD_COLUMNS)
    .select([
      fullName('jobs').as('name'),
      sql<PlanOrder['location']>`case when located then location end`.as('location'),
      PICKUP.as('pickup'),
      sql<boolean>`dispatcher_policy = 'single'`.as('is_single'),
      sql<boolean>`coalesce(in_sequence, false)`.as('in_sequence'),
      sql<boolean>`coalesce(return_order_id = orders.id, false)`.as('is_way_back'),
      sql<number>`coalesce((select priority from services where id = service_id), 0)`.as('priority'),
      sql<boolean>`exists (select from services where id = service_id
        and (deadline_minutes is not null or deadline_time is not null))`.as('has_service_rule'),
    ])
    .orderBy('orders.id')
    .limit(MOST_PLANNED_ORDERS + 1)
    .execute();
  if (rows.length > MOST_PLANNED_ORDERS)
    throw conflict('too_many_pre_orders', { limit: MOST_PLANNED_ORDERS });
  if (rows.length === 0) return [];

  const settingsOf = await settingsForAll(reading, rows);
  return rows.map(({ city_id, place_id, deadline_typed, has_service_rule, ...order }) => {
    const usual = addMinutes(order.job_at, settingsOf({ ...order, city_id, place_id }).deadline_minutes);
    const isFallback =
      order.deadline_at === usual ||
      (deadline_typed === false && !has_service_rule && order.deadline_at > usual);
    return {
      ...order,
      has_usual_deadline: !deadline_typed && !order.window_end_at && isFallback,
    };
  });
}
