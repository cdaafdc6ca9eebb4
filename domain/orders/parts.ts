import type { Order } from '../entities/order.ts';
import type { User } from '../entities/user.ts';
import type { ProofRules } from '../field/proofs.ts';
import type { Point } from '../geo/points.ts';
import type { Instant } from '../time/instants.ts';
import type { OrderEvent } from './events.ts';
import type { OrderStatus } from './lifecycle.ts';
import type { MoneyLine } from './moneyLines.ts';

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
