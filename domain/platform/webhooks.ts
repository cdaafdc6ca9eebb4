import { ORDER_STATUSES } from '../orders/lifecycle.ts';
import type { Instant } from '../time/instants.ts';

/** What a company's middleware hears of: each status, and what has no status of its own. */
export const WEBHOOK_EVENTS = [...ORDER_STATUSES, 'attempt_failed', 'partly_delivered', 'returned'] as const;

export interface WebhookDelivery {
  id: number;
  order_id: number | null;
  payload: { type: string; timestamp: Instant; data: { number?: string } };
  tries: number;
  /** Null once it has been delivered or given up. */
  due_at: Instant | null;
  delivered_at: Instant | null;
  last_error: string | null;
  created_at: Instant;
}
