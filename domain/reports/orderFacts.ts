import type { Order } from '../entities/order.ts';
import { totalOf } from '../money/ledger/dueLines.ts';
import { collectAt } from '../orders/collection.ts';
import type { OrderStatus } from '../orders/lifecycle.ts';
import type { MoneyLine } from '../orders/moneyLines.ts';
import type { Job } from '../orders/parts.ts';
import { earlier, type Instant, later, secondsBetween } from '../time/instants.ts';
import { addSums, type Sums } from './metrics.ts';

const PICKUP_GRACE_SECONDS = 15 * 60;
/** As on the board, under a minute is on time. */
const DOOR_GRACE_SECONDS = 60;

type Visit = Pick<Job, 'user_id' | 'done_at' | 'window_start_at' | 'window_end_at'> & {
  /** The first ETA given once the parcel was on board. */
  planned_at: Instant | null;
  /** When its planned route was to begin loading. */
  run_starts_at: Instant | null;
};

export interface StatusChange {
  status: OrderStatus;
  from: OrderStatus | null;
  reason: string | null;
  at: Instant;
}

/** All that the figures know of one order. */
export interface OrderStory {
  order: Pick<Order, 'created_at' | 'job_at' | 'deadline_at' | 'ready_at' | 'distance' | 'ended_at'>;
  pickup: Visit;
  delivery: Visit;
  moves: StatusChange[];
  lines: Pick<MoneyLine, 'order_id' | 'kind' | 'reason' | 'amount' | 'user_id'>[];
  /** Those that were accepted, declined or left to run out. */
  offers: { user_id: number; status: string }[];
  stars: number | null;
}

export interface OrderFacts {
  sums: Sums;
  door_minutes: number | null;
  /** The reason for each failed attempt, empty where none was given. */
  reasons: string[];
  /** What each driver had to do with it, by their id. */
  drivers: Record<string, Sums>;
}

const wholeSeconds = (from: Instant, to: Instant): number =>
  Math.max(0, Math.round(secondsBetween(from, to)));

/** A step that was skipped, as by a forced status, counts as taken with the visit itself. */
function arrivalAt(moves: readonly StatusChange[], status: OrderStatus, doneAt: Instant): Instant {
  const last = moves.findLast(
    (move) => move.at <= doneAt && (move.status === status || move.status === 'assigned'),
  );
  return last?.status === status ? last.at : doneAt;
}

function acceptance({ moves }: OrderStory): Sums {
  const offered = moves.find(({ status }) => status === 'dispatching' || status === 'assigned');
  const accepted = moves.find(({ status }) => status === 'order_arrived');
  return offered && accepted ? { accepts: 1, accept_seconds: wholeSeconds(offered.at, accepted.at) } : {};
}

function collection({ order, pickup, moves }: OrderStory): Sums {
  if (!pickup.done_at || !pickup.user_id) return {};
  const arrived = arrivalAt(moves, 'pickup_arrived', pickup.done_at);
  const due = later(pickup.run_starts_at ?? collectAt(order, pickup.window_start_at), order.created_at);
  const isLate = pickup.window_end_at
    ? secondsBetween(pickup.window_end_at, arrived) >= DOOR_GRACE_SECONDS
    : secondsBetween(due, arrived) > PICKUP_GRACE_SECONDS;
  return {
    pickups: 1,
    [isLate ? 'pickups_late' : 'pickups_on_time']: 1,
    wait_seconds: wholeSeconds(later(arrived, due), pickup.done_at),
  };
}

function dropOff({ order, delivery, moves }: OrderStory): Sums {
  const { done_at, window_start_at, window_end_at, planned_at } = delivery;
  if (!done_at) return {};
  const promised = earlier(window_end_at ?? order.deadline_at, order.deadline_at);
  const isLate = secondsBetween(promised, done_at) >= DOOR_GRACE_SECONDS;
  const isEarly = secondsBetween(done_at, window_start_at ?? done_at) >= DOOR_GRACE_SECONDS;
  const arrived = arrivalAt(moves, 'delivery_arrived', done_at);
  return {
    delivered: 1,
    late: Number(isLate),
    on_time: Number(!isLate && !isEarly),
    metres: order.distance ?? 0,
    ...(planned_at && {
      etas: 1,
      eta_error_seconds: Math.round(Math.abs(secondsBetween(planned_at, arrived))),
    }),
  };
}

/** To the minute, and past three hours to the quarter hour, so that a day has few different values. */
function doorMinutes({ order, delivery }: OrderStory): number | null {
  if (!delivery.done_at) return null;
  const minutes = wholeSeconds(later(order.created_at, order.job_at), delivery.done_at) / 60;
  return minutes <= 180 ? Math.round(minutes) : 15 * Math.round(minutes / 15);
}

function driverShares({ order, delivery, lines, offers }: OrderStory, sums: Sums): OrderFacts['drivers'] {
  const drivers: OrderFacts['drivers'] = {};
  const add = (id: number | null, more: Sums): void => {
    if (id) drivers[id] = addSums(drivers[id] ?? {}, more);
  };
  if (delivery.done_at) add(delivery.user_id, { delivered: 1, on_time: sums.on_time, metres: sums.metres });
  for (const line of order.ended_at ? lines : [])
    if (line.kind === 'pay') add(line.user_id, { pay: line.amount });
  for (const { user_id, status } of offers)
    add(user_id, { offers: 1, offers_accepted: Number(status === 'accepted') });
  return drivers;
}

/** What one order adds to every figure. It is worked out afresh from its whole story each time that it changes. */
export function orderFacts(story: OrderStory): OrderFacts {
  const { order, delivery, moves, lines, stars } = story;
  const reasons = moves
    .filter(({ status, from }) => status === 'on_hold' && from === 'delivery_arrived')
    .map(({ reason }) => reason ?? '');
  const isDelivered = delivery.done_at !== null;
  const sums: Sums = {
    orders: 1,
    cancelled: Number(order.ended_at !== null && !isDelivered),
    ...acceptance(story),
    ...collection(story),
    ...dropOff(story),
    attempted: Number(isDelivered || reasons.length > 0),
    first_time: Number(isDelivered && reasons.length === 0),
    failures: reasons.length,
    ...(stars && { ratings: 1, stars }),
  };
  // As on statements, an order's money counts once it has ended.
  if (order.ended_at) sums.charges = totalOf(lines, 'charge');
  const drivers = driverShares(story, sums);
  for (const { pay, offers, offers_accepted } of Object.values(drivers))
    addSums(sums, { pay, offers, offers_accepted });
  return { sums, door_minutes: doorMinutes(story), reasons, drivers };
}
