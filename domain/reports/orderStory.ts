import type { Order } from '../entities/order.ts';
import type { OrderStatus } from '../orders/lifecycle.ts';
import type { MoneyLine } from '../orders/moneyLines.ts';
import type { Job } from '../orders/parts.ts';
import type { Instant } from '../time/instants.ts';
import type { OrderTimes, PastTimes } from './pastTimes.ts';

type DropOff = Pick<Job, 'user_id' | 'done_at' | 'window_start_at' | 'window_end_at'> & {
  /** The first ETA given once the parcel was on board. */
  planned_at: Instant | null;
};

/** A collection that was made. It stays one if the goods later go back. */
export interface Pickup extends Pick<Job, 'main' | 'window_start_at' | 'window_end_at'> {
  done_at: Instant;
  /** When its planned route was to begin loading. */
  run_starts_at: Instant | null;
}

export interface StatusChange {
  status: OrderStatus;
  from: OrderStatus | null;
  reason: string | null;
  at: Instant;
}

/** All that the figures know of one order. */
export interface OrderStory {
  order: Pick<Order, 'created_at' | 'job_at' | 'deadline_at' | 'distance' | 'ended_at'>;
  times: OrderTimes;
  past: PastTimes[];
  pickups: Pickup[];
  delivery: DropOff;
  moves: StatusChange[];
  lines: Pick<MoneyLine, 'order_id' | 'kind' | 'reason' | 'amount' | 'user_id'>[];
  /** Those that were accepted, declined or left to run out. */
  offers: { user_id: number; status: string; created_at: Instant }[];
  stars: number | null;
}

export const isFailure = ({ status, from }: StatusChange): boolean =>
  status === 'on_hold' && from === 'delivery_arrived';

/** What happened to an order under one set of times. */
export type Outing = Pick<OrderStory, 'times' | 'moves' | 'pickups' | 'offers'>;

/** Oldest first. The last is under the times that it has now, and of the others only those count in which it went out. */
export function outingsOf(story: OrderStory): Outing[] {
  const { past, times, moves, pickups, offers } = story;
  const outings = [...past, undefined].map((end, index): Outing => {
    const start = past[index - 1];
    return {
      times: end ?? times,
      moves: moves.slice(start?.moves, end?.moves),
      pickups: pickups.slice(start?.pickups, end?.pickups),
      offers: offers.filter(
        ({ created_at }) => (!start || created_at > start.until) && (!end || created_at <= end.until),
      ),
    };
  });
  return outings.filter(
    (outing) => outing.times === times || outing.pickups.length > 0 || outing.moves.some(isFailure),
  );
}
