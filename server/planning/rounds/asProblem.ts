import type { RouteStop } from '../../../domain/dispatch/runs.ts';
import type { Point } from '../../../domain/geo/points.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import { doubtSeconds, isFreeInTime, isSuited } from '../eligibility.ts';
import type { MatchDriver, MatchOrder, MatchProblem } from '../matching/model.ts';
import { hasArrived, isSameVisit, type Stop, seconds, visitOf, walkRoute } from '../routeTiming.ts';
import type { Round, RoundDriver, WaitingOrder } from './model.ts';
import type { Flatten, RoundTiming } from './RoundTiming.ts';

/** Time to be offered an order, accept it and set off. */
const NOTICE_SECONDS = 180;
/** An offer that is still open may yet take the driver away. */
const OFFER_SECONDS = 180;
/** An order of this priority counts double. */
const DOUBLING_PRIORITY = 25;

/** Of two like orders the more urgent counts a shade more, so that it goes first. */
const SENIORITY = 0.002;

function plainOrder(pickup: Stop, delivery: Stop, flatten: Flatten): MatchOrder {
  const { opens: opensAt, deadline } = visitOf(delivery);
  return {
    id: pickup.order_id,
    pickup: flatten(pickup.location),
    dropOff: flatten(delivery.location),
    readyAt: visitOf(pickup).opens,
    opensAt,
    deadline,
    pickupSeconds: pickup.service_seconds,
    dropSeconds: delivery.service_seconds,
    importance: 1,
    count: 1,
    weight: 0,
    volume: 0,
    parcels: 0,
    batchLimit: Number.POSITIVE_INFINITY,
  };
}

function matchOrder(
  { pickup, delivery, demand, priority }: WaitingOrder,
  flatten: Flatten,
  seniority: number,
): MatchOrder {
  return {
    ...plainOrder(pickup, delivery, flatten),
    dropSeconds: delivery.service_seconds * demand.count,
    importance: (1 + priority / DOUBLING_PRIORITY) * demand.count * seniority,
    count: demand.count,
    weight: demand.weight,
    volume: demand.volume,
    parcels: demand.parcel_count,
    batchLimit: demand.is_single ? 0 : demand.max_orders,
  };
}

/** Where a route's last trip starts, if that is one pickup visit followed by just its own drop-offs. Otherwise its length. */
function boardingFrom({ route, carries_single }: RoundDriver): number {
  const last = route.findLastIndex((stop) => stop.kind === 'pickup');
  if (last < 0 || carries_single) return route.length;
  let first = last;
  while (isSameVisit(route[first - 1], route[last] as RouteStop)) first--;
  const collected = route.slice(first, last + 1).map((stop) => stop.order_id);
  const after = route.slice(last + 1);
  const isOwnTrip =
    after.length === collected.length && after.every((stop) => collected.includes(stop.order_id));
  return isOwnTrip ? first : route.length;
}

/** Someone who has been at a door for ten minutes is not about to finish, whatever the service time says. */
function overrunSeconds([stop]: RouteStop[], now: Instant): number {
  if (!stop || !hasArrived(stop)) return 0;
  return Math.max(
    0,
    seconds(now) - Math.max(seconds(stop.status_at), visitOf(stop).opens) - stop.service_seconds,
  );
}

/** Where a driver's settled work ends, and the way to their next pickup begins. */
export const freePointOf = (driver: RoundDriver): Point | null =>
  driver.route[boardingFrom(driver) - 1]?.location ?? driver.location;

function matchDriver(driver: RoundDriver, now: Instant, flatten: Flatten, timing: RoundTiming): MatchDriver {
  const { route, location } = driver;
  const settled = route.slice(0, boardingFrom(driver));
  const tail = route.slice(settled.length);
  const pickupOf = (delivery: Stop): Stop =>
    tail.find((stop) => stop.order_id === delivery.order_id) ?? delivery;
  const doubt = doubtSeconds(driver, now) + overrunSeconds(route, now) + driver.offer_count * OFFER_SECONDS;
  // The margin for an old position ranks an idle driver lower. It must not use up the rest of their shift.
  const grace = route.length === 0 || !location ? doubtSeconds(driver, now) : 0;
  return {
    id: driver.id,
    point: flatten(freePointOf(driver)),
    freeAt: walkRoute({ location, at: now, timing: timing.of(driver) }, settled.map(visitOf)) + doubt,
    doubt,
    boarding: tail
      .filter((stop) => stop.kind !== 'pickup')
      .map((stop) => plainOrder(pickupOf(stop), stop, flatten)),
    until: driver.shift_ends_at ? seconds(driver.shift_ends_at) + grace : Number.POSITIVE_INFINITY,
    capacity: driver.capacity ?? Number.POSITIVE_INFINITY,
    volumeCapacity: driver.volume_capacity ?? Number.POSITIVE_INFINITY,
    parcelCapacity: driver.parcel_capacity ?? Number.POSITIVE_INFINITY,
    travelSeconds: timing.flatSecondsOf(driver),
  };
}

/** A driver who let this order's offer lapse is asked again only when there is nobody else. */
export function askable(order: WaitingOrder, drivers: readonly RoundDriver[]): boolean[] {
  const willing = drivers.map(
    (driver) =>
      isSuited(driver, order.demand) &&
      isFreeInTime(driver, order.demand) &&
      !order.declined.includes(driver.id),
  );
  if (order.lapsed.length === 0) return willing;
  const unasked = drivers.map(
    (driver, index) => Boolean(willing[index]) && !order.lapsed.includes(driver.id),
  );
  return unasked.includes(true) ? unasked : willing;
}

/** One city's orders, the most urgent first, in the matcher's terms. `allowed` has a row of `askable` for each. */
export function asProblem(
  { now, drivers }: Round,
  orders: readonly WaitingOrder[],
  allowed: boolean[][],
  hub: Point,
  timing: RoundTiming,
): MatchProblem {
  const flatten = timing.flattening(hub);
  return {
    now: seconds(now),
    orders: orders.map((order, index) =>
      matchOrder(order, flatten, 1 + SENIORITY * (1 - index / orders.length)),
    ),
    drivers: drivers.map((driver) => matchDriver(driver, now, flatten, timing)),
    notice: NOTICE_SECONDS,
    hub: flatten(hub),
    mayCarry: (order, driver) => allowed[order]?.[driver] === true,
  };
}
