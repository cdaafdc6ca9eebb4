// A router cannot time every driver to every order within a round, so these are the legs that it is asked for.

import { groupBy } from '../../../domain/collections/lists.ts';
import { type Point, spotOf } from '../../../domain/geo/points.ts';
import { isSuited } from '../eligibility.ts';
import { freePointOf } from './asProblem.ts';
import { mostUrgentFirst } from './decideRound.ts';
import type { RoundDriver, WaitingOrder } from './model.ts';

/** For each pickup: of all drivers, besides one for each of its orders; of idle ones; and of other orders' ends. */
const NEAREST = { drivers: 11, idle: 6, ends: 4 };

/** More than a router makes in a round. */
const MANY_SEARCHES = 150;

export interface LikelyLeg {
  /** A driver who might make it, which says by what. */
  driver: RoundDriver;
  from: Point;
  to: Point;
}

function nearestTo<T>(
  { lat, lng }: Point,
  all: readonly T[],
  count: number,
  pointOf: (each: T) => Point,
): T[] {
  if (all.length <= count) return [...all];
  const squeeze = Math.cos((lat * Math.PI) / 180);
  const gaps = Float64Array.from(
    all,
    (each) => (pointOf(each).lat - lat) ** 2 + ((pointOf(each).lng - lng) * squeeze) ** 2,
  );
  const widest = gaps.toSorted()[count - 1] ?? 0;
  return all.filter((_, at) => (gaps[at] ?? 0) <= widest).slice(0, 2 * count);
}

/** Orders that the same drivers would set out for, from the same places. */
function kindOf({ pickup, demand, rules }: WaitingOrder): string {
  const { city_id, service_area_id, transport_types, exception_ids } = demand;
  return [
    spotOf(pickup.location),
    city_id,
    service_area_id,
    transport_types,
    exception_ids,
    rules.driver_selection_strategy,
  ].join(' ');
}

type Approach = Pick<LikelyLeg, 'driver' | 'from'>;

function approachesTo(
  orders: readonly [WaitingOrder, ...WaitingOrder[]],
  starts: readonly Approach[],
): Approach[] {
  const [{ pickup, demand }] = orders;
  const able = starts.filter(
    ({ driver }) => isSuited(driver, demand) && orders.some(({ declined }) => !declined.includes(driver.id)),
  );
  const idle = able.filter(({ driver }) => driver.route.length === 0);
  const pointOf = ({ from }: Approach): Point => from;
  return [
    ...nearestTo(pickup.location, able, NEAREST.drivers + orders.length, pointOf),
    ...nearestTo(pickup.location, idle, NEAREST.idle, pointOf),
  ];
}

/** The most telling first: drivers to pickups, pickups to drop-offs, drivers' own routes, and on from the drop-offs. */
export function likelyLegs(waiting: readonly WaitingOrder[], drivers: readonly RoundDriver[]): LikelyLeg[][] {
  const startsBy = (pointOf: (driver: RoundDriver) => Point | null): Approach[] =>
    drivers.flatMap((driver) => [pointOf(driver) ?? []].flat().map((from) => ({ driver, from })));
  const [whenFree, now] = [startsBy(freePointOf), startsBy(({ location }) => location)];
  const groups = [...groupBy(mostUrgentFirst(waiting), kindOf).values()];
  const pickups = groups.map(([{ pickup }]) => pickup.location);
  const [approaches, carries, onward]: [LikelyLeg[], LikelyLeg[], LikelyLeg[]] = [[], [], []];

  for (const orders of groups) {
    const [{ pickup, rules }] = orders;
    const isWeighed = rules.driver_selection_strategy === 'v2_ranking';
    const near = approachesTo(orders, isWeighed ? whenFree : now);
    approaches.push(...near.map((approach) => ({ ...approach, to: pickup.location })));
    if (!isWeighed) continue;
    const drops = orders.map(({ delivery }) => delivery.location);
    for (const [{ driver }] of groupBy(near, (each) => each.driver.transport_type).values()) {
      for (const from of drops) {
        carries.push({ driver, from: pickup.location, to: from });
        const next = [drops, pickups].flatMap((points) =>
          nearestTo(from, points, NEAREST.ends, (point) => point),
        );
        if (waiting.length > 1) onward.push(...next.map((to) => ({ driver, from, to })));
      }
    }
  }
  const routes = [...new Set(approaches.map(({ driver }) => driver))].flatMap((driver) => {
    const points = [driver, ...driver.route].flatMap(({ location }) => location ?? []);
    return points.slice(1).map((to, at) => ({ driver, from: points[at] as Point, to }));
  });
  const searches = new Set(approaches.map(({ from }) => spotOf(from))).size;
  if (searches < Math.max(MANY_SEARCHES, 2 * groups.length)) return [approaches, carries, routes, onward];
  // One search from each pickup gives the way back to all its drivers, which stands in for the way there.
  const waysBack = approaches.map(({ driver, from, to }) => ({ driver, from: to, to: from }));
  return [[...waysBack, ...carries], approaches, routes, onward];
}
