import type { Instant } from '../time/instants.ts';
import type { OrderStatus } from './lifecycle.ts';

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
