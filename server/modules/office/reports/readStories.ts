import { sql } from 'kysely';
import { MEASURES } from '../../../../domain/reports/metrics.ts';
import { type OrderStory, orderFacts, type StatusChange } from '../../../../domain/reports/orderFacts.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { FactRow } from '../../../db/tables/reports.ts';
import type { Reading } from '../../platform/work/work.ts';

export function byOrder<T extends { order_id: number | null }>(rows: readonly T[]): (id: number) => T[] {
  const groups = new Map<number | null, T[]>();
  for (const row of rows) groups.get(row.order_id)?.push(row) ?? groups.set(row.order_id, [row]);
  return (id) => groups.get(id) ?? [];
}

export const linesOf = ({ db }: Reading, ids: readonly number[]): Promise<OrderStory['lines']> =>
  db
    .selectFrom('money_lines')
    .select(['order_id', 'kind', 'reason', 'amount', 'user_id'])
    .where(isAnyOf('order_id', ids))
    .orderBy('id')
    .execute();

type VisitRow = OrderStory['pickup'] & { order_id: number; kind: string };

async function visitsOf({ db }: Reading, ids: readonly number[]): Promise<VisitRow[]> {
  const { rows } = await sql<VisitRow>`
    select order_id, kind, user_id, done_at, window_start_at, window_end_at, planned_at, run_starts_at
    from jobs left join lateral (
      select planned_at, (select starts_at from runs where id = run_id) as run_starts_at from stops
      where stops.order_id = jobs.order_id and job_id = jobs.id and closed_at = jobs.done_at and stops.status = 'done'
      order by stops.id desc limit 1) as stop on true
    where main and ${isAnyOf('order_id', ids)}`.execute(db);
  return rows;
}

async function movesOf(
  { db }: Reading,
  ids: readonly number[],
): Promise<(StatusChange & { order_id: number })[]> {
  const { rows } = await sql<StatusChange & { order_id: number }>`
    select order_id, order_status as status, details ->> 'from' as "from", details ->> 'reason' as reason, occurred_at as at
    from order_events where event_type = 'status_change' and ${isAnyOf('order_id', ids)} order by id`.execute(
    db,
  );
  return rows;
}

/** The facts of these orders as they stand now. */
export async function freshFacts(reading: Reading, ids: readonly number[]): Promise<FactRow[]> {
  const { db } = reading;
  const orders = await db
    .selectFrom('orders')
    .select(['id', 'city_id', 'day', 'company_id', 'service_area_id', 'place_id'])
    .select(['created_at', 'job_at', 'deadline_at', 'ready_at', 'distance', 'ended_at'])
    .select([
      sql<number>`extract(hour from job_at at time zone (select time_zone from cities where id = city_id))::int`.as(
        'hour',
      ),
      sql<number | null>`(select stars from ratings where order_id = orders.id)`.as('stars'),
    ])
    .where(isAnyOf('id', ids))
    .execute();
  const visits = byOrder(await visitsOf(reading, ids));
  const moves = byOrder(await movesOf(reading, ids));
  const lines = byOrder(await linesOf(reading, ids));
  const offers = byOrder(
    await db
      .selectFrom('invitations')
      .select(['order_id', 'user_id', 'status'])
      .where(isAnyOf('order_id', ids))
      .where('status', 'in', ['accepted', 'declined', 'expired'])
      .execute(),
  );

  return orders.map((order) => {
    const { id, city_id, day, hour, company_id, stars } = order;
    const visit = (kind: string): VisitRow => visits(id).find((each) => each.kind === kind) as VisitRow;
    const story = { order, stars, moves: moves(id), lines: lines(id), offers: offers(id) };
    const { sums, ...facts } = orderFacts({ ...story, pickup: visit('pickup'), delivery: visit('delivery') });
    return {
      ...{ order_id: id, city_id, day, hour, company_id, counted_at: reading.now },
      service_area_id: order.service_area_id ?? 0,
      place_id: order.place_id ?? 0,
      ...facts,
      ...Object.fromEntries(MEASURES.map((name) => [name, sums[name] ?? 0])),
    } as FactRow;
  });
}
