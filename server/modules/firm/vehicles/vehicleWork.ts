import { sql } from 'kysely';
import type { VehicleWork } from '../../../../domain/firm/vehicles.ts';
import { fullName } from '../../../db/expressions.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';
import { drivingAt, vehicleOfShift } from './driving.ts';

/** Those that name it, and those of its usual driver that fall back on it. Only what the reader may see. */
export function shiftsOfVehicle({ db, actor, now }: Reading, id: number): Promise<VehicleWork['shifts']> {
  return db
    .selectFrom('shifts')
    .select(['id', 'starts_at'])
    .select(
      sql<string | null>`(select ${fullName('users')} from users where users.id = user_id)`.as('user_name'),
    )
    .where(sql<boolean>`(vehicle_id = ${id} or user_id = (select user_id from vehicles where id = ${id}))`)
    .where('ends_at', '>', now)
    .where('archived_at', 'is', null)
    .where(vehicleOfShift(), '=', id)
    .where(inScope(actor, 'shifts'))
    .orderBy('starts_at')
    .execute();
}

function runsOfVehicle({ db, actor, now }: Reading, id: number): Promise<VehicleWork['runs']> {
  const open = db
    .selectFrom('runs')
    .select(['id', 'route_alias', 'user_id', sql`greatest(starts_at, ${now})`.as('driven_at')])
    .where('ended_at', 'is', null)
    .where(inScope(actor, 'runs'));
  return db
    .selectFrom(open.as('open'))
    .innerJoin('users', 'users.id', 'open.user_id')
    .innerJoinLateral(drivingAt(sql`driven_at`), (join) => join.onTrue())
    .select(['open.id', 'route_alias', fullName('users').as('user_name')])
    .where('driving.vehicle_id', '=', id)
    .orderBy('driven_at')
    .orderBy('open.id')
    .execute();
}

export const workOfVehicle = async (reading: Reading, id: number): Promise<VehicleWork> => ({
  shifts: await shiftsOfVehicle(reading, id),
  runs: reading.actor?.closed.includes('runs') ? [] : await runsOfVehicle(reading, id),
});
