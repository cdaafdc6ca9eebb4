import { type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { ReportedStop, RouteStop } from '../../../../domain/dispatch/runs.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { fullName, isAnyOf } from '../../../db/expressions.ts';
import type { Database } from '../../../db/tables.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';

type StopQuery = SelectQueryBuilder<Database, 'stops' | 'jobs' | 'orders' | 'runs', RouteStop>;

/** A break begins when the stop before it is done, and is over once the driver sets off again. */
const breakLeft = (now: Instant): RawBuilder<number> => sql`case
  when stops.break_seconds = 0 or stops.status <> 'open'
    or orders.status in (jobs.kind || '_started', jobs.kind || '_arrived') then 0
  else (select case when bool_or(status = 'open' and sequence < stops.sequence) then stops.break_seconds
    else greatest(0, stops.break_seconds
      - coalesce(extract(epoch from ${now}::timestamptz - max(closed_at) filter (where status = 'done')), 0))::int end
    from stops as others where run_id = stops.run_id) end`;

/** A run that has left comes first, and then the one that is due to start soonest. */
export const RUNS_IN_TURN = sql`runs.started_at, coalesce(runs.starts_at, runs.created_at), runs.id`;

/** The limits keep these joins out of the search for a plan, which costs many times what the query does. */
function selectStops({ db, now }: Reading): StopQuery {
  return db
    .selectFrom('stops')
    .crossJoinLateral((row) =>
      row.selectFrom('jobs').selectAll('jobs').whereRef('jobs.id', '=', 'stops.job_id').limit(1).as('jobs'),
    )
    .crossJoinLateral((row) =>
      row
        .selectFrom('orders')
        .selectAll('orders')
        .whereRef('orders.id', '=', 'stops.order_id')
        .limit(1)
        .as('orders'),
    )
    .crossJoinLateral((row) =>
      row.selectFrom('runs').selectAll('runs').whereRef('runs.id', '=', 'stops.run_id').limit(1).as('runs'),
    )
    .select([
      'stops.id',
      'stops.run_id',
      'stops.job_id',
      'stops.order_id',
      'stops.eta_at',
      'stops.closed_at as done_at',
      'stops.scheduled_at',
      breakLeft(now).as('break_seconds'),
    ])
    .select([
      'orders.number as order_number',
      'orders.status as order_status',
      fullName('jobs').as('contact_name'),
    ])
    .select(['jobs.kind', 'jobs.address_line_1', 'jobs.postal_code', 'jobs.location', 'jobs.service_seconds'])
    .select(['jobs.window_start_at', 'jobs.window_end_at'])
    .select([
      'orders.status_at',
      // Goods on another van can be fetched at once. A planned run is loaded in one go, however late its customers' windows open.
      sql<Instant | null>`case when jobs.kind = 'pickup' and not jobs.main then orders.created_at
        when runs.kind = 'live' then orders.ready_at
        else coalesce(greatest(orders.ready_at, stops.ready_at, runs.starts_at), runs.created_at) end`.as(
        'ready_at',
      ),
      'orders.job_at',
      'orders.deadline_at',
      'orders.distance',
    ]);
}

/** For a reply. A route may serve several areas, and each sees its own stops. */
export async function seenStopsOf(reading: Reading, runId: number): Promise<RouteStop[]> {
  const stops = await stopsOfRun(reading, runId);
  if (!reading.actor?.areaIds) return stops;
  const orders = reading.db.selectFrom('orders').select('id').where(inScope(reading.actor, 'orders'));
  const seen = new Set(
    idsOf(
      await orders
        .where(
          isAnyOf(
            'id',
            stops.map(({ order_id }) => order_id),
          ),
        )
        .execute(),
    ),
  );
  return stops.filter(({ order_id }) => seen.has(order_id));
}

/** Done stops first, as they were made, then the rest as they are planned. */
export function stopsOfRun(reading: Reading, runId: number): Promise<RouteStop[]> {
  const stops = selectStops(reading).where('stops.run_id', '=', runId).where('stops.status', '!=', 'removed');
  const companyIds = reading.actor?.companyIds;
  const visible = companyIds ? stops.where(isAnyOf('orders.company_id', companyIds)) : stops;
  return visible.orderBy('stops.closed_at').orderBy('stops.sequence').execute();
}

/** A stop is done after a failed attempt too. The attempt's event has the same time. */
export async function withOutcomes({ db }: Reading, stops: RouteStop[]): Promise<ReportedStop[]> {
  const failures = await db
    .selectFrom('order_events')
    .select(['job_id', 'occurred_at'])
    .where(
      isAnyOf(
        'order_id',
        stops.map(({ order_id }) => order_id),
      ),
    )
    .where('event_type', '=', 'attempt_failed')
    .execute();
  return stops.map((stop) => ({
    ...stop,
    failed: failures.some(
      ({ job_id, occurred_at }) => job_id === stop.job_id && occurred_at === stop.done_at,
    ),
  }));
}

/** What each driver still has to do, in order, on the runs that have been released. */
export async function routesOf(
  reading: Reading,
  driverIds: readonly number[],
): Promise<Map<number, RouteStop[]>> {
  // Found first: a join that was planned while there were no runs would try each stop with each run.
  const runIds = sql`array(select id from runs
    where ${isAnyOf('user_id', driverIds)} and ended_at is null and released_at is not null)`;
  const stops = await selectStops(reading)
    .select('runs.user_id')
    .where(sql<boolean>`stops.run_id = any(${runIds})`)
    .where('stops.status', '=', 'open')
    .orderBy(RUNS_IN_TURN)
    .orderBy('stops.sequence')
    .execute();
  const routes = new Map(driverIds.map((id): [number, RouteStop[]] => [id, []]));
  for (const { user_id, ...stop } of stops) routes.get(user_id ?? 0)?.push(stop);
  return routes;
}

export async function routeOf(reading: Reading, driverId: number): Promise<RouteStop[]> {
  return (await routesOf(reading, [driverId])).get(driverId) ?? [];
}

export async function openStopsOf(reading: Reading, runId: number): Promise<RouteStop[]> {
  return (await stopsOfRun(reading, runId)).filter(({ done_at }) => !done_at);
}
