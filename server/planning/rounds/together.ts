import { matchOrders } from '../matching/matchOrders.ts';
import type { MatchOrder } from '../matching/model.ts';
import { askable, asProblem } from './asProblem.ts';
import { farness, metresToPickup } from './byDistance.ts';
import type { Decision, Round, RoundDriver, WaitingOrder } from './model.ts';
import type { Workload } from './Workload.ts';

/** The first to accept wins, so an offer is shared only with those who would be almost as good. */
const RUNNER_UP_SECONDS = 300;

function runnersUp(
  { now }: Round,
  { order, drivers: [best] }: Decision,
  spare: RoundDriver[],
  workload: Workload,
): RoundDriver[] {
  const { driver_assignment_strategy, max_invites } = order.rules;
  if (driver_assignment_strategy === 'direct' || !best) return [];
  const farthest = farness(best, order, now) + RUNNER_UP_SECONDS;
  return spare
    .map((driver) => ({ driver, far: farness(driver, order, now) }))
    .filter(({ driver, far }) => far <= farthest && workload.hasRoom(driver, order))
    .sort((a, b) => a.far - b.far)
    .slice(0, max_invites - 1)
    .map(({ driver }) => driver);
}

/** `v2_ranking`, for one city's orders. An order whose driver need not set off yet gets no decision, and is weighed again. */
export function decideTogether(
  round: Round,
  orders: readonly WaitingOrder[],
  workload: Workload,
): Decision[] {
  const [first] = orders;
  if (!first) return [];
  const allowed = orders.map((order) => askable(order, round.drivers));
  const problem = asProblem(round, orders, allowed, round.hubs[first.demand.city_id] ?? first.pickup.location);
  const matches = matchOrders(problem);
  const driversById = new Map(round.drivers.map((driver) => [driver.id, driver]));
  const waiting = new Map(orders.map((order, index) => [order.id, { order, row: allowed[index] ?? [] }]));
  const decisions: Decision[] = [];

  // Holding an order back keeps the choice of driver open. With only one to choose from, that gains nothing.
  const hasNoChoice = ({ id, readyAt }: MatchOrder): boolean =>
    readyAt <= problem.now + problem.notice && waiting.get(id)?.row.filter(Boolean).length === 1;
  for (const { driver: matched, trip } of matches.filter((match) => match.isDue || match.trip.every(hasNoChoice))) {
    const driver = driversById.get(matched.id) as RoundDriver;
    const numberOf = (id: number): string =>
      waiting.get(id)?.order.number ?? driver.route.find((stop) => stop.order_id === id)?.order_number ?? '';
    for (const { order, row } of trip.flatMap(({ id }) => waiting.get(id) ?? [])) {
      if (!workload.hasRoom(driver, order)) continue;
      workload.give(driver, order);
      const why = {
        strategy: 'v2_ranking',
        eligible_count: row.filter(Boolean).length,
        metres_away: metresToPickup(driver, order),
        bundled_with: trip.filter(({ id }) => id !== order.id).map(({ id }) => numberOf(id)),
        is_finishing: driver.route.length > 2 * matched.boarding.length,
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
    for (const driver of runnersUp(round, decision, spare, workload)) {
      workload.give(driver, decision.order);
      decision.drivers.push(driver);
    }
  }
  return decisions;
}
