import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import { nth } from '../../../../domain/collections/lists.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import type { Point } from '../../../../domain/geo/points.ts';
import { VAN } from '../../../../domain/geo/travel.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { later } from '../../../../domain/time/instants.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { Candidate } from '../../../planning/eligibility.ts';
import type { Start } from '../../../planning/routeTiming.ts';
import { drivingAt } from '../../firm/vehicles/driving.ts';
import { loadTravel, type TravelIn } from '../../geo/travel/CityTravel.ts';
import type { Reading } from '../../platform/work/work.ts';

export const lastStop = sql<{ location: Point; done_at: Instant }>`(select location, done_at from jobs
  where jobs.user_id = users.id and done_at is not null order by done_at desc limit 1)`;

export const heardAt: RawBuilder<Instant | null> = sql`greatest(recorded_at, last_stop.done_at)`;

/** The newer of the last position and the last stop made. If both are from before this spell of work, the waypoint. */
export const whereabouts: RawBuilder<Point | null> = sql`coalesce(
  case when ${heardAt} < clocked_in_at - interval '15 minutes' then way_points.location end,
  case when recorded_at is null or last_stop.done_at > recorded_at then last_stop.location end,
  driver_states.location, way_points.location)`;

export type Whereabouts = Pick<
  Candidate,
  'id' | 'city_id' | 'location' | 'transport_type' | 'speed' | 'break_until'
>;

export function whereaboutsOf({ db, now }: Reading, driverIds: readonly number[]): Promise<Whereabouts[]> {
  return db
    .selectFrom('users')
    .leftJoin('driver_states', 'driver_states.user_id', 'users.id')
    .leftJoin('way_points', 'way_points.id', 'users.way_point_id')
    .leftJoinLateral(lastStop.as('last_stop'), (join) => join.onTrue())
    .innerJoinLateral(drivingAt(now), (join) => join.onTrue())
    .select([
      'users.id',
      'users.city_id',
      'driving.transport_type',
      'driving.speed',
      'break_until',
      whereabouts.as('location'),
    ])
    .where(isAnyOf('users.id', driverIds))
    .execute();
}

export const freeAt = ({ break_until }: Pick<Whereabouts, 'break_until'>, now: Instant): Instant =>
  later(now, break_until ?? now);

/** Where and when a driver's route begins, and how they get about. */
export function startFrom(travelIn: TravelIn, driver: Omit<Whereabouts, 'id'>): Start {
  const travel = travelIn(driver);
  return { location: driver.location, at: freeAt(driver, travel.now), timing: travel.timingOf(driver) };
}

export const whereIs = async (reading: Reading, driverId: number): Promise<Point | null> =>
  nth(await whereaboutsOf(reading, [driverId]), 0).location;

export async function startOf(reading: Reading, driverId: number): Promise<Start> {
  return startFrom(await loadTravel(reading), nth(await whereaboutsOf(reading, [driverId]), 0));
}

export async function startOfRun(
  reading: Reading,
  { user_id, city_id, starts_at, done_count }: Pick<Run, 'user_id' | 'city_id' | 'starts_at' | 'done_count'>,
): Promise<Start> {
  const start = user_id
    ? await startOf(reading, user_id)
    : startFrom(await loadTravel(reading), { ...VAN, city_id, location: null });
  // Where a driver is now says nothing of where they will be tomorrow.
  const isAhead = starts_at !== null && starts_at > reading.now && done_count === 0;
  return isAhead ? { ...start, at: starts_at, location: null } : start;
}
