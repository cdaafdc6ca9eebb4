import type { RouteStop } from '../dispatch/runs.ts';
import type { Point } from '../geo/points.ts';
import type { OrderStatus } from '../orders/lifecycle.ts';
import type { DriverOrder, OrderMessage } from '../orders/parts.ts';
import type { ClientConfig } from '../platform/clientConfig.ts';
import type { Instant } from '../time/instants.ts';
import type { JobConstraints } from './proofs.ts';

/** Work that a driver may take: an invitation, or an order on the marketplace. It names no customer. */
export interface Offer {
  /** The invitation's id, or on the marketplace the order's. */
  id: number;
  expires_at: Instant | null;
  order_count: number;
  pickup: string;
  pickup_location: Point | null;
  drop_off: string;
  distance: number;
  pay: number;
  /** For a driver who is paid by the clocked hour. `pay` then holds only what comes on top. */
  hourly_rate: number | null;
  currency: string;
  deadline_at: Instant;
}

export type CarriedOrder = DriverOrder & {
  constraints: JobConstraints[];
  messages: OrderMessage[];
  support_phone: string | null;
};

export interface DayTotals {
  drops: number;
  currency: string | null;
  earnings: number;
  /** Collected on any day, and not yet handed in. */
  cash_in_hand: number;
}

/** All that the driver's app shows, so that one copy of it serves with no signal. */
export interface DriverDay {
  now: Instant;
  /** As `GET /pulse` gave it just before this was read. */
  pulse: string;
  config: ClientConfig;
  time_zone: string | null;
  clocked_in_at: Instant | null;
  /** The firm's terms, for as long as the driver has not accepted this wording. */
  terms_to_accept: string | null;
  has_tracker: boolean;
  shifts: { id: number; starts_at: Instant; ends_at: Instant; way_point_name: string | null }[];
  offers: Offer[];
  marketplace: Offer[];
  orders: CarriedOrder[];
  stops: RouteStop[];
  /** Orders whose goods this driver still holds, and the driver who is coming for them. */
  hand_overs: { number: string; driver_name: string }[];
  fail_reasons: { id: number; reason: string; company_ids: number[] }[];
  totals: DayTotals;
}

/** A step as the app sends it. */
export interface StepReport {
  event_type: 'status_change' | 'returned' | 'message';
  order_status?: OrderStatus;
  location?: Point;
  text?: string;
  order_resolution_id?: number;
  undelivered_parcel_ids?: number[];
}

/** A QR code, and the address in it. */
export interface LinkCode {
  url: string;
  svg: string;
}
