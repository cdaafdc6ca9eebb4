import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { defineEntity, type RecordOf } from '../entities/entity.ts';
import * as field from '../entities/fields.ts';
import { CHECK_ITEMS } from '../field/vehicleChecks.ts';
import { TRANSPORT_TYPES } from '../geo/travel.ts';

/** What a driver found. It is never edited. */
export const vehicleCheck = defineEntity({
  name: 'vehicle_checks',
  bodyKey: 'vehicle_check',
  writable: {},
  readOnly: {
    vehicle_id: field.ref('vehicles'),
    user_id: field.ref('users'),
    city_id: field.optional(field.ref('cities')),
    checked_at: field.instant(),
    faults: field.choices(CHECK_ITEMS),
    unsafe: field.flag(),
    odometer: field.optional(field.odometer()),
    /** The reading is less than the one before it. */
    odometer_fell: field.flag(),
    note: field.optional(field.note()),
    picture_ids: z.array(z.int()),
  },
  title: [],
  columns: ['checked_at', 'user_id', 'faults', 'unsafe', 'odometer', 'note'],
  filters: ['unsafe'],
  search: ['note', 'user_id', 'vehicle_id'],
});

export type VehicleCheck = RecordOf<typeof vehicleCheck>;

/** The shifts and routes that count on a vehicle and are not over, the earliest first. */
export const vehicleWorkReply = named(
  'VehicleWork',
  z.object({
    shifts: z.array(z.object({ id: z.int(), starts_at: field.instant(), user_name: z.string().nullable() })),
    runs: z.array(z.object({ id: z.int(), route_alias: z.string().nullable(), user_name: z.string() })),
  }),
);
export type VehicleWork = z.output<typeof vehicleWorkReply>;

/** The one that a driver has now, or is about to take out. */
export const driverVehicleReply = named(
  'DriverVehicle',
  z.object({
    id: z.int(),
    plate: z.string(),
    transport_type: z.enum(TRANSPORT_TYPES),
    off_road: z.boolean(),
    odometer: z.int().nullable(),
    /** When this driver last checked it. */
    checked_at: field.instant().nullable(),
  }),
);
export type DriverVehicle = z.output<typeof driverVehicleReply>;
