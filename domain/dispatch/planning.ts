import type { Point } from '../geo/points.ts';
import type { Instant } from '../time/instants.ts';

export const MOST_PRE_ORDERS = 5000;

/** A pre-order, as a draft plan saw it. */
export interface PreOrder {
  id: number;
  version: number;
  number: string;
  name: string | null;
  address_line_1: string;
  location: Point | null;
  weight: number;
  window_start_at: Instant | null;
  window_end_at: Instant | null;
  deadline_at: Instant;
}

interface DraftStop {
  order_id: number;
  /** When the hand-over at the door begins. The promised window stays on the order. */
  arrives_at: Instant;
  late_seconds: number;
}

/** The shift that a route was planned for, if the plan is for the rota. */
export interface DraftDriver {
  shift_id: number;
  user_id: number;
  driver_name: string;
}

/** All that the browser sends back of a route. */
export interface Sketch {
  order_ids: number[];
  shift_id?: number | null;
}

export interface DraftRoute extends Partial<DraftDriver> {
  stops: DraftStop[];
  /** When loading begins, and when the vehicle is back. */
  starts_at: Instant;
  ends_at: Instant;
  load: number;
  capacity: number | null;
  distance: number;
  driving_seconds: number;
  /** The limits that it breaks, which only a move by hand can cause. */
  faults: string[];
}

export interface Unplanned {
  order_id: number;
  reason: string;
}

/** Nothing of a draft is stored: the browser holds it, and the versions tell what changed meanwhile. */
export interface Draft {
  depot: Point;
  time_zone: string;
  estimated: boolean;
  orders: PreOrder[];
  routes: DraftRoute[];
  unplanned: Unplanned[];
}

/** An order's cheapest place on one route of a draft. Each index after the last route is a new one. */
export interface DraftMove extends Partial<DraftDriver> {
  route: number;
  order_ids: number[];
  added_metres: number;
  added_seconds: number;
  faults: string[];
}

export interface PlanProgress {
  stage: 'travel' | 'search';
  done: number;
}

/** A line of the stream that planning answers with. */
export type PlanMessage =
  { progress: PlanProgress } | { draft: Draft } | { error: { code: string; message: string } };

export interface PlannedRun {
  id: number;
  order_ids: number[];
  user_id: number | null;
}

export interface Commitment {
  runs: PlannedRun[];
  /** Left as they are, since someone changed them after the draft was made. */
  changed: { order_id: number; number: string; is_waiting: boolean }[];
}

/** What a late order would add to a route that has a driver. */
export interface RunOffer {
  run_id: number;
  route_alias: string | null;
  /** Null for a route on the queue. */
  driver_name: string | null;
  added_seconds: number;
  added_late_seconds: number;
}

export interface RemovedParcel {
  order_id: number;
  order_number: string;
  barcode: string;
  removed_at: Instant;
}

export const orderIdsOf = (route: DraftRoute): number[] => route.stops.map(({ order_id }) => order_id);

export const sketchOf = (route: DraftRoute): Sketch => ({
  order_ids: orderIdsOf(route),
  shift_id: route.shift_id,
});
