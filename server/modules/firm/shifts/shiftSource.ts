import { sql } from 'kysely';
import { storedShape } from '../../../../domain/entities/entity.ts';
import { rosteredShift, shift } from '../../../../domain/entities/shift.ts';
import { type RecordSource, rowsWithNames } from '../../platform/records/readRecords.ts';
import { vehicleOfShift } from '../vehicles/driving.ts';
import { dayIn, hasLapsed } from '../vehicles/lapses.ts';
import { clockedSeconds, dropCount } from './hours.ts';

const SPAN = {
  userId: sql.ref('shifts.user_id'),
  from: sql.ref('shifts.starts_at'),
  to: sql.ref('shifts.ends_at'),
};

/** Shifts with what came of them. */
export const shiftSource: RecordSource = {
  entity: rosteredShift,
  rows(reading) {
    const isCurrent = sql`(starts_at <= ${reading.now} and ends_at > ${reading.now})`;
    const whileCurrent = sql`from driver_states where driver_states.user_id = shifts.user_id and ${isCurrent}`;
    const isOver = sql`ends_at <= ${reading.now}`;
    // Whose usual vehicle it was at the time is not kept.
    const vehicleId = sql`case when ${isOver} then shifts.vehicle_id else ${vehicleOfShift()} end`;
    const day = dayIn(sql`shifts.city_id`, sql`greatest(shifts.starts_at, ${reading.now})`);
    return rowsWithNames(reading, 'shifts', storedShape(shift)).select([
      vehicleId.as('driven_vehicle_id'),
      sql`(select plate from vehicles where id = ${vehicleId})`.as('vehicle_plate'),
      sql`case when ${isOver} then null
        when (select off_road from vehicles where id = ${vehicleOfShift()}) then 'off_road'
        when ${hasLapsed({ userId: sql`shifts.user_id`, vehicleId: vehicleOfShift() }, day)} then 'documents' end`.as(
        'obstacle',
      ),
      isCurrent.as('current'),
      sql`case when user_id is null or not ${isCurrent} then null
        when exists (select ${whileCurrent} and clocked_in_at is not null) then 'clocked_in'
        else 'clocked_out' end`.as('clock_status'),
      sql`(select recorded_at ${whileCurrent})`.as('gps_at'),
      dropCount(SPAN).as('drops'),
      sql`extract(epoch from ends_at - starts_at)::int`.as('rostered_seconds'),
      clockedSeconds(SPAN, reading.now).as('clocked_seconds'),
    ]);
  },
};
