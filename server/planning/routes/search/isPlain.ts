import type { RoutingProblem } from '../problem.ts';
import type { Clock } from './Clock.ts';
import type { SearchOrder, VehicleType } from './Tour.ts';

/** In a plain problem, times and loads stay below this, so that sums of a few fit in 32 bits. */
export const LARGEST = 2 ** 29;

/**
 * Whether it has only drops from one loading, each with one window at most, on one set of roads, and no breaks,
 * locks, groups, favours or balance. A place can then be judged by its two neighbours alone.
 */
export function isPlain(
  { balance, groups }: RoutingProblem,
  orders: SearchOrder[],
  vehicleTypes: VehicleType[],
  clock: Clock,
): boolean {
  const { costs, features, vehicle: first } = vehicleTypes[0]!;
  const isPlainType = ({ vehicle, breaks, shift, costs: own }: VehicleType): boolean =>
    breaks.length === 0 &&
    shift.every(Number.isInteger) &&
    own === costs &&
    vehicle.profile === first.profile &&
    (!features.timed || (vehicle.speedFactor ?? 1) === (first.speedFactor ?? 1));
  return (
    !(features.collects || features.reloads || groups?.length || balance) &&
    (!features.timed || clock.latest < LARGEST) &&
    orders.reduce((sum, { load }) => sum + load, 0) < LARGEST &&
    orders.every(
      ({ first: stop, ready, locked, saves }) =>
        !(stop.setup || stop.several || ready > 0 || locked || saves),
    ) &&
    orders.every(({ first: stop, load }) =>
      [load, stop.service, stop.opens, stop.closes].every(Number.isInteger),
    ) &&
    vehicleTypes.every(isPlainType)
  );
}
