import { Checker } from './check/Checker.ts';
import type { LeftOut, Plan } from './plan.ts';
import type { RoutingProblem, Sequence } from './problem.ts';
import { whyLeftOut } from './whyLeftOut.ts';

/** Times the search's routes, and gives a reason for each order left out. A plan that fails the check is a bug. */
export function finishPlan(problem: RoutingProblem, sequences: Sequence[], untried: number[] = []): Plan {
  const checker = new Checker(problem);
  const { routes, cost, violations } = checker.plan(sequences);
  const isAllLocked = (id: number): boolean =>
    routes.find((route) => route.vehicle === id)?.visits.length ===
    problem.vehicles.find((vehicle) => vehicle.id === id)?.locked?.length;
  const fault = violations.find(({ rule, vehicle }) => rule === 'locked' || !isAllLocked(vehicle));
  if (fault) throw new Error(`The plan failed its check: ${JSON.stringify(fault)}`);

  const explain = whyLeftOut(problem, checker);
  const planned = new Set(routes.flatMap((route) => route.visits.map((visit) => visit.order)));
  const stopped = new Set(untried);
  const unplanned = problem.orders
    .filter((order) => !planned.has(order.id))
    .map(
      (order): LeftOut => ({
        order: order.id,
        ...(stopped.has(order.id) ? { reason: 'stopped' } : explain(order)),
      }),
    );
  return { routes, unplanned, cost };
}
