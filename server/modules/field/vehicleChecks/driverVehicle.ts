import { sql } from 'kysely';
import type { DriverDay } from '../../../../domain/field/driverDay.ts';
import { addMinutes, type Instant } from '../../../../domain/time/instants.ts';
import { drivingAt } from '../../firm/vehicles/driving.ts';
import { dayIn, hasLapsed } from '../../firm/vehicles/lapses.ts';
import { lastOdometer } from '../../firm/vehicles/sources.ts';
import type { Reading, Work } from '../../platform/work/work.ts';

/** A driver checks their van before the shift starts. */
const MINUTES_AHEAD = 180;
/** How stale `shown_at` may get, so that a phone that asks every minute seldom causes a write. */
const SHOWN_MINUTES = 60;

type Driven = Pick<DriverDay, 'vehicle' | 'has_lapsed'>;

/** That of their present shift, or of one that starts soon, or else their usual one. */
export async function vehicleOfDriver({ db, now }: Reading, driverId: number): Promise<Driven> {
  const at = sql`coalesce((select greatest(min(starts_at), ${now}) from shifts where user_id = ${driverId}
    and archived_at is null and ends_at > ${now} and starts_at < ${addMinutes(now, MINUTES_AHEAD)}), ${now})`;
  const holders = { userId: driverId, vehicleId: sql`driving.vehicle_id` };
  const { vehicle_id, has_lapsed } = await db
    .selectFrom('users')
    .innerJoinLateral(drivingAt(at), (join) => join.onTrue())
    .select(['vehicle_id', hasLapsed(holders, dayIn(sql`day_city_id`, now)).as('has_lapsed')])
    .where('id', '=', driverId)
    .executeTakeFirstOrThrow();
  if (!vehicle_id) return { vehicle: null, has_lapsed };
  const vehicle = await db
    .selectFrom('vehicles')
    .select(['id', 'plate', 'transport_type', 'off_road', lastOdometer(sql`vehicles.id`).as('odometer')])
    .select(
      sql<Instant | null>`(select max(checked_at) from vehicle_checks
        where vehicle_id = vehicles.id and user_id = ${driverId})`.as('checked_at'),
    )
    .where('id', '=', vehicle_id)
    .executeTakeFirst();
  return { vehicle: vehicle ?? null, has_lapsed };
}

/** Notes which it was, so that their check is taken even if the office has given them another by the time it is sent. */
export async function showVehicle(work: Work, driverId: number): Promise<Driven> {
  const driven = await vehicleOfDriver(work, driverId);
  if (driven.vehicle)
    await sql`insert into shown_vehicles (user_id, vehicle_id, shown_at)
      select ${driverId}, id, ${work.now} from vehicles where id = ${driven.vehicle.id} and not exists (select from shown_vehicles
        where user_id = ${driverId} and vehicle_id = vehicles.id and shown_at > ${addMinutes(work.now, -SHOWN_MINUTES)})
      for key share on conflict (user_id, vehicle_id) do update set shown_at = excluded.shown_at`.execute(
      work.db,
    );
  return driven;
}
