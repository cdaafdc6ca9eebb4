import { type AliasedRawBuilder, type Expression, type RawBuilder, sql } from 'kysely';
import type { TransportType } from '../../../../domain/geo/travel.ts';
import type { Instant } from '../../../../domain/time/instants.ts';

// Who drives what, as pieces of SQL, so that one query can ask it of many drivers or shifts.

type Value = Expression<unknown>;

/** The driver's usual vehicle, unless a shift has taken it for some of that time. */
const usualVehicle = (userId: Value, from: Value, to: Value, type: Value): RawBuilder<number | null> =>
  sql`(select usual.id from vehicles as usual
    where usual.user_id = ${userId} and usual.archived_at is null and coalesce(usual.transport_type = ${type}, true)
      and not exists (select from shifts as lent where lent.vehicle_id = usual.id and lent.archived_at is null
        and lent.ends_at > ${from} and (lent.starts_at < ${to} or lent.starts_at = ${from})))`;

/**
 * The id of the vehicle of the surrounding query's shift: the one that it names, or else its driver's usual one.
 * A shift of another transport type does not use the usual one.
 */
export function vehicleOfShift(shift = 'shifts'): RawBuilder<number | null> {
  const its = (column: string): Value => sql.ref(`${shift}.${column}`);
  return sql`coalesce(${its('vehicle_id')},
    ${usualVehicle(its('user_id'), its('starts_at'), its('ends_at'), its('transport_type'))})`;
}

interface Driving {
  vehicle_id: number | null;
  transport_type: TransportType | null;
  speed: number | null;
  capacity: number | null;
  volume_capacity: number | null;
  parcel_capacity: number | null;
  is_off_road: boolean;
  /** The shift's, the driver's or the vehicle's: the one whose days count. */
  day_city_id: number | null;
}

/**
 * How the surrounding query's `users` get about at an instant, to join laterally. For each of many shifts,
 * pass their `starts_at`. A driver's own speed and capacity are for their own transport type.
 */
export function drivingAt(instant: Value | Instant): AliasedRawBuilder<Driving, 'driving'> {
  const at = sql`${instant}::timestamptz`;
  const type = sql`coalesce(driven.transport_type, worked.transport_type, users.transport_type)`;
  const isOwnType = sql`(driven.id is null or coalesce(driven.transport_type = users.transport_type, true))`;
  // No shift is longer than a week, which keeps the search from going back through all of a driver's.
  return sql<Driving>`(select driven.id as vehicle_id, ${type} as transport_type,
      case when ${isOwnType} then users.speed end as speed,
      coalesce(driven.capacity, case when ${isOwnType} then users.capacity end) as capacity,
      driven.volume_capacity, driven.parcel_capacity, coalesce(driven.off_road, false) as is_off_road,
      coalesce(worked.city_id, users.city_id, driven.city_id) as day_city_id
    from (select) as always
    left join lateral (select covering.id, covering.transport_type, covering.city_id, ${vehicleOfShift('covering')} as vehicle_id
      from shifts as covering where covering.user_id = users.id and covering.archived_at is null
        and covering.starts_at between ${at} - interval '168 hours' and ${at} and covering.ends_at > ${at} limit 1) as worked on true
    left join lateral (select * from vehicles where vehicles.id =
      case when worked.id is null then ${usualVehicle(sql`users.id`, at, at, sql`null`)} else worked.vehicle_id end
      limit 1) as driven on true)`.as('driving');
}
