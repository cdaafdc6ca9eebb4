import { type Expression, type RawBuilder, sql } from 'kysely';
import { documentReport, fleetDocument } from '../../../../domain/entities/document.ts';
import { storedShape } from '../../../../domain/entities/entity.ts';
import { fleetVehicle, vehicleReport } from '../../../../domain/entities/fleetVehicle.ts';
import { vehicleCheck } from '../../../../domain/firm/vehicles.ts';
import { type RecordSource, rowsWithNames } from '../../platform/records/readRecords.ts';
import { dayIn, documentState, IS_REPLACED, stateOn, validThrough } from './lapses.ts';

/** The latest reading rather than the highest, so that one slip of the thumb does not stand for good. */
export const lastOdometer = (vehicleId: Expression<unknown>, among = sql`true`): RawBuilder<number | null> =>
  sql`(select earlier.odometer from vehicle_checks as earlier
    where earlier.vehicle_id = ${vehicleId} and earlier.odometer is not null and ${among}
    order by earlier.checked_at desc, earlier.id desc limit 1)`;

export const vehicleSource: RecordSource = {
  entity: vehicleReport,
  rows(reading) {
    const lastDay = validThrough({ userId: null, vehicleId: sql`vehicles.id` });
    return rowsWithNames(reading, 'vehicles', storedShape(fleetVehicle)).select([
      stateOn(dayIn(sql`vehicles.city_id`, reading.now), lastDay).as('documents_state'),
      lastDay.as('valid_through'),
      lastOdometer(sql`vehicles.id`).as('odometer'),
      sql`(select max(checked_at) from vehicle_checks where vehicle_id = vehicles.id)`.as('checked_at'),
    ]);
  },
};

export const documentSource: RecordSource = {
  entity: documentReport,
  rows: (reading) =>
    rowsWithNames(reading, 'documents', storedShape(fleetDocument)).select([
      documentState(reading.now).as('state'),
      IS_REPLACED.as('replaced'),
    ]),
};

export const checkSource: RecordSource = {
  entity: vehicleCheck,
  rows(reading) {
    const { odometer_fell: _fell, picture_ids: _pictures, ...columns } = storedShape(vehicleCheck);
    const isBefore = sql`(earlier.checked_at, earlier.id) < (vehicle_checks.checked_at, vehicle_checks.id)`;
    const before = lastOdometer(sql`vehicle_checks.vehicle_id`, isBefore);
    return rowsWithNames(reading, 'vehicle_checks', columns).select([
      sql`coalesce(odometer < ${before}, false)`.as('odometer_fell'),
      sql`array(select id from check_pictures where check_id = vehicle_checks.id order by position)`.as(
        'picture_ids',
      ),
    ]);
  },
};
