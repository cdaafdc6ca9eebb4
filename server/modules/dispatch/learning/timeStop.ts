import { atOwnSpeed, type TimedStop } from '../../../../domain/geo/pace.ts';
import { metresBetween } from '../../../../domain/geo/points.ts';
import { estimateSeconds, speedOf } from '../../../../domain/geo/travel.ts';
import { collectAt } from '../../../../domain/orders/collection.ts';
import { type Instant, later, secondsBetween } from '../../../../domain/time/instants.ts';
import type { CityTravel } from '../../geo/travel/CityTravel.ts';
import type { FinishedStop } from './finishedStops.ts';

const SAME_DOOR_METRES = 5;
/** Steps that follow each other sooner were tapped together. */
const TAPPED_TOGETHER_SECONDS = 5;

const opensAt = (stop: FinishedStop): Instant | null =>
  stop.kind === 'pickup' ? collectAt(stop, stop.window_start_at) : stop.window_start_at;

/** Only if the driver had every reason to go straight there from the stop before. */
export function legSeconds(stop: FinishedStop): number | null {
  const { left_at, left_from, arrived_at, given_at, location } = stop;
  if (!left_at || !left_from || !arrived_at || metresBetween(left_from, location) < SAME_DOOR_METRES)
    return null;
  const isDue = later(given_at ?? left_at, opensAt(stop) ?? left_at) <= left_at;
  const seconds = Math.round(secondsBetween(left_at, arrived_at));
  return isDue && seconds >= TAPPED_TOGETHER_SECONDS ? seconds : null;
}

/** Loading a whole route is no visit, nor is the second parcel at one door. */
function visitSeconds(stop: FinishedStop): number | null {
  const { arrived_at, closed_at, left_from, location, kind, is_planned } = stop;
  const isSameDoor = left_from && metresBetween(left_from, location) < SAME_DOOR_METRES;
  if (!arrived_at || isSameDoor || (kind === 'pickup' && is_planned)) return null;
  const seconds = Math.round(secondsBetween(later(arrived_at, opensAt(stop) ?? arrived_at), closed_at));
  // A driver who taps both steps as they leave has the visit counted in the leg, and it must not count twice.
  return seconds >= TAPPED_TOGETHER_SECONDS || (seconds >= 0 && legSeconds(stop)) ? seconds : null;
}

export function timeStop(
  stop: FinishedStop,
  travel: CityTravel,
): TimedStop & { late_seconds: number | null } {
  const { left_from, left_at, location, arrived_at, planned_at, closed_at } = stop;
  const road = left_from && travel.roadsFor(stop)?.knownLeg(left_from, location);
  const reached = later(arrived_at ?? closed_at, opensAt(stop) ?? arrived_at ?? closed_at);
  return {
    transport_type: stop.transport_type ?? 'car',
    hour: travel.hourAt(Date.parse(left_at ?? closed_at) / 1000),
    leg_seconds: legSeconds(stop),
    road_seconds: road ? Math.round(atOwnSpeed(road.seconds, stop)) : null,
    estimate_seconds: left_from && estimateSeconds(left_from, location, speedOf(stop)),
    kind: stop.kind,
    stated_seconds: stop.service_seconds,
    door_seconds: visitSeconds(stop),
    late_seconds: planned_at ? Math.round(secondsBetween(planned_at, reached)) : null,
  };
}
