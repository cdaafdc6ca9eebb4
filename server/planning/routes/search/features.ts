import type { Order, RoutingProblem, Vehicle } from '../problem.ts';
import type { Clock } from './Clock.ts';
import type { ProblemFeatures } from './VehicleType.ts';

export const hasWindows = ({ pickup, delivery }: Order): boolean =>
  Boolean(pickup?.windows?.length || delivery?.windows?.length);

const watchesTime = (vehicle: Vehicle): boolean =>
  Boolean(vehicle.shift) || (vehicle.maxDrivingTime ?? vehicle.maxDistance) !== undefined;

function tightestFirst({ orders, vehicles }: RoutingProblem): number[] {
  const count = Math.max(...vehicles.map((vehicle) => vehicle.capacity?.length ?? 0));
  const shares = Array.from({ length: count }, (_, d) => {
    const goods = orders.reduce((sum, { amount }) => sum + (amount?.[d] ?? 0), 0);
    return goods / vehicles.reduce((sum, { capacity }) => sum + (capacity?.[d] ?? goods), 1);
  });
  return [...shares.keys()].sort((a, b) => shares[b]! - shares[a]!);
}

export function featuresOf(problem: RoutingProblem, clock: Clock): ProblemFeatures {
  const { orders, vehicles } = problem;
  const collects = orders.some((order) => order.pickup || order.takeBack?.some(Boolean));
  const reloads = vehicles.some((vehicle) => vehicle.maxReloads);
  // It is by their times that unreachable trips are caught.
  const timed = clock.hasGaps || orders.some(hasWindows) || vehicles.some(watchesTime);
  return { dimensions: tightestFirst(problem), collects, reloads, timed };
}
