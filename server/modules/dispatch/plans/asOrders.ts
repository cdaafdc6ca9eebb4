import { groupBy } from '../../../../domain/collections/lists.ts';
import type { PlanOrder } from '../../../../domain/dispatch/planning.ts';
import { doorSeconds } from '../../../../domain/geo/pace.ts';
import { collectAt } from '../../../../domain/orders/collection.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { dayStart } from '../../../../domain/time/localTime.ts';
import type { Group, Order, Visit, Window } from '../../../planning/routes/problem.ts';
import type { PlanModel } from './PlanModel.ts';

// Orders in the planner's terms.

export const SEATS = 100_000;
export const NO_LIMIT = 1_000_000_000;
/** Later than any day that a plan is made for. */
const NEVER = 1000 * 3600;

/** What has passed when the order's day of the plan begins cannot be kept to. */
function isAhead(model: PlanModel, order: PlanOrder, instant: Instant | null): instant is Instant {
  const begins = dayStart(model.dayOf(order), model.facts.scope.time_zone);
  return instant !== null && model.at(instant) > model.at(begins);
}

/** The fallback deadline is nobody's promise, and one that has passed cannot be kept: neither holds a parcel back. */
export function closesAt(model: PlanModel, order: PlanOrder): number | null {
  const ends = [order.window_end_at, order.has_usual_deadline ? null : order.deadline_at].flatMap(
    (end) => end ?? [],
  );
  const first = ends.sort()[0] ?? null;
  return isAhead(model, order, first) ? model.at(first) : null;
}

export const isOverdue = (model: PlanModel, order: PlanOrder): boolean =>
  !isAhead(model, order, order.deadline_at) ||
  (!!order.window_end_at && !isAhead(model, order, order.window_end_at));

/** A warehouse has its goods already. Elsewhere, an order that has a job time and no window is collected then. */
export function readyAt(order: PlanOrder): Instant | null {
  const { ready_at, pickup, window_start_at } = order;
  const isStated = ready_at || pickup.window_start_at;
  if (!isStated && (pickup.is_warehouse || window_start_at || pickup.window_end_at)) return null;
  return collectAt({ ...order, distance: null }, pickup.window_start_at);
}

function windowOf(opens: number, closes: number | null): Window[] | undefined {
  return opens > 0 || closes !== null ? [[opens, Math.max(opens, closes ?? opens + NEVER)]] : undefined;
}

export function asOrder(model: PlanModel, order: PlanOrder): Order {
  const { id, pickup, window_start_at, priority } = order;
  const ready = model.at(readyAt(order) ?? model.facts.now);
  const plain = {
    id,
    delivery: {
      place: model.place(order.location),
      service: doorSeconds(model.roads.pace, { ...order, kind: 'delivery' }),
      windows: windowOf(window_start_at ? model.at(window_start_at) : 0, closesAt(model, order)),
    },
    amount: model.dimensions.map((name) =>
      name === 'seats' ? (order.is_single ? SEATS : 1) : Math.min(order[name], NO_LIMIT),
    ),
    priority: Math.min(100, Math.max(0, priority)),
  };
  if (model.isLoadedAtDepot(order)) return { ...plain, availableAt: ready && ready + model.loadingSeconds };
  const closes = isAhead(model, order, pickup.window_end_at) ? model.at(pickup.window_end_at) : null;
  // Several orders from one counter take one visit.
  const visit = { place: model.place(pickup.location), setup: model.pickupSeconds(order) };
  return { ...plain, pickup: { ...visit, windows: windowOf(ready, closes) } };
}

/** The way back starts where the last drop was booked for, and so comes after it. */
function sequenceOf(model: PlanModel, booking: readonly PlanOrder[]): Visit[] {
  const drop = ({ id }: PlanOrder): Visit => ({ order: id, kind: 'delivery' });
  const outward = booking.filter(({ is_way_back }) => !is_way_back).sort((a, b) => a.id - b.id);
  const back = booking
    .filter(({ is_way_back }) => is_way_back)
    .flatMap((order): Visit[] => [
      ...(model.isLoadedAtDepot(order) ? [] : [{ order: order.id, kind: 'pickup' } as const]),
      drop(order),
    ]);
  const drops = outward[0]?.in_sequence ? outward : back.length > 0 ? outward.slice(-1) : [];
  return [...drops.map(drop), ...back];
}

export function bookingsAmong(model: PlanModel, orders: readonly PlanOrder[]): Group[] {
  const booked = orders.filter(({ booking_id }) => booking_id);
  return [...groupBy(booked, ({ booking_id }) => booking_id).values()]
    .filter((booking) => booking.length > 1)
    .map((booking) => ({ orders: booking.map(({ id }) => id), sequence: sequenceOf(model, booking) }));
}
