import type { Order } from '../entities/order.ts';
import { secondsFor } from '../geo/travel.ts';
import { addSeconds, type Instant, later, secondsBetween } from '../time/instants.ts';
import { hasEnded } from './lifecycle.ts';
import { QUICKEST_SPEED } from './risks.ts';

type Timing = Pick<Order, 'status' | 'deadline_at' | 'eta_at' | 'ended_at' | 'distance'>;

export interface Delay {
  seconds: number;
  /** The deadline is still ahead, and only the forecast passes it. */
  isForecast: boolean;
}

/** How far past its deadline an order was delivered, or will be. Under a minute is on time. */
export function delayOf(
  { status, deadline_at, eta_at, ended_at, distance }: Timing,
  now: Instant,
): Delay | null {
  if (hasEnded(status) && status !== 'delivery_done') return null;
  // An order with no driver has no ETA. Until it is overdue, it is judged as if one collected it this moment.
  const soonest =
    status === 'queued' || now >= deadline_at
      ? now
      : addSeconds(now, secondsFor(distance ?? 0, QUICKEST_SPEED));
  const seconds = secondsBetween(deadline_at, ended_at ?? later(eta_at ?? soonest, now));
  return seconds < 60 ? null : { seconds, isForecast: !ended_at && now < deadline_at };
}
