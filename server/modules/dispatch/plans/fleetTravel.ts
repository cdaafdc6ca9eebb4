import { LRUCache } from 'lru-cache';
import { range, sum } from '../../../../domain/collections/lists.ts';
import { type Motion, motionOf, NO_PACE, type Pace } from '../../../../domain/geo/pace.ts';
import { type Point, spotOf } from '../../../../domain/geo/points.ts';
import { modeOf, speedOf, VAN, type Vehicle } from '../../../../domain/geo/travel.ts';
import { addSeconds } from '../../../../domain/time/instants.ts';
import { type Travel, UNREACHABLE } from '../../../planning/routes/problem.ts';
import type { CityTravel } from '../../geo/travel/CityTravel.ts';
import { estimateMatrix } from '../../geo/travel/estimateMatrix.ts';
import type { Matrix, MatrixOptions } from '../../geo/travel/fetchMatrix.ts';
import type { RoadTimes } from '../../geo/travel/RoadTimes.ts';

/** A route has one pace, which is that of its first hours. */
const HOURS_OF_A_ROUTE = 4;

/** The matrices that a fleet needs, and how each vehicle reads them. */
export interface FleetTravel {
  travel: Record<string, Travel>;
  /** For a route that leaves in so many seconds. */
  motionOf: (vehicle: Vehicle, leaves: number) => { profile: string; speedFactor: number };
  pace: Pace;
  /** Whether any of its times are the estimate's. */
  estimated: boolean;
}

/** Each move in a draft asks for the same matrix again. */
const estimates = new LRUCache<string, Matrix>({ max: 2, ttl: 1_800_000, ttlAutopurge: true });

async function estimateFor(points: readonly Point[], options: MatrixOptions): Promise<Matrix> {
  const key = points.map(spotOf).join();
  const matrix = estimates.get(key) ?? (await estimateMatrix(points, speedOf(VAN), options));
  estimates.set(key, matrix);
  return matrix;
}

/** A map has an edge, and an order beyond it must still go out. Its legs are the estimate's, at the router's pace. */
function pastTheEdge(onMap: Matrix, estimate: Matrix, vehicle: Vehicle): Matrix {
  const { speed, slowdown } = motionOf(NO_PACE, vehicle, 0);
  const fill = (name: 'durations' | 'distances', factor: number): Int32Array =>
    onMap[name].map((value, cell) =>
      value === UNREACHABLE ? Math.round((estimate[name][cell] ?? 0) * factor) : value,
    );
  return {
    size: onMap.size,
    durations: fill('durations', speedOf(VAN) / speed / slowdown),
    distances: fill('distances', 1),
  };
}

/** Vehicles with no roads share one estimate, each at its own speed. */
export async function fleetTravel(
  city: CityTravel,
  fleet: readonly Vehicle[],
  points: readonly Point[],
  { byEstimate, ...options }: MatrixOptions & { byEstimate?: boolean | null },
): Promise<FleetTravel> {
  const roadsFor = (vehicle: Vehicle): RoadTimes | null => (byEstimate ? null : city.roadsFor(vehicle));
  const profileOf = (vehicle: Vehicle): string => (roadsFor(vehicle) ? modeOf(vehicle) : 'estimate');
  // Settled now, as a new map may come while the plan is made.
  const profiles = new Map(fleet.map((vehicle) => [modeOf(vehicle), profileOf(vehicle)]));
  const travel: Record<string, Travel> = {};
  let estimated = false;
  for (const vehicle of fleet) {
    const profile = profiles.get(modeOf(vehicle)) ?? 'estimate';
    if (travel[profile]) continue;
    const roads = profile === 'estimate' ? null : roadsFor(vehicle);
    const matrix = await (roads ? roads.matrix(points, options) : estimateFor(points, options));
    const hasEdge = roads && roads === city.mapRoadsFor(vehicle) && matrix.durations.includes(UNREACHABLE);
    travel[profile] = hasEdge ? pastTheEdge(matrix, await estimateFor(points, {}), vehicle) : matrix;
    estimated ||= !roads || !!hasEdge;
  }

  function motionFor(vehicle: Vehicle, leaves: number): ReturnType<FleetTravel['motionOf']> {
    const profile = profiles.get(modeOf(vehicle)) ?? 'estimate';
    const slowness = ({ speed, slowdown }: Motion): number =>
      profile === 'estimate' ? speedOf(VAN) / speed : slowdown;
    const hours = range(0, HOURS_OF_A_ROUTE - 1).map((hour) =>
      city.motionOf(vehicle, addSeconds(city.now, leaves + hour * 3600)),
    );
    return { profile, speedFactor: hours.length / sum(hours.map(slowness)) };
  }
  return { travel, motionOf: motionFor, pace: city.pace, estimated };
}
