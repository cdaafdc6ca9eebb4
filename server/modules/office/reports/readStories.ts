import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import { groupBy, nth } from '../../../../domain/collections/lists.ts';
import { MEASURES } from '../../../../domain/reports/metrics.ts';
import { orderFacts } from '../../../../domain/reports/orderFacts.ts';
import type { OrderStory, Pickup, StatusChange } from '../../../../domain/reports/orderStory.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { localHour } from '../../../../domain/time/localTime.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { FactRow } from '../../../db/tables/reports.ts';
import { IS_MOVE, IS_PICKUP_MADE } from '../../lifecycle/orders/pastTimes.ts';
import type { Reading } from '../../platform/work/work.ts';

export function byOrder<T extends { order_id: number | null }>(rows: readonly T[]): (id: number) => T[] {
  const groups = groupBy(rows, ({ order_id }) => order_id);
  return (id) => groups.get(id) ?? [];
}

export const linesOf = ({ db }: Reading, ids: readonly number[]): Promise<OrderStory['lines']> =>
  db
    .selectFrom('money_lines')
    .select(['order_id', 'kind', 'reason', 'amount', 'user_id'])
    .where(isAnyOf('order_id', ids))
    .orderBy('id')
    .execute();

type OfOrder<T> = T & { order_id: number };

async function dropOffsOf(
  { db }: Reading,
  ids: readonly number[],
): Promise<OfOrder<OrderStory['delivery']>[]> {
  const { rows } = await sql<OfOrder<OrderStory['delivery']>>`
    select order_id, user_id, done_at, window_start_at, window_end_at, (
      select planned_at from stops
      where stops.order_id = jobs.order_id and job_id = jobs.id and closed_at = jobs.done_at and stops.status = 'done'
      order by stops.id desc limit 1) as planned_at
    from jobs where main and kind = 'delivery' and ${isAnyOf('order_id', ids)}`.execute(db);
  return rows;
}

async function pickupsOf({ db }: Reading, ids: readonly number[]): Promise<OfOrder<Pickup>[]> {
  const { rows } = await sql<OfOrder<Pickup>>`
    select stops.order_id, main, closed_at as done_at, window_start_at, window_end_at,
      (select starts_at from runs where id = run_id) as run_starts_at
    from stops cross join lateral (select * from jobs where id = job_id limit 1) as jobs
    where ${isAnyOf('stops.order_id', ids)} and ${IS_PICKUP_MADE} order by stops.id`.execute(db);
  return rows;
}

/** A reason that was typed is a row of the dashboard, so only its beginning counts. */
const REASON = sql`coalesce(details ->> 'reason', left(trim(regexp_replace(details ->> 'resolution_additional_info', '\\s+', ' ', 'g')), 80))`;

async function movesOf({ db }: Reading, ids: readonly number[]): Promise<OfOrder<StatusChange>[]> {
  const { rows } = await sql<OfOrder<StatusChange>>`
    select order_id, coalesce(order_status, 'on_hold') as status,
      case when order_status is null then 'delivery_arrived' else details ->> 'from' end as "from", ${REASON} as reason, occurred_at as at
    from order_events where ${IS_MOVE} and ${isAnyOf('order_id', ids)} order by id`.execute(db);
  return rows;
}

/** The facts of these orders as they stand now. */
export async function freshFacts(reading: Reading, ids: readonly number[]): Promise<FactRow[]> {
  const { db } = reading;
  const ofPickup = (column: string): RawBuilder<Instant | null> =>
    sql`(select ${sql.ref(column)} from jobs where order_id = orders.id and main and kind = 'pickup')`;
  const orders = await db
    .selectFrom('orders')
    .select(['id', 'city_id', 'day', 'company_id', 'service_area_id', 'place_id', 'past_times'])
    .select(['created_at', 'job_at', 'deadline_at', 'ready_at', 'distance', 'ended_at'])
    .select([
      ofPickup('window_start_at').as('window_start_at'),
      ofPickup('window_end_at').as('window_end_at'),
      sql<string>`(select time_zone from cities where id = city_id)`.as('time_zone'),
      sql<number | null>`(select stars from ratings where order_id = orders.id)`.as('stars'),
    ])
    .where(isAnyOf('id', ids))
    .execute();
  const dropOffs = byOrder(await dropOffsOf(reading, ids));
  const pickups = byOrder(await pickupsOf(reading, ids));
  const moves = byOrder(await movesOf(reading, ids));
  const lines = byOrder(await linesOf(reading, ids));
  const offers = byOrder(
    await db
      .selectFrom('invitations')
      .select(['order_id', 'user_id', 'status', 'created_at'])
      .where(isAnyOf('order_id', ids))
      .where('status', 'in', ['accepted', 'declined', 'expired'])
      .execute(),
  );
  return orders.flatMap((order) => {
    const { id, city_id, company_id, stars } = order;
    const story = { order, times: order, past: order.past_times, stars, delivery: nth(dropOffs(id), 0) };
    const parts = { pickups: pickups(id), moves: moves(id), lines: lines(id), offers: offers(id) };
    return orderFacts({ ...story, ...parts }).map(
      ({ sums, job_at, ...facts }) =>
        ({
          ...{ order_id: id, city_id, company_id, counted_at: reading.now },
          hour: localHour(job_at, order.time_zone),
          service_area_id: order.service_area_id ?? 0,
          place_id: order.place_id ?? 0,
          ...facts,
          ...Object.fromEntries(MEASURES.map((name) => [name, sums[name] ?? 0])),
        }) as FactRow,
    );
  });
}
