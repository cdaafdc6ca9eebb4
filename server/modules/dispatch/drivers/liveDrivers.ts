import type { LiveDriver } from '../../../../domain/dispatch/drivers.ts';
import { fullName } from '../../../db/expressions.ts';
import { drivingAt } from '../../firm/vehicles/driving.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';

/** The active drivers in the reader's scope, clocked in or not. */
export function liveDrivers({ db, actor, now }: Reading): Promise<LiveDriver[]> {
  return db
    .selectFrom('users')
    .leftJoin('driver_states', 'driver_states.user_id', 'users.id')
    .innerJoinLateral(drivingAt(now), (join) => join.onTrue())
    .select([
      'id',
      fullName('users').as('name'),
      'mobile',
      'driving.transport_type',
      'city_id',
      'way_point_id',
      'service_area_ids',
    ])
    .select(['clocked_in_at', 'break_until', 'location', 'recorded_at'])
    .where((row) => row.and({ user_type: 'driver', status: 'active' }))
    .where('archived_at', 'is', null)
    .where(inScope(actor, 'users'))
    .orderBy('name')
    .execute();
}
