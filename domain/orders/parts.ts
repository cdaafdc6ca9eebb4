import type { Order } from '../entities/order.ts';
import type { User } from '../entities/user.ts';
import type { Point } from '../geo.ts';
import type { Instant } from '../instants.ts';
import type { ProofRules } from '../proofs.ts';
import type { OrderStatus } from './lifecycle.ts';

export type JobKind = 'pickup' | 'delivery' | 'return';

/** One visit that an order needs. */
export interface Job {
  id: number;
  order_id: number;
  kind: JobKind;
  /** The order's own pickup and drop-off. Other jobs are legs added on the way: handovers, depots, returns. */
  main: boolean;
  status: 'pending' | 'done' | 'cancelled';
  /** The site or warehouse visited, if it is one. */
  place_id: number | null;
  user_id: number | null;
  first_name: string | null;
  last_name: string | null;
  email: string | null;
  phone: string | null;
  address_line_1: string;
  address_line_2: string | null;
  postal_code: string | null;
  location: Point | null;
  note: string | null;
  window_start_at: Instant | null;
  window_end_at: Instant | null;
  service_seconds: number;
  /** Left on the tracking page. */
  customer_note: string | null;
  /** Where this visit's proofs differ from the settings. */
  proof_rules: Partial<ProofRules>;
  attempts: number;
  done_at: Instant | null;
}

type ParcelHolder = 'site' | 'driver' | 'customer';

export interface Parcel {
  id: number;
  order_id: number;
  barcode: string;
  weight: number | null;
  volume: number | null;
  holder: ParcelHolder;
  holder_place_id: number | null;
  holder_user_id: number | null;
}

/** A charge to the company, pay for a driver, or cash from the customer. A correction is a further line. */
export interface MoneyLine {
  id: number;
  order_id: number;
  job_id: number | null;
  kind: 'charge' | 'pay' | 'cash';
  party: 'company' | 'driver' | 'customer';
  /** The driver concerned. Where it is empty, that is whoever did the job. */
  user_id: number | null;
  reason: string;
  /** A zone's name, a surcharge's hours, or what an extra was for. */
  note: string | null;
  amount: number;
  currency: string;
  created_at: Instant;
}

export type EventOrigin = 'web' | 'mobile' | 'system';

/** A line of an order's log. A status change has `order_status`. */
export interface OrderEvent {
  id: number;
  order_id: number;
  event_type: string;
  order_status: OrderStatus | null;
  origin: EventOrigin;
  actor_id: number | null;
  actor_name: string | null;
  job_id: number | null;
  details: Record<string, unknown>;
  /** When it happened, which for a phone with no signal is long before we heard of it. */
  occurred_at: Instant;
  received_at: Instant;
}

/** The moment an order reached a status. */
export interface TimelineEntry {
  order_status: OrderStatus;
  occurred_at: Instant;
}

export interface OrderParts {
  jobs: Job[];
  parcels: Parcel[];
  money_lines: MoneyLine[];
  timeline: TimelineEntry[];
}

/** An order as the driver API gives it. */
export type DriverOrder = Omit<Order, 'price_for_company' | 'tracking_url' | 'metadata'> &
  Pick<OrderParts, 'jobs' | 'parcels'>;

export interface OrderMessage extends Pick<OrderEvent, 'id' | 'actor_id' | 'actor_name' | 'occurred_at'> {
  text: string;
}

export interface OrderDriver extends Pick<User, 'id' | 'mobile' | 'transport_type'> {
  name: string;
  /** When their phone last reported, while the order is live. */
  recorded_at: Instant | null;
}

export interface OrderWayPoint {
  id: number;
  name: string;
  description: string | null;
  location: Point;
}

export interface TrailPoint extends Point {
  user_id: number;
  accuracy: number | null;
  recorded_at: Instant;
}
