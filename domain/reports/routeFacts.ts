import { metresBetween, type Point } from '../geo/points.ts';
import { DETOUR } from '../geo/travel.ts';
import { addSeconds, type Instant, later, secondsBetween } from '../time/instants.ts';

export interface MadeStop {
  location: Point;
  service_seconds: number;
  closed_at: Instant;
  /** For a drop-off, the first ETA given once its parcel was on board. */
  planned_at: Instant | null;
}

export interface RouteFacts {
  route_drops: number;
  drops_in_order: number;
  planned_seconds: number;
  actual_seconds: number;
  planned_metres: number;
  actual_metres: number;
  /** Whether the actual distance is the phone's trail, and no estimate. */
  is_tracked: boolean;
}

const lengthOf = (points: readonly Point[]): number =>
  points.reduce((metres, point, index) => metres + metresBetween(points[index - 1] ?? point, point), 0);

const estimated = (stops: readonly MadeStop[]): number =>
  Math.round(DETOUR * lengthOf(stops.map(({ location }) => location)));

const plannedEnd = (stop: MadeStop): Instant =>
  stop.planned_at ? addSeconds(stop.planned_at, stop.service_seconds) : stop.closed_at;

/** From the last pickup before the first drop-off, to the last drop-off. `stops` come as they were made. */
export function stopsOnTheRoad(stops: readonly MadeStop[]): MadeStop[] {
  const isDrop = ({ planned_at }: MadeStop): boolean => planned_at !== null;
  const first = stops.findIndex(isDrop);
  return first < 1 || stops.filter(isDrop).length < 2
    ? []
    : stops.slice(first - 1, stops.findLastIndex(isDrop) + 1);
}

export function routeFacts(
  [start, ...rest]: readonly [MadeStop, ...MadeStop[]],
  trail: readonly Point[],
): RouteFacts {
  const planned = [...rest].sort((a, b) => plannedEnd(a).localeCompare(plannedEnd(b)));
  const [made, meant] = [rest, planned].map((stops) => stops.filter(({ planned_at }) => planned_at)) as [
    MadeStop[],
    MadeStop[],
  ];
  const secondsTo = (ends: Instant[]): number =>
    Math.round(secondsBetween(start.closed_at, ends.reduce(later, start.closed_at)));
  const is_tracked = trail.length > rest.length;
  return {
    route_drops: made.length,
    // One stop put off spoils the place of those beside it, and not of all that follow.
    drops_in_order: made.filter((stop, index) => made[index - 1] === meant[meant.indexOf(stop) - 1]).length,
    planned_seconds: secondsTo(meant.map(plannedEnd)),
    actual_seconds: secondsTo(made.map(({ closed_at }) => closed_at)),
    planned_metres: estimated([start, ...planned]),
    actual_metres: is_tracked
      ? Math.round(lengthOf([start.location, ...trail]))
      : estimated([start, ...rest]),
    is_tracked,
  };
}
