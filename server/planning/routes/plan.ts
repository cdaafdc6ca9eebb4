import type { Visit } from './problem.ts';

/** A vehicle's stops in order, before they are timed. */
export interface Sequence {
  vehicle: number;
  visits: Visit[];
}

export interface Step {
  kind: 'start' | 'pickup' | 'delivery' | 'break' | 'end';
  /** The order's id, or the break's. */
  id?: number;
  place?: number;
  arrival: number;
  waiting: number;
  service: number;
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
  | 'pair'
  | 'repeated'
  | 'locked';

export interface Violation {
  rule: Rule;
  vehicle: number;
  order?: number;
  /** How far over, in the rule's own unit. */
  by?: number;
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

export interface Plan {
  /** Only of vehicles that are used. */
  routes: Route[];
  unplanned: { order: number; reason: UnplannedReason }[];
  cost: number;
}
