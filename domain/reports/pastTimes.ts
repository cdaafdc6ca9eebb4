import type { Order } from '../entities/order.ts';
import type { Job } from '../orders/parts.ts';
import type { Instant } from '../time/instants.ts';

/** When an order is to go out. The window is its pickup's. */
export type OrderTimes = Pick<Order, 'day' | 'job_at' | 'ready_at' | 'deadline_at' | 'distance'> &
  Pick<Job, 'window_start_at' | 'window_end_at'>;

/** Times that an order went out under, kept when they were changed, so that the figures for that day stay. */
export interface PastTimes extends OrderTimes {
  until: Instant;
  /** How many changes of status and pickups it had had by then. */
  moves: number;
  pickups: number;
}
