import { TRANSPORT_TYPES } from '../geo/travel.ts';
import { DOCUMENT_STATES } from './document.ts';
import { defineEntity, type RecordOf } from './entity.ts';
import * as field from './fields.ts';
import { optional, preset } from './fields.ts';

/** One van, car or bike, with a plate. The `Vehicle` of `geo/travel.ts` is only a way of getting about. */
export const fleetVehicle = defineEntity({
  name: 'vehicles',
  bodyKey: 'vehicle',
  writable: {
    plate: field.code(),
    name: optional(field.line()),
    transport_type: preset(field.choice(TRANSPORT_TYPES), 'van'),
    city_id: optional(field.ref('cities')),
    /** Whose own or usual vehicle it is. They drive it when their shift names none. */
    user_id: optional(field.ref('users')),
    capacity: optional(field.weight()),
    volume_capacity: optional(field.volume()),
    parcel_capacity: optional(field.integer(1, 100_000)),
    /** For a day out. */
    fixed_cost: optional(field.money()),
    cost_per_km: optional(field.perKilometre()),
    cost_per_hour: optional(field.money()),
    off_road: preset(field.flag(), false),
    off_road_reason: optional(field.note()),
  },
  readOnly: {},
  title: ['plate', 'name'],
  columns: ['plate', 'name', 'transport_type', 'user_id', 'capacity', 'volume_capacity', 'parcel_capacity'],
  filters: ['transport_type', 'city_id'],
  search: ['plate', 'name', 'user_id'],
});

export type FleetVehicle = RecordOf<typeof fleetVehicle>;

/** A vehicle as it is read, with what its documents and checks say. */
export const vehicleReport = defineEntity({
  ...fleetVehicle,
  replyName: 'VehicleReport',
  readOnly: {
    /** Both are of the document that runs out first. */
    documents_state: optional(field.choice(DOCUMENT_STATES)),
    valid_through: optional(field.day()),
    odometer: optional(field.odometer()),
    checked_at: optional(field.instant()),
  },
  title: ['plate', 'name'],
  columns: ['plate', 'name', 'transport_type', 'user_id', 'capacity', 'odometer', 'checked_at'],
  filters: ['documents_state', 'off_road', 'transport_type', 'city_id'],
  search: ['plate', 'name', 'user_id'],
});

export type VehicleReport = RecordOf<typeof vehicleReport>;
