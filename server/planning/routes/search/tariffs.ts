import type { Travel, Vehicle } from '../problem.ts';

/** A vehicle's cost for each trip is `costs` times `rate`, so that vehicles can share one matrix. */
export interface Tariff {
  costs: Int32Array;
  rate: number;
}

function blend({ durations, distances, costs }: Travel, timeShare: number): Int32Array {
  if (costs) return costs;
  if (timeShare === 1 || !distances) return durations;
  if (timeShare === 0) return distances;
  return durations.map((seconds, cell) =>
    Math.round(seconds * timeShare + distances[cell]! * (1 - timeShare)),
  );
}

export function tariffs(): (vehicle: Vehicle, travel: Travel) => Tariff {
  const matrices = new Map<string, Int32Array>();
  return (vehicle, travel) => {
    const perSecond = (vehicle.costPerSecond ?? 1) / (vehicle.speedFactor ?? 1);
    // Driving that costs nothing is still kept short.
    const rate = travel.costs ? 1 : perSecond + (vehicle.costPerMetre ?? 0) || 1e-6;
    const timeShare = vehicle.costPerMetre && !travel.costs ? perSecond / rate : 1;
    const key = `${timeShare} ${vehicle.profile}`;
    if (!matrices.has(key)) matrices.set(key, blend(travel, timeShare));
    return { costs: matrices.get(key)!, rate };
  };
}
