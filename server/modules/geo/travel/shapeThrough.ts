import type { Point } from '../../../../domain/geo/points.ts';
import type { RoadShape } from '../../../../domain/geo/roads.ts';
import type { Vehicle } from '../../../../domain/geo/travel.ts';
import type { Reading } from '../../platform/work/work.ts';
import { loadTravel } from './CityTravel.ts';
import { RouterDown } from './router.ts';

/** The line that a vehicle would take through the points. With no router to hand, it is straight. */
export async function shapeThrough(
  reading: Reading,
  vehicle: Vehicle & { city_id?: number | null },
  points: Point[],
): Promise<RoadShape> {
  const roads = (await loadTravel(reading))({ city_id: vehicle.city_id, location: points[0] }).roadsFor(
    vehicle,
  );
  const straight = { points, estimated: true };
  if (!roads?.isReady) return straight;
  return roads.shape(points, reading.signal).catch((error: unknown) => {
    if (error instanceof RouterDown) return straight;
    throw error;
  });
}
