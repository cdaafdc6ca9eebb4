import { sql } from 'kysely';
import type { Point } from '../../../../domain/geo/points.ts';
import type { Vehicle } from '../../../../domain/geo/travel.ts';
import type { CollectionTimes } from '../../../../domain/orders/collection.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { GeoWarning } from '../../../../domain/orders/placement.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { drivingAt } from '../../firm/vehicles/driving.ts';
import type { Reading } from '../../platform/work/work.ts';

/** The phone's position counts as the door's if it is so fresh and so sure. */
const FIX = { secondsBefore: 90, secondsAfter: 10, metres: 50 };

type Visit = Pick<
  Job,
  'kind' | 'address_line_1' | 'address_line_2' | 'postal_code' | 'service_seconds' | 'window_start_at'
>;

/** A stop that its driver has made and reported. */
export interface FinishedStop extends Visit, Vehicle, CollectionTimes {
  id: number;
  city_id: number;
  company_id: number;
  geo_warnings: GeoWarning[];
  location: Point;
  is_planned: boolean;
  /** The goods were handed over at the order's own drop-off. */
  is_delivered: boolean;
  planned_at: Instant | null;
  given_at: Instant | null;
  arrived_at: Instant | null;
  closed_at: Instant;
  /** The stop before it on its run. */
  left_from: Point | null;
  left_at: Instant | null;
  fix: Point | null;
}

/** Leaves out those that the office closed, or that have been reopened: they say nothing of the road. */
export async function finishedStops({ db }: Reading, ids: readonly number[]): Promise<FinishedStop[]> {
  const lastEvent = (status: unknown): unknown => sql`(select max(occurred_at) from order_events
    where order_id = stops.order_id and order_status = ${status} and occurred_at <= stops.closed_at)`;
  const { rows } = await sql<FinishedStop>`
    select stops.id, stops.planned_at, stops.closed_at, own.*, visit.*, run.*, before.*,
      ${lastEvent(sql`'assigned'`)} as given_at, ${lastEvent(sql`visit.kind || '_arrived'`)} as arrived_at,
      (select jsonb_build_object('lat', lat, 'lng', lng) from positions
        where user_id = run.user_id and coalesce(accuracy, 0) <= ${sql.lit(FIX.metres)}
          and recorded_at between stops.closed_at - make_interval(secs => ${sql.lit(FIX.secondsBefore)})
            and stops.closed_at + make_interval(secs => ${sql.lit(FIX.secondsAfter)})
        order by recorded_at > stops.closed_at, abs(extract(epoch from recorded_at - stops.closed_at)) limit 1) as fix
    from stops
    cross join lateral (select city_id, company_id, geo_warnings, ready_at, job_at, deadline_at, distance
      from orders where id = stops.order_id limit 1) as own
    cross join lateral (select kind, address_line_1, address_line_2, postal_code, location, service_seconds, window_start_at,
        main and kind = 'delivery' and done_at is not distinct from stops.closed_at as is_delivered
      from jobs where id = stops.job_id limit 1) as visit
    cross join lateral (select user_id, kind = 'planned' as is_planned, driving.transport_type, driving.speed
      from runs join users on users.id = user_id cross join lateral ${drivingAt(sql`stops.closed_at`)}
      where runs.id = stops.run_id limit 1) as run
    left join lateral (select (select location from jobs where id = job_id) as left_from, closed_at as left_at
      from stops as other where run_id = stops.run_id and status = 'done' and (closed_at, sequence) < (stops.closed_at, stops.sequence)
      order by closed_at desc, sequence desc limit 1) as before on true
    where stops.id = any(${ids}::int[]) and stops.status = 'done' and visit.location is not null
      and exists (select from order_events
        where order_id = stops.order_id and occurred_at = stops.closed_at and actor_id = run.user_id
          and (order_status = visit.kind || '_done' or event_type in ('attempt_failed', 'returned')) offset 0)
    order by stops.closed_at`.execute(db);
  return rows;
}
