import { type Order, type Problem, travelOf, UNREACHABLE, type Vehicle, vehicleKinds } from '../problem.ts';
import { JobOn } from './Job.ts';
import { type Features, KindOf } from './Kind.ts';
import { linkNeighbours } from './neighbours.ts';
import type { Job, Kind, Node } from './Tour.ts';
import { Tour } from './Tour.ts';
import { tariffs } from './tariffs.ts';

/** A problem in the form that the search works on. */
export interface Model {
  jobs: Job[];
  nodes: Node[];
  kinds: Kind[];
  tours: Tour[];
  /** What a short trip costs: the unit of temperature. */
  shortTrip: number;
  hasWindows: boolean;
  /** Whether a stretch of a route is likely to work as well backwards. */
  reversible: boolean;
  /** Whether it matters which vehicles are used. */
  choosesFleet: boolean;
  /** Whether there is more to load than the fleet holds. Known once the search has started. */
  isOverfull: boolean;
}

function hasGaps(durations: Int32Array): boolean {
  for (let cell = 0; cell < durations.length; cell++) if (durations[cell]! >= UNREACHABLE) return true;
  return false;
}

const hasWindows = (order: Order): boolean =>
  Boolean(order.pickup?.windows?.length || order.delivery?.windows?.length);

function featuresOf({ orders, vehicles, travel }: Problem): Features {
  const watchesTime = (vehicle: Vehicle): boolean =>
    Boolean(vehicle.shift || vehicle.breaks?.length) ||
    (vehicle.maxDrivingTime ?? vehicle.maxDistance) !== undefined;
  return {
    dimensions: Math.max(...vehicles.map((vehicle) => vehicle.capacity?.length ?? 0)),
    collects: orders.some((order) => order.pickup || order.takeBack?.some(Boolean)),
    // It is by their times that pairs are placed and unreachable trips are caught.
    timed:
      orders.some((order) => hasWindows(order) || (order.pickup && order.delivery)) ||
      vehicles.some(watchesTime) ||
      Object.values(travel).some(({ durations }) => hasGaps(durations)),
  };
}

/** One point of priority outweighs any number of orders, and an order tied to a vehicle outweighs them all. */
function worthOf(order: Order, count: number): number {
  const priority = (order.priority ?? 0) + (order.vehicle === undefined ? 0 : 100 * count + 1);
  return 1 + priority * count;
}

const mayTake = (vehicle: Vehicle, order: Order): boolean =>
  (order.vehicle ?? vehicle.id) === vehicle.id &&
  (order.skills ?? []).every((skill) => vehicle.skills?.includes(skill));

export function buildModel(problem: Problem): Model {
  const features = featuresOf(problem);
  const jobs = problem.orders.map(
    (order) => new JobOn<Tour>(order, features.dimensions, worthOf(order, problem.orders.length)),
  );
  const jobsById = new Map(jobs.map((job) => [job.order.id, job]));
  const kindsByKey = new Map<string, Kind>();
  const keyOf = vehicleKinds(problem);
  const tariffOf = tariffs();

  const tours = problem.vehicles.map((vehicle) => {
    const travel = travelOf(problem, vehicle);
    const key = keyOf(vehicle);
    const kind =
      kindsByKey.get(key) ??
      new KindOf<Tour>(kindsByKey.size, vehicle, features, travel, tariffOf(vehicle, travel));
    kindsByKey.set(key, kind);
    const locked = (vehicle.locked ?? []).map((visit) => {
      const job = jobsById.get(visit.order)!;
      job.locked = true;
      return job.first.kind === visit.kind ? job.first : job.second!;
    });
    const tour = new Tour(vehicle, kind, locked);
    tour.refresh();
    tour.closed = !tour.feasible || locked.some((node) => !mayTake(vehicle, node.job!.order));
    return tour;
  });

  const kinds = [...kindsByKey.values()];
  const largest = kinds[0]!.capacity.map((_, d) => Math.max(1, ...kinds.map((kind) => kind.capacity[d]!)));
  const home = tours[0]!;
  for (const job of jobs) {
    job.allowed = Uint8Array.from(kinds, (kind) => Number(mayTake(kind.vehicle, job.order)));
    job.bulk = largest.reduce(
      (sum, most, d) => sum + (job.fromStart[d]! + job.toEnd[d]! + job.between[d]!) / most,
      0,
    );
    job.remoteness = home.kind.cost(home.vehicle.start ?? home.vehicle.end ?? 0, job.first.place);
  }

  const nodes = jobs.flatMap((job) => (job.second ? [job.first, job.second] : [job.first]));
  const shortTrip = linkNeighbours(nodes, home.kind) * home.kind.rate;
  const withWindows = problem.orders.some(hasWindows);
  return {
    ...{ jobs, nodes, kinds, tours, shortTrip },
    hasWindows: withWindows,
    isOverfull: false,
    reversible: !withWindows && nodes.length === jobs.length,
    choosesFleet: kinds.length > 1 || home.kind.fixedCost > 0,
  };
}
