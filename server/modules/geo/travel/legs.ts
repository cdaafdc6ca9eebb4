// Legs for work that goes on whatever the router does. Where it has no answer, the estimate stands in.
import { metresBetween, type Point } from '../../../../domain/geo/points.ts';
import type { Leg } from '../../../../domain/geo/roads.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import { log } from '../../../runtime/log.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import type { RoadTimes } from './RoadTimes.ts';
import { RouterDown } from './router.ts';
import { roadTimesFor } from './travelTimesFor.ts';

export interface Distance {
  distance: number | null;
  distance_estimated: boolean;
}

async function tryLeg(roads: RoadTimes, from: Point, to: Point): Promise<Leg | null> {
  const wasResting = roads.isResting;
  return roads.leg(from, to).catch((error: unknown) => {
    if (!(error instanceof RouterDown)) throw error;
    if (!wasResting) log.warn(error.params, 'The road router failed, so the estimate is used');
    return null;
  });
}

async function roadLeg(
  reading: Reading | Work,
  roads: RoadTimes,
  from: Point,
  to: Point,
): Promise<Leg | null> {
  if (!('fetchFirst' in reading)) return tryLeg(roads, from, to);
  const known = roads.knownLeg(from, to);
  if (known === undefined && !roads.isResting) reading.fetchFirst(() => tryLeg(roads, from, to));
  return known ?? null;
}

/** The distance that is priced: by car if there is a router, and else the straight line. Safe in a transaction. */
export async function distanceBetween(
  reading: Reading,
  settings: Settings,
  from?: Point | null,
  to?: Point | null,
): Promise<Distance> {
  if (!from || !to) return { distance: null, distance_estimated: true };
  const roads = roadTimesFor(settings);
  const leg = roads && (await roadLeg(reading, roads, from, to));
  return { distance: leg?.metres ?? Math.round(metresBetween(from, to)), distance_estimated: !leg };
}

/** Asks for each leg of a route, so that a transaction then finds them known. */
export async function learnRoute(roads: RoadTimes, route: (Point | null)[]): Promise<void> {
  const points = route.filter((point) => point !== null);
  await Promise.all(points.slice(1).map((to, index) => tryLeg(roads, points[index] as Point, to)));
}
