import { keyedById } from '../../../domain/collections/lists.ts';
import type { Checker } from './check/Checker.ts';
import { type LeftOut, REASONS, type Rule, type UnplannedReason, type Violation } from './plan.ts';
import { type Order, type RoutingProblem, type Vehicle, vehicleTypeKeys } from './problem.ts';
import { sequencesAlone } from './sequencesAlone.ts';

type Cause = Omit<LeftOut, 'order'>;

interface Obstacle extends Cause {
  /** `by`, in a form that can be compared across dimensions. */
  size: number;
}

const reasonFor = (rule: Rule): UnplannedReason =>
  rule === 'break'
    ? 'shift'
    : rule === 'other_vehicle'
      ? 'no_vehicle'
      : (REASONS.find((r) => r === rule) ?? 'no_room');

const stage = ({ reason }: Cause): number => REASONS.indexOf(reason);

/** Above 0 if `a` is nearer to fitting. */
const nearer = (a: Obstacle, b: Obstacle): number => stage(a) - stage(b) || b.size - a.size;

function firstObstacle({ capacity = [] }: Vehicle, violations: Violation[]): Obstacle {
  let first: Obstacle = { reason: 'no_room', size: 0 };
  for (const { rule, by, dimension } of violations) {
    const size = by && dimension !== undefined ? by / (by + (capacity[dimension] ?? 0)) : (by ?? 0);
    const obstacle = {
      reason: reasonFor(rule),
      size,
      ...(by && { by }),
      ...(dimension !== undefined && { dimension }),
    };
    if (nearer(first, obstacle) > 0) first = obstacle;
  }
  return first;
}

/** Each vehicle is stopped by its first obstacle in `REASONS`; the one that gets furthest gives the reason. */
export function whyLeftOut(problem: RoutingProblem, checker: Checker): (order: Order) => Cause {
  const orders = keyedById(problem.orders);
  const groups = new Map(problem.groups?.flatMap((group) => group.orders.map((id) => [id, group])));
  const causes = new Map<number, Cause>();
  let oneOfEachType: Vehicle[] | undefined;

  return ({ id }) => {
    const known = causes.get(id);
    if (known) return known;
    if (!oneOfEachType) {
      const typeOf = vehicleTypeKeys(problem);
      oneOfEachType = [...new Map(problem.vehicles.map((vehicle) => [typeOf(vehicle), vehicle])).values()];
    }
    const group = groups.get(id) ?? { orders: [id] };
    const members = group.orders.flatMap((member) => orders.get(member) ?? []);
    let furthest: Obstacle = { reason: 'no_vehicle', size: 0 };
    for (const vehicle of oneOfEachType) {
      for (const sequence of sequencesAlone(problem, vehicle, members, group.sequence)) {
        const obstacle = firstObstacle(vehicle, checker.route(sequence).violations);
        if (nearer(obstacle, furthest) > 0) furthest = obstacle;
      }
      if (furthest.reason === 'no_room') break;
    }
    const { size: _, ...cause } = furthest;
    for (const member of group.orders) causes.set(member, cause);
    return cause;
  };
}
