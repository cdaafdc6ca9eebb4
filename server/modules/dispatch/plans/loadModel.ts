import type { PlanProgress } from '../../../../domain/dispatch/drafts.ts';
import type { PlanOrder } from '../../../../domain/dispatch/planning.ts';
import { type Point, spotOf } from '../../../../domain/geo/points.ts';
import { VAN } from '../../../../domain/geo/travel.ts';
import { loadTravel } from '../../geo/travel/CityTravel.ts';
import type { Reading } from '../../platform/work/work.ts';
import { fleetTravel } from './fleetTravel.ts';
import { type PlanFacts, PlanModel } from './PlanModel.ts';

export type OnProgress = (progress: PlanProgress) => void;

/** Each once and always in one order, so that the same points find their matrix again. */
function pointsOf({ depot, crew }: PlanFacts, orders: readonly PlanOrder[]): Point[] {
  const points = [
    depot?.location,
    ...crew.flatMap(({ base, home_start, home_end }) => [depot ? null : base, home_start, home_end]),
    ...orders.flatMap(({ location, pickup }) => (location ? [location, pickup.location] : [])),
  ].flatMap((point) => point ?? []);
  const bySpot = new Map(points.map((point) => [spotOf(point), point]));
  return [...bySpot].sort(([a], [b]) => a - b).map(([, point]) => point);
}

/** Fetches the travel times between `timed`, which are the only orders that the model can then time. Never call it in a transaction. */
export async function loadModel(
  reading: Reading,
  facts: PlanFacts,
  timed: readonly PlanOrder[] = facts.orders,
  onProgress?: OnProgress,
): Promise<PlanModel> {
  const { scope, depot, crew, terms } = facts;
  const points = timed.length > 0 ? pointsOf(facts, timed) : [];
  const city = (await loadTravel(reading))({
    city_id: scope.city_id,
    location: depot?.location ?? points[0] ?? null,
  });
  const roads = await fleetTravel(city, [VAN, ...crew], points, {
    byEstimate: terms.use_estimate,
    signal: reading.signal,
    onProgress: (done) => onProgress?.({ stage: 'travel', done }),
  });
  return new PlanModel(facts, roads, points);
}
