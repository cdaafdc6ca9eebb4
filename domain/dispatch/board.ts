import type { Order } from '../entities/order.ts';
import type { Point } from '../geo/points.ts';
import type { AssignPolicy } from '../orders/input.ts';
import type { OrderStatus } from '../orders/lifecycle.ts';
import type { Instant } from '../time/instants.ts';
import type { RouteStop } from './runs.ts';

/** The live screens hold thousands of orders, so they load these fields alone. */
export const LIVE_ORDER_FIELDS = [
  'id',
  'version',
  'number',
  'live',
  'status',
  'status_before_hold',
  'marketplace',
  'risks',
  'unread_messages',
  'company_id',
  'city_id',
  'service_area_id',
  'way_point_id',
  'user_id',
  'driver_name',
  'run_id',
  'deadline_at',
  'eta_at',
  'ended_at',
  'pickup_name',
  'pickup_address',
  'pickup_location',
  'address_line_1',
  'location',
  'time_zone',
] as const satisfies (keyof Order)[];

export type LiveOrder = Pick<Order, (typeof LIVE_ORDER_FIELDS)[number]>;

export type LaneStop = Pick<RouteStop, 'job_id' | 'order_id' | 'run_id' | 'kind' | 'eta_at'>;

/** What one driver has left to do, in order. */
export interface DriverRoute {
  driver_id: number;
  stops: LaneStop[];
}

export interface Trail {
  driver_id: number;
  points: Point[];
}

export const TRAIL_POINTS = 40;

interface Named {
  id: number;
  name: string;
}

/** What the live screens filter by and draw beneath the pins. */
export interface Ground {
  companies: Named[];
  service_areas: (Named & { coordinates: Point[] })[];
  way_points: (Named & { location: Point })[];
  rostered_driver_ids: number[];
}

/** An order, with the driver that the dispatcher saw on it. */
export interface SeenOrder {
  id: number;
  user_id: number | null;
}

/** Gives orders to a driver, or with null takes them from theirs. */
export interface Assignment {
  orders: SeenOrder[];
  driver_id: number | null;
  force?: boolean;
}

/** A new order for a driver's stops, and the order that the dispatcher saw. */
export interface Reordering {
  driver_id: number;
  job_ids: number[];
  seen_job_ids: number[];
}

export interface RefusedOrder {
  id: number;
  message: string;
}

export interface EtaChange {
  order_id: number;
  number: string;
  deadline_at: Instant;
  before: Instant | null;
  after: Instant | null;
}

export interface Preview {
  etas: EtaChange[];
  /** The eligibility rules that the move would break. */
  broken: string[];
  refused: RefusedOrder[];
}

/** How things stood before an assignment, which gave these orders to `driver_id`. */
export interface Undo {
  driver_id: number | null;
  orders: (SeenOrder & {
    status: OrderStatus;
    assign_policy: AssignPolicy;
    marketplace: boolean;
    dispatch_at: Instant | null;
  })[];
  routes: { driver_id: number; job_ids: number[] }[];
}

export interface AssignmentResult {
  orders: LiveOrder[];
  refused: RefusedOrder[];
  undo: Undo;
}

type Placed = Pick<LaneStop, 'order_id' | 'run_id' | 'kind'>;

/** Why a route's stops may not be made in the order of `after`. */
export function sequenceFault(
  before: readonly Placed[],
  after: readonly Placed[],
): 'pickup_first' | 'runs_mixed' | null {
  if (after.some((stop, place) => stop.run_id !== before[place]?.run_id)) return 'runs_mixed';
  const dropped = new Set<number>();
  for (const { kind, order_id } of after) {
    if (kind === 'pickup' && dropped.has(order_id)) return 'pickup_first';
    if (kind === 'delivery') dropped.add(order_id);
  }
  return null;
}
