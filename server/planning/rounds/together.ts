import { matchOrders } from '../matching/matchOrders.ts';
import type { Match, MatchProblem } from '../matching/model.ts';
import { tripsCost } from '../matching/tripCost.ts';
import { askable, asProblem } from './asProblem.ts';
import { farness, metresToPickup } from './byDistance.ts';
import type { Decision, Round, RoundDriver, WaitingOrder } from './model.ts';
import type { RoundTiming } from './RoundTiming.ts';
import type { Workload } from './Workload.ts';

/** The first to accept wins, so an offer is shared only with those who would be almost as good. */
const RUNNER_UP_SECONDS = 300;

function runnersUp(
  { now }: Round,
  { order, drivers: [best] }: Decision,
  spare: RoundDriver[],
  workload: Workload,
  timing: RoundTiming,
): RoundDriver[] {
  const { driver_assignment_strategy, max_invites } = order.rules;
  if (driver_assignment_strategy === 'direct' || !best) return [];
  const farthest = farness(best, order, now, timing) + RUNNER_UP_SECONDS;
  return spare
    .map((driver) => ({ driver, far: farness(driver, order, now, timing) }))
    .filter(({ driver, far }) => far <= farthest && workload.hasRoom(driver, order))
    .sort((a, b) => a.far - b.far)
    .slice(0, max_invites - 1)
    .map(({ driver }) => driver);
}

/** Holding an order back keeps the choice of driver open. With only one to choose from, that gains nothing. */
function withoutChoice(problem: MatchProblem, allowed: boolean[][]): Pick<Match, 'driver' | 'trip'>[] {
  return problem.orders.flatMap((order, index) => {
    const row = allowed[index] ?? [];
    const only = row.indexOf(true);
    const driver = row.lastIndexOf(true) === only ? problem.drivers[only] : undefined;
    if (!driver || order.readyAt > problem.now + problem.notice) return [];
    const trips = [driver.boarding, [order]].filter((trip) => trip.length > 0);
    const isWithinShift = Number.isFinite(tripsCost(problem, driver, trips));
    return isWithinShift ? [{ driver, trip: [order] }] : [];
  });
}

/** `v2_ranking`, for one city's orders. An order whose driver need not set off yet gets no decision, and is weighed again. */
export function decideTogether(
  round: Round,
  orders: readonly WaitingOrder[],
  workload: Workload,
  timing: RoundTiming,
): Decision[] {
  const [first] = orders;
  if (!first) return [];
  const allowed = orders.map((order) => askable(order, round.drivers));
  const problem = asProblem(
    round,
    orders,
    allowed,
    round.hubs[first.demand.city_id] ?? first.pickup.location,
    timing,
  );
  const matches = matchOrders(problem);
  const driversById = new Map(round.drivers.map((driver) => [driver.id, driver]));
  const waiting = new Map(orders.map((order, index) => [order.id, { order, row: allowed[index] ?? [] }]));
  const decisions: Decision[] = [];
  const decided = new Set<WaitingOrder>();

  const due = [...matches.filter(({ isDue }) => isDue), ...withoutChoice(problem, allowed)];
  for (const { driver: matched, trip } of due) {
    const driver = driversById.get(matched.id) as RoundDriver;
    const numberOf = (id: number): string =>
      waiting.get(id)?.order.number ?? driver.route.find((stop) => stop.order_id === id)?.order_number ?? '';
    for (const { order, row } of trip.flatMap(({ id }) => waiting.get(id) ?? [])) {
      if (decided.has(order) || !workload.hasRoom(driver, order)) continue;
      decided.add(order);
      workload.give(driver, order);
      const why = {
        strategy: 'v2_ranking',
        eligible_count: row.filter(Boolean).length,
        metres_away: metresToPickup(driver, order, timing.of(driver)),
        bundled_with: trip.filter(({ id }) => id !== order.id).map(({ id }) => numberOf(id)),
        is_finishing: driver.route.length > 2 * (trip.length > 1 ? matched.boarding.length : 0),
      } as const;
      decisions.push({ order, drivers: [driver], why });
    }
  }

  const wanted = new Set(matches.map(({ driver }) => driver.id));
  for (const decision of decisions) {
    const row = waiting.get(decision.order.id)?.row;
    const spare = round.drivers.filter(
      (driver, index) => row?.[index] && driver.route.length === 0 && !wanted.has(driver.id),
    );
    for (const driver of runnersUp(round, decision, spare, workload, timing)) {
      workload.give(driver, decision.order);
      decision.drivers.push(driver);
    }
  }
  return decisions;
}
