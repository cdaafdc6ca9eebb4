import type { DriverChoiceReason } from '../../../domain/dispatch/reasons.ts';
import type { RouteStop } from '../../../domain/dispatch/runs.ts';
import type { Motion } from '../../../domain/geo/pace.ts';
import type { Point } from '../../../domain/geo/points.ts';
import type { Leg } from '../../../domain/geo/roads.ts';
import type { TravelMode } from '../../../domain/geo/travel.ts';
import type { Settings } from '../../../domain/settings/index.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { Candidate, Demand } from '../eligibility.ts';
import type { Stop } from '../routeTiming.ts';

export const RULE_CODES = [
  'driver_selection_strategy',
  'driver_assignment_strategy',
  'max_invites',
  'broadcast_radius',
  'invite_timeout',
  'max_dispatch_iterations',
] as const;

export type Rules = Pick<Settings, (typeof RULE_CODES)[number]>;

export interface WaitingOrder {
  id: number;
  number: string;
  version: number;
  way_point_id: number | null;
  priority: number;
  pickup: Stop & { location: Point };
  delivery: Stop & { location: Point };
  demand: Demand;
  rules: Rules;
  /** The drivers who said no since it began to wait, and those who let an offer lapse. */
  declined: number[];
  lapsed: number[];
}

export type RoundDriver = Candidate & { route: RouteStop[] };

/** What a router has said, by the `spotOf` where a leg starts and then of where it ends. */
export type KnownLegs = Map<number, Map<number, Leg>>;

export interface RoundTravel {
  /** By driver. */
  motions: Map<number, Motion>;
  /** The legs that are likeliest to matter. The estimate serves for the rest. */
  legs: Partial<Record<TravelMode, KnownLegs>>;
}

/** All that one round of dispatch decides from. */
export interface Round {
  now: Instant;
  orders: WaitingOrder[];
  drivers: RoundDriver[];
  /** By city: the middle of its latest pickups. */
  hubs: Record<number, Point>;
  travel: RoundTravel;
}

/** The best driver first. With `direct` there is only that one. */
export interface Decision {
  order: WaitingOrder;
  drivers: RoundDriver[];
  why: DriverChoiceReason;
}
