import { type Expression, type SqlBool, sql } from 'kysely';
import type {
  BoardBackdrop,
  DriverRoute,
  LaneStop,
  LiveOrder,
  Trail,
} from '../../../../domain/dispatch/board.ts';
import { LIVE_ORDER_FIELDS, TRAIL_POINTS } from '../../../../domain/dispatch/liveFields.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { orderSource } from '../../lifecycle/orders/orderSource.ts';
import { isTodaysOrder } from '../../lifecycle/orders/todaysOrders.ts';
import { RUNS_IN_TURN } from '../../lifecycle/runs/stops.ts';
import { selectRecords } from '../../platform/records/readRecords.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';

const TRAIL_MINUTES = 30;
const COMPLETED_MINUTES = 8 * 60;

export function briefOrders(reading: Reading, condition: Expression<SqlBool>): Promise<LiveOrder[]> {
  return selectRecords(reading, orderSource)
    .clearSelect()
    .select(LIVE_ORDER_FIELDS)
    .where(condition)
    .$castTo<LiveOrder>()
    .execute();
}

/** Today's work, or with `day` the live orders of that day. */
export const ordersOfDay = (reading: Reading, day?: string): Promise<LiveOrder[]> =>
  briefOrders(reading, day ? sql`live and day = ${day}` : isTodaysOrder(reading));

export const completedOrders = (reading: Reading): Promise<LiveOrder[]> =>
  briefOrders(reading, sql`not live and ended_at > ${addMinutes(reading.now, -COMPLETED_MINUTES)}`);

function visibleDrivers({ actor }: Reading, ids?: readonly number[]): Expression<unknown> {
  return sql`(select id from users where ${inScope(actor, 'users')} and ${ids ? isAnyOf('id', ids) : sql`true`})`;
}

/** The routes of these drivers, or of all, without the stops of orders that the reader may not see. */
export async function boardRoutes(reading: Reading, driverIds?: readonly number[]): Promise<DriverRoute[]> {
  // Row by row, by key: as joins, these are planned by statistics that may be from a night with no stop open.
  const { rows } = await sql<LaneStop & { driver_id: number }>`
    select runs.user_id as driver_id, stops.job_id, stops.order_id, stops.run_id, stops.eta_at,
      (select kind from jobs where jobs.id = stops.job_id)
    from runs cross join lateral (select * from stops where run_id = runs.id and status = 'open' offset 0) as stops
    where runs.ended_at is null and runs.released_at is not null and runs.user_id in ${visibleDrivers(reading, driverIds)}
      and (select ${inScope(reading.actor, 'orders')} from orders where orders.id = stops.order_id)
    order by ${RUNS_IN_TURN}, stops.sequence`.execute(reading.db);
  const routes = new Map<number, DriverRoute>();
  for (const { driver_id, ...stop } of rows) {
    const route = routes.get(driver_id) ?? { driver_id, stops: [] };
    route.stops.push(stop);
    routes.set(driver_id, route);
  }
  return [...routes.values()];
}

export async function recentTrails(reading: Reading, driverIds?: readonly number[]): Promise<Trail[]> {
  const { rows } = await sql<Trail>`
    select id as driver_id, json_agg(json_build_object('lat', lat, 'lng', lng) order by recorded_at) as points
    from ${visibleDrivers(reading, driverIds)} as drivers, lateral (
      select lat, lng, recorded_at from positions
      where user_id = drivers.id and recorded_at > ${addMinutes(reading.now, -TRAIL_MINUTES)}
      order by recorded_at desc limit ${sql.lit(TRAIL_POINTS)}) as recent
    group by id`.execute(reading.db);
  return rows;
}

export async function readBackdrop(reading: Reading): Promise<BoardBackdrop> {
  const { db, actor, now } = reading;
  async function named<T>(table: string, ...more: string[]): Promise<T[]> {
    const columns = sql.join(['id', 'name', ...more].map((name) => sql.ref(name)));
    const query = sql<T>`select ${columns} from ${sql.table(table)}
      where archived_at is null and ${inScope(actor, table)} order by name`;
    return (await query.execute(db)).rows;
  }
  const rostered = await sql<{ user_id: number }>`select distinct user_id from shifts
    where archived_at is null and starts_at <= ${now} and ends_at > ${now}
      and user_id in ${visibleDrivers(reading)}`.execute(db);
  return {
    companies: await named('companies'),
    service_areas: await named('service_areas', 'coordinates'),
    way_points: await named('way_points', 'location'),
    rostered_driver_ids: rostered.rows.map(({ user_id }) => user_id),
  };
}
