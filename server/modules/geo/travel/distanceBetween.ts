import type { Point } from '../../../../domain/geo/points.ts';
import { CAR, estimateMetres } from '../../../../domain/geo/travel.ts';
import { isInCommand, type Reading } from '../../platform/work/work.ts';
import type { CityTravel } from './CityTravel.ts';

export interface Distance {
  distance: number | null;
  distance_estimated: boolean;
  /** The estimate only stands in, for a router that is down, busy or not yet built. */
  awaits_road: boolean;
}

/** The distance that is priced: by car, or else the estimate of that. Safe in a transaction, and it never waits long. */
export async function distanceBetween(
  reading: Reading,
  travel: CityTravel,
  from?: Point | null,
  to?: Point | null,
): Promise<Distance> {
  if (!from || !to) return { distance: null, distance_estimated: true, awaits_road: false };
  const roads = travel.roadsFor(CAR);
  if (roads?.isReady && roads.knownRoad(from, to) === undefined) {
    if (isInCommand(reading)) reading.fetchFirst(() => roads.fetchRoad(from, to));
    else await roads.fetchRoad(from, to);
  }
  const road = roads?.knownRoad(from, to);
  return {
    distance: road?.metres ?? estimateMetres(from, to),
    distance_estimated: !road,
    awaits_road: roads ? road === undefined : travel.awaitsRoads,
  };
}
