import type { Generated } from 'kysely';
import type { FleetDocument } from '../../../domain/entities/document.ts';
import type { FleetVehicle } from '../../../domain/entities/fleetVehicle.ts';
import type { VehicleCheck } from '../../../domain/firm/vehicles.ts';
import type { FormerCosts } from '../../../domain/margins/pastVehicle.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { RecordTable, Table } from './table.ts';

export interface VehicleTables {
  /** `plate_key` is the plate without its case, spaces and dashes. */
  vehicles: RecordTable<FleetVehicle & { plate_key: string; former_costs: Generated<FormerCosts[]> }>;
  /** Each change of a vehicle's usual driver. The one that it was entered with has no `since`. */
  vehicle_drivers: {
    id: Generated<number>;
    vehicle_id: number;
    user_id: number | null;
    since: string | null;
  };
  /** `warned_of` is the last thing that staff were told of its present date. */
  documents: RecordTable<FleetDocument & { warned_of: 'expiring' | 'lapsed' | null }>;
  vehicle_checks: RecordTable<Omit<VehicleCheck, 'odometer_fell' | 'picture_ids'> & { client_id: string }>;
  check_pictures: Table<{
    id: number;
    check_id: number;
    position: number;
    content_type: string;
    file: string;
    content: Uint8Array | null;
    received_at: Instant;
  }>;
  /** What a driver's app was last told to check, so that a check made with no signal outlives a change of vehicle. */
  shown_vehicles: Table<{ user_id: number; vehicle_id: number; shown_at: Instant }>;
}
