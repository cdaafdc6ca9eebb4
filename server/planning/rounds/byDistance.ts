import { metresBetween } from '../../../domain/geo/points.ts';
import { estimateMetres } from '../../../domain/geo/travel.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import { type Candidate, doubtSeconds } from '../eligibility.ts';
import type { Timing } from '../timing.ts';
import type { Decision, Round, WaitingOrder } from './model.ts';
import type { RoundTiming } from './RoundTiming.ts';
import type { Workload } from './Workload.ts';

/** Trips are compared as time at one speed, so that the nearest wins whatever they ride, and doubt can be added. */
const ANY_SPEED = 25;

export function metresToPickup(
  { location }: Candidate,
  { pickup }: WaitingOrder,
  { legOf }: Timing,
): number | null {
  return location && (legOf(location, pickup.location)?.metres ?? estimateMetres(location, pickup.location));
}

export function farness(driver: Candidate, order: WaitingOrder, now: Instant, timing: RoundTiming): number {
  const seconds = driver.location
    ? timing.of(driver).tripSeconds(driver.location, order.pickup.location, 0)
    : 0;
  return (seconds * timing.motionOf(driver).speed) / ANY_SPEED + doubtSeconds(driver, now);
}

/** Why the order's strategy passes over a driver who is eligible. */
export function passedOver(
  driver: Candidate,
  order: WaitingOrder,
): 'declined' | 'outside_radius' | 'other_way_point' | null {
  const { driver_selection_strategy: strategy, broadcast_radius } = order.rules;
  if (order.declined.includes(driver.id)) return 'declined';
  if (
    strategy === 'radius_broadcast' &&
    (!driver.location || metresBetween(driver.location, order.pickup.location) > broadcast_radius)
  )
    return 'outside_radius';
  if (
    strategy === 'way_point_broadcast' &&
    (order.way_point_id === null || driver.way_point_id !== order.way_point_id)
  )
    return 'other_way_point';
  return null;
}

/** The two broadcasts and `v1_ranking`: nearest first, and those who let an offer lapse behind those who have had none. */
export function decideByDistance(
  { drivers, now }: Round,
  order: WaitingOrder,
  workload: Workload,
  timing: RoundTiming,
): Decision | undefined {
  const { driver_selection_strategy: strategy, driver_assignment_strategy, max_invites } = order.rules;
  const ranked = drivers
    .filter((driver) => !passedOver(driver, order) && workload.hasRoom(driver, order))
    .map((driver) => ({
      driver,
      hasLapsed: Number(order.lapsed.includes(driver.id)),
      far: farness(driver, order, now, timing),
    }))
    .sort((a, b) => a.hasLapsed - b.hasLapsed || a.far - b.far || a.driver.id - b.driver.id)
    .map(({ driver }) => driver);
  if (!ranked[0]) return undefined;
  const invites = strategy === 'v1_ranking' ? max_invites : ranked.length;
  const picked = ranked.slice(0, driver_assignment_strategy === 'direct' ? 1 : invites);
  for (const driver of picked) workload.give(driver, order);
  return {
    order,
    drivers: picked,
    why: {
      strategy,
      eligible_count: ranked.length,
      metres_away: metresToPickup(ranked[0], order, timing.of(ranked[0])),
    },
  };
}
