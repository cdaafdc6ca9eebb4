import type { FleetVehicle } from '../entities/fleetVehicle.ts';

/** A driver who starts early or finishes late is still in their shift's vehicle. */
export const SHIFT_SLACK_SECONDS = 3 * 3600;

/** Costs that are changed again this soon were mistyped. */
const SLIP_SECONDS = 12 * 3600;

export type Costs = Pick<FleetVehicle, 'fixed_cost' | 'cost_per_km' | 'cost_per_hour'>;
export type FormerCosts = Costs & { until: string };

export interface PastVehicle
  extends Costs,
    Pick<FleetVehicle, 'id' | 'transport_type' | 'created_at' | 'archived_at'> {
  /** Oldest first. */
  former_costs: FormerCosts[];
  /** Its usual drivers, oldest first. */
  drivers: { user_id: number | null; since: string | null }[];
}

export interface PastShift {
  user_id: number | null;
  vehicle_id: number | null;
  transport_type: string | null;
  starts: number;
  ends: number;
  /** It began the day before, and a route of its driver's had set out by midnight. */
  was_out: boolean;
}

const isAfter = (instant: string, time: number): boolean => Date.parse(instant) > time * 1000;

export const hasCosts = ({ fixed_cost, cost_per_km, cost_per_hour }: Costs): boolean =>
  Boolean(fixed_cost || cost_per_km || cost_per_hour);

/** New costs count from the day that they are entered. A vehicle's first costs count for its earlier days too. */
export function costsOn(vehicle: PastVehicle, dayEnd: number): Costs {
  const { former_costs, created_at } = vehicle;
  const stood = former_costs.filter(({ until }, index) =>
    isAfter(until, Date.parse(former_costs[index - 1]?.until ?? created_at) / 1000 + SLIP_SECONDS),
  );
  return (
    stood.find((costs, index) => isAfter(costs.until, dayEnd) && (index > 0 || hasCosts(costs))) ?? vehicle
  );
}

function usualDriverAt({ drivers, archived_at }: PastVehicle, time: number): number | null {
  if (archived_at && !isAfter(archived_at, time)) return null;
  return drivers.findLast(({ since }) => !since || !isAfter(since, time))?.user_id ?? null;
}

/** Of one driver's shifts, the one at or nearest to `time`. */
export function shiftAround(shifts: readonly PastShift[], time: number): PastShift | undefined {
  const gap = ({ starts, ends }: PastShift): number => Math.max(starts - time, time - ends);
  return shifts.filter((shift) => gap(shift) <= SHIFT_SLACK_SECONDS).sort((a, b) => gap(a) - gap(b))[0];
}

/**
 * Who drives what, as it stood at a past time. `theirs` were ever the driver's usual vehicle, oldest first, and `lent`
 * are the shifts that name a vehicle.
 */
export function vehicleIdAt(
  { driver_id, time, shift }: { driver_id: number; time: number; shift: PastShift | undefined },
  theirs: readonly PastVehicle[],
  lent: readonly PastShift[],
): number | null {
  if (shift?.vehicle_id) return shift.vehicle_id;
  const usual = theirs.find((vehicle) => usualDriverAt(vehicle, time) === driver_id);
  if (!usual || (shift?.transport_type ?? usual.transport_type) !== usual.transport_type) return null;
  const [from, to] = [shift?.starts ?? time, shift?.ends ?? time];
  const isTaken = lent.some(
    ({ vehicle_id, starts, ends }) => vehicle_id === usual.id && starts < to && ends > from,
  );
  return isTaken ? null : usual.id;
}
