import { keyedById } from '../../../domain/collections/lists.ts';
import { Checker } from './check/Checker.ts';
import type { Route, Violation } from './plan.ts';
import type { RoutingProblem, Sequence, Vehicle } from './problem.ts';

export interface FirstRoute extends Sequence {
  /** Whether its locked stops break a rule by themselves, so that it takes no more. */
  closed: boolean;
}

/** Each reload stays before the first stop that is left of its trip. */
function without({ vehicle, visits, reloads = [] }: Sequence, goes: (order: number) => boolean): Sequence {
  const staying = (count: number): Sequence['visits'] =>
    visits.slice(0, count).filter(({ order }) => !goes(order));
  return { vehicle, visits: staying(visits.length), reloads: reloads.map((index) => staying(index).length) };
}

/** The orders whose going may mend a violation, the likeliest first. */
function suspects({ steps, visits }: Route, { order, dimension }: Violation): number[] {
  const fromTheEnd = visits.map((visit) => visit.order).reverse();
  if (order !== undefined) return [order, ...fromTheEnd];
  if (dimension === undefined) return fromTheEnd;
  const loads = steps.map(({ load }) => load[dimension] ?? 0);
  const onBoard = steps.slice(loads.indexOf(Math.max(...loads))).filter(({ kind }) => kind === 'delivery');
  return [...onBoard.flatMap(({ id }) => id ?? []), ...fromTheEnd];
}

/** Drops orders until the route keeps every rule. If that cannot be, only the locked stops are left. */
function mend(checker: Checker, { id, locked = [], maxReloads = 0 }: Vehicle, given: Sequence): FirstRoute {
  const isFree = (order: number): boolean => !locked.some((visit) => visit.order === order);
  let route = checker.route({ ...given, reloads: checker.route(given).reloads?.slice(0, maxReloads) });
  for (let [fault] = route.violations; fault; [fault] = route.violations) {
    const dropped = suspects(route, fault).find(isFree);
    if (dropped === undefined || route.violations.some(({ rule }) => rule === 'locked')) {
      const bare = { vehicle: id, visits: locked };
      return { ...bare, closed: checker.route(bare).violations.length > 0 };
    }
    route = checker.route(without(route, (order) => order === dropped));
  }
  return { vehicle: id, visits: route.visits, reloads: route.reloads, closed: false };
}

/** The routes that a search begins with: the locked stops, and all that is sound of the problem's `start`. */
export function soundStart(problem: RoutingProblem): FirstRoute[] {
  const { vehicles, start = [] } = problem;
  const checker = new Checker(problem);
  const orders = keyedById(problem.orders);
  const given = new Map(start.toReversed().map((sequence) => [sequence.vehicle, sequence]));
  const holders = new Map(vehicles.flatMap(({ id, locked = [] }) => locked.map(({ order }) => [order, id])));

  return vehicles.flatMap((vehicle) => {
    const { id, locked = [] } = vehicle;
    const sequence = given.get(id) ?? { vehicle: id, visits: locked };
    if (sequence.visits.length + locked.length === 0) return [];
    const isForeign = (order: number): boolean => !orders.has(order) || (holders.get(order) ?? id) !== id;
    const route = mend(checker, vehicle, without(sequence, isForeign));
    for (const { order } of route.visits) holders.set(order, id);
    return route.visits.length > 0 ? [route] : [];
  });
}
