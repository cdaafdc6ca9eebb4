import type { OrderStatus } from '../orders/lifecycle.ts';
import type { Instant } from '../time/instants.ts';

export interface AccessEntry {
  id: number;
  event: 'signed_in' | 'wrong_password' | 'signed_out';
  door: 'console' | 'driver';
  /** The network address that the request came from. */
  address: string;
  user_agent: string | null;
  created_at: Instant;
}

/** One thing that a person did. The clock's entries have no order. */
export interface ActivityEntry {
  occurred_at: Instant;
  event_type: string;
  order_id: number | null;
  order_number: string | null;
  order_status: OrderStatus | null;
}

/** A person's local day. */
export interface Activity {
  day: string;
  time_zone: string;
  drops: number;
  clocked_seconds: number;
  rostered_seconds: number;
  entries: ActivityEntry[];
}
