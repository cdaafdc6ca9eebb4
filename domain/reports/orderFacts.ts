import { groupBy } from '../collections/lists.ts';
import { totalOf } from '../money/ledger/dueLines.ts';
import { collectAt } from '../orders/collection.ts';
import type { OrderStatus } from '../orders/lifecycle.ts';
import { earlier, type Instant, later, secondsBetween } from '../time/instants.ts';
import { addSums, type Sums, sumAll } from './metrics.ts';
import type { OrderStory, Outing, StatusChange } from './orderStory.ts';
import { isFailure, outingsOf } from './orderStory.ts';

const PICKUP_GRACE_SECONDS = 15 * 60;
/** As on the board, under a minute is on time. */
const DOOR_GRACE_SECONDS = 60;

export interface OrderFacts {
  day: string;
  job_at: Instant;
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

function acceptance(moves: readonly StatusChange[]): Sums {
  const offered = moves.find(({ status }) => status === 'dispatching' || status === 'assigned');
  const accepted = moves.find(({ status }) => status === 'order_arrived');
  return offered && accepted ? { accepts: 1, accept_seconds: wholeSeconds(offered.at, accepted.at) } : {};
}

function collection({ order, moves }: OrderStory, { times, pickups: [made] }: Outing): Sums {
  if (!made) return {};
  const { window_start_at, window_end_at } = made.main ? times : made;
  const pickup = { ...made, window_start_at, window_end_at };
  const arrived = arrivalAt(moves, 'pickup_arrived', pickup.done_at);
  const due = later(pickup.run_starts_at ?? collectAt(times, pickup.window_start_at), order.created_at);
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

function offersByDriver(offers: OrderStory['offers']): [number, Sums][] {
  return offers.map(({ user_id, status }) => [
    user_id,
    { offers: 1, offers_accepted: Number(status === 'accepted') },
  ]);
}

/** As on statements, an order's money counts once it has ended. */
function outcome(story: OrderStory): { sums: Sums; byDriver: [number | null, Sums][] } {
  const { order, delivery, stars } = story;
  const lines = order.ended_at ? story.lines : [];
  const drop = dropOff(story);
  const sums = {
    ...drop,
    cancelled: Number(order.ended_at !== null && !delivery.done_at),
    charges: totalOf(lines, 'charge'),
    pay: totalOf(lines, 'pay'),
    ...(stars && { ratings: 1, stars }),
  };
  const pay = lines
    .filter(({ kind }) => kind === 'pay')
    .map(({ user_id, amount }): [number | null, Sums] => [user_id, { pay: amount }]);
  const { delivered, on_time, metres } = drop;
  return {
    sums,
    byDriver: [[delivery.done_at ? delivery.user_id : null, { delivered, on_time, metres }], ...pay],
  };
}

function factsOfDay(story: OrderStory, outings: [Outing, ...Outing[]]): OrderFacts {
  const { day, job_at } = (outings.at(-1) ?? outings[0]).times;
  const isLastDay = day === story.times.day;
  const moves = outings.flatMap((outing) => outing.moves);
  const [failures, firstFailure] = [moves.filter(isFailure), story.moves.find(isFailure)];
  const isFirstTime = isLastDay && !firstFailure && story.delivery.done_at !== null;
  const offers = offersByDriver(outings.flatMap((outing) => outing.offers));
  const ending = isLastDay ? outcome(story) : { sums: {}, byDriver: [] };
  const drivers: OrderFacts['drivers'] = {};
  for (const [id, more] of [...offers, ...ending.byDriver])
    if (id) drivers[id] = addSums(drivers[id] ?? {}, more);
  const sums = sumAll([
    { orders: 1, failures: failures.length, first_time: Number(isFirstTime) },
    { attempted: Number(isFirstTime || failures.some((failure) => failure === firstFailure)) },
    acceptance(moves),
    collection(story, outings.find(({ pickups }) => pickups.length > 0) ?? outings[0]),
    ending.sums,
    ...offers.map(([, offer]) => offer),
  ]);
  const reasons = failures.map(({ reason }) => reason ?? '');
  return { day, job_at, sums, door_minutes: isLastDay ? doorMinutes(story) : null, reasons, drivers };
}

/**
 * What one order adds to every figure, on its own day and on any other that it went out on. It is worked out
 * afresh from its whole story each time that it changes.
 */
export const orderFacts = (story: OrderStory): OrderFacts[] =>
  [...groupBy(outingsOf(story), ({ times }) => times.day).values()].map((outings) =>
    factsOfDay(story, outings),
  );
