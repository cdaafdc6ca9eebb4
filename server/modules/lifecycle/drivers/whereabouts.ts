import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import type { Point } from '../../../../domain/geo/points.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import type { Candidate } from '../../../planning/eligibility.ts';
import type { Reading } from '../../platform/work/work.ts';

export const lastStop = sql<{ location: Point; done_at: Instant }>`(select location, done_at from jobs
  where jobs.user_id = users.id and done_at is not null order by done_at desc limit 1)`;

export const heardAt: RawBuilder<Instant | null> = sql`greatest(recorded_at, last_stop.done_at)`;

/** The newer of the last position and the last stop made. If both are from before this spell of work, the waypoint. */
export const whereabouts: RawBuilder<Point | null> = sql`coalesce(
  case when ${heardAt} < clocked_in_at - interval '15 minutes' then way_points.location end,
  case when recorded_at is null or last_stop.done_at > recorded_at then last_stop.location end,
  driver_states.location, way_points.location)`;

export function whereaboutsOf(
  { db }: Reading,
  driverId: number,
): Promise<Pick<Candidate, 'location' | 'transport_type' | 'speed'>> {
  return db
    .selectFrom('users')
    .leftJoin('driver_states', 'driver_states.user_id', 'users.id')
    .leftJoin('way_points', 'way_points.id', 'users.way_point_id')
    .leftJoinLateral(lastStop.as('last_stop'), (join) => join.onTrue())
    .select(['transport_type', 'speed', whereabouts.as('location')])
    .where('users.id', '=', driverId)
    .executeTakeFirstOrThrow();
}
