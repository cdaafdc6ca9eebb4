import {
  type Order,
  type RoutingProblem,
  travelOf,
  UNREACHABLE,
  type Vehicle,
  vehicleTypeKeys,
} from '../problem.ts';
import { linkNeighbours } from './neighbours.ts';
import { SearchOrderOn } from './SearchOrder.ts';
import type { Node, SearchOrder, VehicleType } from './Tour.ts';
import { Tour } from './Tour.ts';
import { tariffs } from './tariffs.ts';
import { type ProblemFeatures, VehicleTypeOn } from './VehicleType.ts';

/** A problem in the form that the search works on. */
export interface SearchModel {
  orders: SearchOrder[];
  nodes: Node[];
  vehicleTypes: VehicleType[];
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

function featuresOf({ orders, vehicles, travel }: RoutingProblem): ProblemFeatures {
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

export function buildModel(problem: RoutingProblem): SearchModel {
  const features = featuresOf(problem);
  const orders = problem.orders.map(
    (order) => new SearchOrderOn<Tour>(order, features.dimensions, worthOf(order, problem.orders.length)),
  );
  const ordersById = new Map(orders.map((order) => [order.given.id, order]));
  const typesByKey = new Map<string, VehicleType>();
  const keyOf = vehicleTypeKeys(problem);
  const tariffOf = tariffs();

  const tours = problem.vehicles.map((vehicle) => {
    const travel = travelOf(problem, vehicle);
    const key = keyOf(vehicle);
    const vehicleType =
      typesByKey.get(key) ??
      new VehicleTypeOn<Tour>(typesByKey.size, vehicle, features, travel, tariffOf(vehicle, travel));
    typesByKey.set(key, vehicleType);
    const locked = (vehicle.locked ?? []).map((visit) => {
      const order = ordersById.get(visit.order)!;
      order.locked = true;
      return order.first.kind === visit.kind ? order.first : order.second!;
    });
    const tour = new Tour(vehicle, vehicleType, locked);
    tour.refresh();
    tour.closed = !tour.feasible || locked.some((node) => !mayTake(vehicle, node.order!.given));
    return tour;
  });

  const vehicleTypes = [...typesByKey.values()];
  const largest = vehicleTypes[0]!.capacity.map((_, d) =>
    Math.max(1, ...vehicleTypes.map((vehicleType) => vehicleType.capacity[d]!)),
  );
  const home = tours[0]!;
  for (const order of orders) {
    order.allowed = Uint8Array.from(vehicleTypes, (vehicleType) =>
      Number(mayTake(vehicleType.vehicle, order.given)),
    );
    order.bulk = largest.reduce(
      (sum, most, d) => sum + (order.fromStart[d]! + order.toEnd[d]! + order.between[d]!) / most,
      0,
    );
    order.remoteness = home.vehicleType.cost(home.vehicle.start ?? home.vehicle.end ?? 0, order.first.place);
  }

  const nodes = orders.flatMap((order) => (order.second ? [order.first, order.second] : [order.first]));
  const shortTrip = linkNeighbours(nodes, home.vehicleType) * home.vehicleType.rate;
  const withWindows = problem.orders.some(hasWindows);
  return {
    ...{ orders, nodes, vehicleTypes, tours, shortTrip },
    hasWindows: withWindows,
    isOverfull: false,
    reversible: !withWindows && nodes.length === orders.length,
    choosesFleet: vehicleTypes.length > 1 || home.vehicleType.fixedCost > 0,
  };
}
