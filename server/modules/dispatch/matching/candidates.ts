import { type AliasedRawBuilder, type RawBuilder, sql } from 'kysely';
import type { Instant } from '../../../../domain/time/instants.ts';
import { fullName, isAnyOf } from '../../../db/expressions.ts';
import type { Candidate } from '../../../planning/eligibility.ts';
import { drivingAt } from '../../firm/vehicles/driving.ts';
import { dayIn, hasLapsed } from '../../firm/vehicles/lapses.ts';
import { IS_OPEN_INVITATION } from '../../lifecycle/drivers/invitations.ts';
import { heardAt, lastStop, whereabouts } from '../../lifecycle/drivers/whereabouts.ts';
import { IS_IN_HAND } from '../../lifecycle/orders/todaysOrders.ts';
import type { Reading } from '../../platform/work/work.ts';

/** The planned routes of the surrounding query's `users` that are not yet due to start, the soonest first. */
const laterRuns = (now: Instant): AliasedRawBuilder<{ run_ids: number[] }, 'later'> =>
  sql<{ run_ids: number[] }>`(select array(select id from runs where user_id = users.id and ended_at is null
    and starts_at > ${now} and done_count = 0 and stop_count > 0 order by starts_at) as run_ids offset 0)`.as(
    'later',
  );

const nextRound = (carried: RawBuilder<unknown>): RawBuilder<Candidate['next_round']> =>
  sql`(select json_build_object('starts_at', starts_at, 'free_at', (select max(eta_at) ${carried}),
      'ends_at', (select greatest(runs.starts_at, max(coalesce(eta_at, scheduled_at))) from stops where run_id = runs.id),
      'location', (select location from places where id = runs.place_id))
    from runs where id = later.run_ids[1])`;

/** The drivers with these ids, or else every driver who is clocked in. Their vehicle and documents are as of `at`. */
export function loadCandidates(
  { db, now }: Reading,
  ids?: readonly number[],
  at = now,
): Promise<Candidate[]> {
  const carried = sql`from orders where orders.user_id = users.id and ${IS_IN_HAND} and ended_at is null
    and coalesce(orders.run_id <> all(later.run_ids), true)`;
  const ofParcels = (total: RawBuilder<unknown>): RawBuilder<number> =>
    sql`case when coalesce(volume_capacity, parcel_capacity) is null then 0
      else (select coalesce(sum((select ${total} from parcels where order_id = orders.id)), 0)::float8 ${carried}) end`;
  const holders = { userId: sql`users.id`, vehicleId: sql`driving.vehicle_id` };
  const drivers = db
    .selectFrom('users')
    .leftJoin('driver_states', 'driver_states.user_id', 'users.id')
    .leftJoin('way_points', 'way_points.id', 'users.way_point_id')
    .leftJoinLateral(lastStop.as('last_stop'), (join) => join.onTrue())
    .innerJoinLateral(drivingAt(at), (join) => join.onTrue())
    .innerJoinLateral(laterRuns(now), (join) => join.onTrue())
    .select(['users.id', fullName('users').as('name'), 'users.city_id', 'service_area_ids', 'way_point_id'])
    .select(['driving.transport_type', 'driving.speed', 'driving.capacity', 'vehicle_id', 'is_off_road'])
    .select(['volume_capacity', 'parcel_capacity', whereabouts.as('location'), heardAt.as('heard_at')])
    .select([
      sql<Instant | null>`case when break_until > ${at} then break_until end`.as('break_until'),
      'later.run_ids as later_run_ids',
      nextRound(carried).as('next_round'),
      sql<boolean>`users.status = 'active'`.as('is_active'),
      sql<boolean>`clocked_in_at is not null`.as('is_clocked_in'),
      sql<boolean>`silent_since is not null`.as('is_silent'),
      sql<number[]>`users.exception_ids || array(
        select unnest(exception_ids) from exception_groups where id = any(users.exception_group_ids))`.as(
        'exception_ids',
      ),
      sql<number>`(select count(*) ${carried})`.as('order_count'),
      sql<number>`(select coalesce(sum(weight), 0) ${carried})`.as('load'),
      ofParcels(sql`sum(volume)`).as('volume_load'),
      ofParcels(sql`count(*)`).as('parcel_load'),
      hasLapsed(holders, dayIn(sql`day_city_id`, at)).as('has_lapsed'),
      sql<boolean>`exists (select ${carried} and dispatcher_policy = 'single')`.as('carries_single'),
      sql<number>`(select count(*) from invitations
        where user_id = users.id and ${IS_OPEN_INVITATION} and expires_at > ${now})`.as('offer_count'),
      sql<Instant | null>`(select ends_at from shifts as current
        where user_id = users.id and starts_at <= ${at} and ends_at > ${at}
          and not exists (select from shifts where user_id = users.id and starts_at = current.ends_at) limit 1)`.as(
        'shift_ends_at',
      ),
    ])
    .where('user_type', '=', 'driver')
    .where('users.archived_at', 'is', null)
    .orderBy('users.id');
  return (
    ids ? drivers.where(isAnyOf('users.id', ids)) : drivers.where('clocked_in_at', 'is not', null)
  ).execute();
}
