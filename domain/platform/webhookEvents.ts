import { ORDER_STATUSES } from '../orders/lifecycle.ts';

/** What a company's middleware hears of: each status, and what has no status of its own. */
export const WEBHOOK_EVENTS = [
  ...ORDER_STATUSES,
  'attempt_failed',
  'partly_delivered',
  'returned',
  'recipient_moved',
  'recipient_instructed',
] as const;
