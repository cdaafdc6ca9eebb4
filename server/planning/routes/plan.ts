import type { Sequence } from './problem.ts';

export type { Sequence };

export interface Step {
  kind: 'start' | 'pickup' | 'delivery' | 'break' | 'reload' | 'end';
  /** The order's id, or the break's. */
  id?: number;
  place?: number;
  arrival: number;
  waiting: number;
  /** All the time spent there after waiting, of which `setup` is the first part. */
  service: number;
  setup: number;
  /** Seconds after its last window closed. */
  late: number;
  /** On board on leaving. */
  load: number[];
  /** Both since the start of the route. */
  driving: number;
  distance: number;
}

export type Rule =
  | 'skills'
  | 'other_vehicle'
  | 'over_capacity'
  | 'unreachable'
  | 'time_window'
  | 'break'
  | 'shift'
  | 'max_distance'
  | 'max_driving_time'
  | 'max_stops'
  | 'max_reloads'
  | 'pair'
  | 'group'
  | 'repeated'
  | 'locked';

export interface Violation {
  rule: Rule;
  vehicle: number;
  order?: number;
  /** How far over, in the rule's own unit. */
  by?: number;
  /** Of capacity, for `over_capacity`. */
  dimension?: number;
}

export interface Route extends Sequence {
  steps: Step[];
  cost: number;
  driving: number;
  distance: number;
  violations: Violation[];
}

/**
 * Why an order was left out. `no_room`: a vehicle could take it alone, but not beside its other work.
 * `stopped`: planning ended before the order was tried.
 */
export const REASONS = [
  'no_vehicle',
  'skills',
  'over_capacity',
  'unreachable',
  'time_window',
  'shift',
  'max_distance',
  'max_driving_time',
  'max_stops',
  'no_room',
  'stopped',
] as const;
export type UnplannedReason = (typeof REASONS)[number];

/** `by` is the least by which the order, or its group, breaks the rule when it has a vehicle to itself. */
export interface LeftOut extends Pick<Violation, 'by' | 'dimension'> {
  order: number;
  reason: UnplannedReason;
}

export interface Plan {
  /** Only of vehicles that are used. */
  routes: Route[];
  unplanned: LeftOut[];
  cost: number;
}
