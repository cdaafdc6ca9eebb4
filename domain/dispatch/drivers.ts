import type { Point } from '../geo/points.ts';
import type { TransportType } from '../geo/travel.ts';
import type { Instant } from '../time/instants.ts';

export interface DriverPosition {
  id: number;
  location: Point;
  recorded_at: Instant;
}

/** A driver as the live screens see them. */
export interface LiveDriver {
  id: number;
  name: string;
  mobile: string | null;
  transport_type: TransportType | null;
  city_id: number | null;
  way_point_id: number | null;
  service_area_ids: number[];
  clocked_in_at: Instant | null;
  location: Point | null;
  recorded_at: Instant | null;
}

/** A driver as a choice for one order. */
export interface DriverOption {
  id: number;
  name: string;
  order_count: number;
  /** From the pickup, in a straight line. */
  metres_away: number | null;
  /** With the order in the cheapest place on their route. Null when nobody knows where they are. */
  pickup_eta_at: Instant | null;
  eta_at: Instant | null;
  /** The eligibility rules that stand in the way. */
  obstacles: string[];
  /** Why automatic dispatch does not ask them, even if they are eligible. */
  passed_over: 'declined' | 'no_answer' | 'outside_radius' | 'other_way_point' | null;
}

/** Why an order has no driver yet. */
export interface Wait {
  reason:
    | 'no_pin'
    | 'marketplace'
    | 'scheduled'
    | 'manual'
    | 'out_of_rounds'
    | 'offered'
    | 'nobody_working'
    | 'nobody_suited'
    | 'passed_over'
    | 'all_busy'
    | 'in_turn';
  /** When dispatch begins, or when the first busy driver reaches their last stop. */
  at?: Instant;
  /** The names of those who have its offer. */
  drivers?: string[];
  obstacles?: string[];
}
