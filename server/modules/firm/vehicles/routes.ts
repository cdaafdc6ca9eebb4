import { fleetVehicle } from '../../../../domain/entities/fleetVehicle.ts';
import { pickRoute, recordRoutes } from '../../platform/records/routes.ts';
import type { Api } from '../../platform/routes/route.ts';
import { documents } from './documents.ts';
import { vehicles } from './rules.ts';

export function vehicleRoutes(api: Api): void {
  recordRoutes(api, vehicles);
  pickRoute(api, fleetVehicle, ['transport_type', 'city_id']);
  recordRoutes(api, documents);
}
