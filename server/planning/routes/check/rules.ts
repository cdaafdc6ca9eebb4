import type { Step, Violation } from '../plan.ts';
import { type Group, isSameVisit, type Order, type Vehicle, type Visit, visitsOf } from '../problem.ts';

export type Fault = Omit<Violation, 'vehicle'>;

export const orderAt = (step: Pick<Step, 'kind' | 'id'>): number | undefined =>
  step.kind === 'pickup' || step.kind === 'delivery' ? step.id : undefined;

export function* orderFaults(vehicle: Vehicle, orders: Iterable<Order>, visits: Visit[]): Generator<Fault> {
  const kindsOf = new Map<number, string[]>();
  for (const { order, kind } of visits) kindsOf.set(order, [...(kindsOf.get(order) ?? []), kind]);

  for (const order of orders) {
    if (order.skills?.some((skill) => !vehicle.skills?.includes(skill)))
      yield { rule: 'skills', order: order.id };
    if ((order.vehicle ?? vehicle.id) !== vehicle.id) yield { rule: 'other_vehicle', order: order.id };
    const made = kindsOf.get(order.id) ?? [];
    if (new Set(made).size < made.length) yield { rule: 'repeated', order: order.id };
    else if (`${made}` !== `${visitsOf(order).map(({ kind }) => kind)}`)
      yield { rule: 'pair', order: order.id };
  }
}

/** One fault for each group that is here only in part, or out of its sequence. */
export function* groupFaults(groups: Map<number, Group>, visits: Visit[]): Generator<Fault> {
  const here = new Set(visits.map(({ order }) => order));
  for (const group of new Set([...here].flatMap((order) => groups.get(order) ?? []))) {
    const positions = (group.sequence ?? []).map((wanted) =>
      visits.findIndex((visit) => isSameVisit(visit, wanted)),
    );
    const isInOrder = positions.every((position, index) => position > (positions[index - 1] ?? -1));
    if (!isInOrder || group.orders.some((order) => !here.has(order)))
      yield { rule: 'group', order: group.orders.find((order) => here.has(order)) };
  }
}

export function* timeFaults(steps: Step[]): Generator<Fault> {
  for (const step of steps.filter(({ late }) => late > 0)) {
    if (step.kind === 'end') yield { rule: 'shift', by: step.late };
    else if (step.kind === 'break') yield { rule: 'break', by: step.late };
    else yield { rule: 'time_window', order: step.id, by: step.late };
  }
}

/** One fault for each dimension, where the load is greatest. */
export function* loadFaults({ capacity = [] }: Vehicle, steps: Step[]): Generator<Fault> {
  for (const [dimension, limit] of capacity.entries()) {
    const held = (step: Step): number => step.load[dimension] ?? 0;
    const fullest = steps.reduce((a, b) => (held(b) > held(a) ? b : a));
    if (held(fullest) > limit)
      yield { rule: 'over_capacity', order: orderAt(fullest), by: held(fullest) - limit, dimension };
  }
}

export function* limitFaults(
  vehicle: Vehicle,
  { stops, reloads, driving, distance }: Record<'stops' | 'reloads' | 'driving' | 'distance', number>,
): Generator<Fault> {
  const limits = [
    ['max_distance', distance, vehicle.maxDistance],
    ['max_driving_time', driving, vehicle.maxDrivingTime],
    ['max_stops', stops, vehicle.maxStops],
    ['max_reloads', reloads, vehicle.maxReloads ?? 0],
  ] as const;
  for (const [rule, used, limit = Infinity] of limits) if (used > limit) yield { rule, by: used - limit };
}

export function* lockFaults({ locked = [], lockedFirst = 0 }: Vehicle, visits: Visit[]): Generator<Fault> {
  let previous = -1;
  for (const [index, { order, kind }] of locked.entries()) {
    const position = visits.findIndex((visit) => visit.order === order && visit.kind === kind);
    if (position <= previous || (index < lockedFirst && position !== index)) yield { rule: 'locked', order };
    previous = Math.max(previous, position);
  }
}
