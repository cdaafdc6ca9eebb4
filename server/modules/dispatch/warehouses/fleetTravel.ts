import { LRUCache } from 'lru-cache';
import type { Point } from '../../../../domain/geo/points.ts';
import { speedOf, type Vehicle } from '../../../../domain/geo/travel.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import type { Travel } from '../../../planning/routes/problem.ts';
import type { MatrixOptions } from '../../geo/travel/travelTimes.ts';
import { estimateFor, modeOf, roadTimesFor } from '../../geo/travel/travelTimesFor.ts';

export const VAN: Vehicle = { transport_type: 'van', speed: null };

/** The matrices that a fleet needs, and how each vehicle reads them. */
export interface FleetTravel {
  travel: Record<string, Travel>;
  motionOf: (vehicle: Vehicle) => { profile: string; speedFactor?: number };
}

/** Each move in a draft asks for the same matrices again. */
const matrices = new LRUCache<string, Travel>({ max: 4, ttl: 1_800_000, ttlAutopurge: true });

/** Vehicles with no router share one estimate, each at its own speed. */
export async function fleetTravel(
  settings: Settings,
  fleet: readonly Vehicle[],
  points: readonly Point[],
  options: MatrixOptions,
): Promise<FleetTravel> {
  const motionOf: FleetTravel['motionOf'] = (vehicle) =>
    roadTimesFor(settings, vehicle)
      ? { profile: modeOf(vehicle) }
      : { profile: 'estimate', speedFactor: speedOf(vehicle) / speedOf(VAN) };
  const { travel_source, router_url, router_bicycle_url, router_foot_url } = settings;
  const travel: Record<string, Travel> = {};
  for (const vehicle of fleet) {
    const { profile } = motionOf(vehicle);
    if (travel[profile]) continue;
    const times = roadTimesFor(settings, vehicle) ?? estimateFor(VAN);
    const routers = [travel_source, router_url, router_bicycle_url, router_foot_url];
    const key = JSON.stringify([profile, routers, points]);
    travel[profile] = matrices.get(key) ?? (await times.matrix(points, options));
    matrices.set(key, travel[profile]);
  }
  return { travel, motionOf };
}
