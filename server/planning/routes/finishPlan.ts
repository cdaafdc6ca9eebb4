import { Checker } from './check/Checker.ts';
import { type Plan, REASONS, type Rule, type Sequence, type UnplannedReason } from './plan.ts';
import { type Order, type RoutingProblem, type Vehicle, vehicleTypeKeys, visitsOf } from './problem.ts';

const reasonFor = (rule: Rule): UnplannedReason =>
  rule === 'break'
    ? 'shift'
    : rule === 'other_vehicle'
      ? 'no_vehicle'
      : (REASONS.find((r) => r === rule) ?? 'no_room');

/** Each vehicle is stopped by its first obstacle in `REASONS`; the one that gets furthest gives the reason. */
function whyLeftOut(checker: Checker, vehicles: Vehicle[], order: Order): UnplannedReason {
  const fits = REASONS.indexOf('no_room');
  let furthest = 0;
  for (const vehicle of vehicles) {
    const { violations } = checker.route({ vehicle: vehicle.id, visits: visitsOf(order) });
    const obstacles = violations.map(({ rule }) => REASONS.indexOf(reasonFor(rule)));
    furthest = Math.max(furthest, Math.min(fits, ...obstacles));
    if (furthest === fits) break;
  }
  return REASONS[furthest] ?? 'no_room';
}

/** Times the search's routes, and gives a reason for each order left out. A plan that fails the check is a bug. */
export function finishPlan(problem: RoutingProblem, sequences: Sequence[], untried: number[] = []): Plan {
  const checker = new Checker(problem);
  const { routes, cost, violations } = checker.plan(sequences);
  const isAllLocked = (id: number): boolean =>
    routes.find((route) => route.vehicle === id)?.visits.length ===
    problem.vehicles.find((vehicle) => vehicle.id === id)?.locked?.length;
  const fault = violations.find(({ rule, vehicle }) => rule === 'locked' || !isAllLocked(vehicle));
  if (fault) throw new Error(`The plan failed its check: ${JSON.stringify(fault)}`);

  const typeOf = vehicleTypeKeys(problem);
  const oneOfEachType = [...new Map(problem.vehicles.map((vehicle) => [typeOf(vehicle), vehicle])).values()];
  const planned = new Set(routes.flatMap((route) => route.visits.map((visit) => visit.order)));
  const stopped = new Set(untried);
  const unplanned = problem.orders
    .filter((order) => !planned.has(order.id))
    .map((order) => ({
      order: order.id,
      reason: stopped.has(order.id) ? ('stopped' as const) : whyLeftOut(checker, oneOfEachType, order),
    }));
  return { routes, unplanned, cost };
}
