import type { Order } from '../entities/order.ts';
import { type Instant, later, secondsBetween } from '../time/instants.ts';
import { hasEnded } from './lifecycle.ts';

type Timing = Pick<Order, 'status' | 'deadline_at' | 'eta_at' | 'ended_at'>;

export interface Delay {
  seconds: number;
  /** The deadline is still ahead, and only the ETA passes it. */
  isForecast: boolean;
}

/** How far past its deadline an order was delivered, or will be. Under a minute is on time. */
export function delayOf({ status, deadline_at, eta_at, ended_at }: Timing, now: Instant): Delay | null {
  if (hasEnded(status) && status !== 'delivery_done') return null;
  const seconds = secondsBetween(deadline_at, ended_at ?? later(eta_at ?? now, now));
  return seconds < 60 ? null : { seconds, isForecast: !ended_at && now < deadline_at };
}
