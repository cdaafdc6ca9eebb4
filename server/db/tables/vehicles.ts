import type { FleetDocument } from '../../../domain/entities/document.ts';
import type { FleetVehicle } from '../../../domain/entities/fleetVehicle.ts';
import type { RecordTable } from './table.ts';

export interface VehicleTables {
  /** `plate_key` is the plate without its case, spaces and dashes. */
  vehicles: RecordTable<FleetVehicle & { plate_key: string }>;
  /** `warned_of` is the last thing that staff were told of its present date. */
  documents: RecordTable<FleetDocument & { warned_of: 'expiring' | 'lapsed' | null }>;
}
