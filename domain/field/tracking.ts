import type { Point } from '../geo/points.ts';
import type { OrderStatus } from '../orders/lifecycle.ts';
import type { Wording } from '../orders/wording.ts';
import type { Instant } from '../time/instants.ts';
import type { Proof } from './proofs.ts';

/** What a customer is told of besides a status. */
export type TrackedEvent = 'attempt_failed' | 'return_started' | 'returned';

export interface TrackingStep {
  step: OrderStatus | TrackedEvent;
  occurred_at: Instant;
}

/** What anyone who guesses the route may see. */
export interface BareTracking {
  company: { name: string; logo_url: string | null };
  wording: Wording;
  time_zone: string;
  status: OrderStatus;
  eta_at: Instant | null;
  timeline: TrackingStep[];
}

export interface Rating {
  stars: number;
  comment: string | null;
}

/** The customer's own part in the delivery. */
export interface CustomerDetails {
  pin: string | null;
  /** Of the delivery itself. One with no text is a file. */
  proofs: Pick<Proof, 'id' | 'kind' | 'text'>[];
  customer_note: string | null;
  can_leave_note: boolean;
  can_rate: boolean;
  rating: Rating | null;
  /** Null when the company sends none. */
  gets_messages: boolean | null;
}

/** What the key adds. */
export interface TrackingDetails extends CustomerDetails {
  number: string;
  address_line_1: string;
  address_line_2: string | null;
  postal_code: string | null;
  location: Point | null;
  /** The time that the customer was promised, as `delivery_time_window` words it. */
  promise: { from: Instant | null; until: Instant } | null;
  support_phone: string | null;
  driver_first_name: string | null;
  /** Known once the driver has the goods. */
  stops_before: number | null;
  /** Only while this drop-off is the driver's next stop. */
  driver_location?: Point;
  driver_seen_at?: Instant;
}

export type OpenTracking = BareTracking & TrackingDetails & { access: 'open' };

/** `locked` can be opened with the key or the postcode, and `closed` no longer can. */
export type Tracking = OpenTracking | (BareTracking & { access: 'locked' | 'closed' });
