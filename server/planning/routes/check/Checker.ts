import type { Route, Sequence, Violation } from '../plan.ts';
import { type Group, type Order, type RoutingProblem, travelOf, type Vehicle } from '../problem.ts';
import { listStops } from './listStops.ts';
import { withLoads } from './loads.ts';
import {
  type Fault,
  groupFaults,
  limitFaults,
  loadFaults,
  lockFaults,
  orderAt,
  orderFaults,
  timeFaults,
} from './rules.ts';
import { timeStops, tripBetween } from './timeStops.ts';

export interface CheckedPlan {
  routes: Route[];
  cost: number;
  violations: Violation[];
}

function find<T>(records: Map<number, T>, id: number, noun: string): T {
  const record = records.get(id);
  if (!record) throw new Error(`The problem has no ${noun} ${id}`);
  return record;
}

/** Times given sequences and lists the rules they break. It shares no logic with the search, which it guards. */
export class Checker {
  private readonly orders: Map<number, Order>;
  private readonly vehicles: Map<number, Vehicle>;
  private readonly groups: Map<number, Group>;
  private readonly dimensions: number;

  constructor(private readonly problem: RoutingProblem) {
    this.orders = new Map(problem.orders.map((order) => [order.id, order]));
    this.vehicles = new Map(problem.vehicles.map((vehicle) => [vehicle.id, vehicle]));
    this.groups = new Map(problem.groups?.flatMap((group) => group.orders.map((id) => [id, group])));
    const amounts = problem.orders.flatMap((order) => [order.amount, order.takeBack]);
    const capacities = problem.vehicles.map((vehicle) => vehicle.capacity);
    this.dimensions = Math.max(0, ...[...amounts, ...capacities].map((list) => list?.length ?? 0));
  }

  /** A reload that is not between two visits is no reload, and is left out of the answer. */
  route({ vehicle: id, visits, reloads: asked = [] }: Sequence): Route {
    const vehicle = find(this.vehicles, id, 'vehicle');
    const named = (faults: Fault[]): Violation[] => faults.map((fault) => ({ ...fault, vehicle: id }));
    if (visits.length === 0) {
      const violations = named([...lockFaults(vehicle, visits)]);
      return { vehicle: id, visits, steps: [], cost: 0, driving: 0, distance: 0, violations };
    }

    const orders = new Map(visits.map(({ order }) => [order, find(this.orders, order, 'order')]));
    const reloads = [...visits.keys()].filter((index) => index > 0 && asked.includes(index));
    const { ready, stops } = listStops(vehicle, visits, reloads, orders);
    const travel = travelOf(this.problem, vehicle);
    const trips = stops.map((stop, index) =>
      tripBetween(travel, vehicle, index === 0 ? vehicle.start : stops[index - 1]?.place, stop.place),
    );
    const steps = withLoads(timeStops(vehicle, ready, stops, trips), orders, this.dimensions);
    const { driving = 0, distance = 0 } = steps.at(-1) ?? {};
    const cost = Math.round(trips.reduce((sum, trip) => sum + trip.cost, vehicle.fixedCost ?? 0));

    const cutOff = stops.filter((_, index) => !trips[index]?.reachable);
    const violations = named([
      ...orderFaults(vehicle, orders.values(), visits),
      ...groupFaults(this.groups, visits),
      ...loadFaults(vehicle, steps),
      ...cutOff.map((stop): Fault => ({ rule: 'unreachable', order: orderAt(stop) })),
      ...timeFaults(steps),
      ...limitFaults(vehicle, { stops: visits.length, reloads: reloads.length, driving, distance }),
      ...lockFaults(vehicle, visits),
    ]);
    return {
      vehicle: id,
      visits,
      ...(reloads.length > 0 && { reloads }),
      steps,
      cost,
      driving,
      distance,
      violations,
    };
  }

  /** Also finds what no single route shows: an order or vehicle used twice, and locked stops left out. */
  plan(sequences: Sequence[]): CheckedPlan {
    const given = new Set(sequences.map(({ vehicle }) => vehicle));
    const idle = [...this.vehicles.keys()].filter((id) => !given.has(id));
    const all = [...sequences, ...idle.map((vehicle) => ({ vehicle, visits: [] }))].map((one) =>
      this.route(one),
    );
    const routes = all.filter((route) => route.visits.length > 0);
    return {
      routes,
      cost: routes.reduce((sum, route) => sum + route.cost, 0),
      violations: [...all.flatMap((route) => route.violations), ...repeats(routes)],
    };
  }
}

function* repeats(routes: Route[]): Generator<Violation> {
  const vehicles = new Set<number>();
  const orders = new Set<number>();
  for (const { vehicle, visits } of routes) {
    if (vehicles.has(vehicle)) yield { rule: 'repeated', vehicle };
    vehicles.add(vehicle);
    for (const order of new Set(visits.map((visit) => visit.order))) {
      if (orders.has(order)) yield { rule: 'repeated', vehicle, order };
      orders.add(order);
    }
  }
}
