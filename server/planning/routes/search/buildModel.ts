import {
  type Order,
  type RoutingProblem,
  travelOf,
  type Vehicle,
  type Visit,
  vehicleTypeKeys,
} from '../problem.ts';
import { Clock } from './Clock.ts';
import { featuresOf, hasWindows } from './features.ts';
import { isPlain } from './isPlain.ts';
import { SearchOrderOn } from './Node.ts';
import { linkNeighbours } from './neighbours.ts';
import { Prices } from './Prices.ts';
import { type Node, type SearchOrder, Tour, type VehicleType } from './Tour.ts';
import { tariffs } from './tariffs.ts';
import { TUNING } from './tuning.ts';
import { type ProblemFeatures, VehicleTypeOn } from './VehicleType.ts';

/** A problem in the form that the search works on. */
export interface SearchModel {
  features: ProblemFeatures;
  clock: Clock;
  orders: SearchOrder[];
  nodes: Node[];
  nodeOf: (visit: Visit) => Node;
  vehicleTypes: VehicleType[];
  /** In the order of the problem's vehicles. */
  tours: Tour[];
  firstOfType: Tour[];
  prices: Prices;
  /** What a short trip costs, which is the unit of temperature, and what a second of it costs. */
  shortTrip: number;
  secondCost: number;
  secondsPerMetre: number;
  isPlain: boolean;
  hasWindows: boolean;
  hasPairs: boolean;
  hasGroups: boolean;
  /** Whether it matters which vehicles are used. */
  choosesFleet: boolean;
  /** Whether there is more to load than the fleet holds. Known once the search has started. */
  isOverfull: boolean;
}

const mayTake = (vehicle: Vehicle, order: Order): boolean =>
  (order.vehicle ?? vehicle.id) === vehicle.id &&
  (order.skills ?? []).every((skill) => vehicle.skills?.includes(skill));

function buildTours(problem: RoutingProblem, features: ProblemFeatures, clock: Clock): Tour[] {
  const types = new Map<string, VehicleType>();
  const keyOf = vehicleTypeKeys(problem);
  const tariffOf = tariffs();
  const tours = problem.vehicles.map((vehicle, index) => {
    const key = keyOf(vehicle);
    if (!types.has(key)) {
      const travel = travelOf(problem, vehicle);
      types.set(
        key,
        new VehicleTypeOn(types.size, vehicle, features, {
          travel,
          tariff: tariffOf(vehicle, travel),
          clock,
        }),
      );
    }
    return new Tour(index, vehicle, types.get(key)!);
  });
  return tours;
}

/** Gives each order what depends on the fleet and on the other orders. */
function describeOrders(orders: SearchOrder[], tours: Tour[], vehicleTypes: VehicleType[]): void {
  const { vehicle: home, vehicleType: homeType } = tours[0]!;
  const typeOf = new Map(tours.map(({ vehicle, vehicleType }) => [vehicle.id, vehicleType.index]));
  const largest = homeType.capacity.map((_, d) =>
    Math.max(1, ...vehicleTypes.map(({ capacity }) => capacity[d]!)),
  );
  const priorities = orders.reduce((sum, { given }) => sum + (given.priority ?? 0), 0);
  for (const order of orders) {
    const { given, fromStart, toEnd, between } = order;
    // One point of priority outweighs any number of orders, and an order tied to a vehicle outweighs them all.
    order.worth =
      1 + orders.length * ((given.priority ?? 0) + (given.vehicle === undefined ? 0 : priorities + 1));
    order.allowed = Uint8Array.from(vehicleTypes, ({ vehicle }) => Number(mayTake(vehicle, given)));
    order.bulk = largest.reduce((sum, most, d) => sum + (fromStart[d]! + toEnd[d]! + between[d]!) / most, 0);
    order.remoteness = homeType.cost(home.start ?? home.end ?? 0, order.first.place);
    for (const { vehicle, saves } of given.favours ?? []) {
      const type = typeOf.get(vehicle);
      if (type === undefined) continue;
      order.saves ??= new Map();
      order.saves.set(type, order.savesOn(type) + saves);
      order.mostSaved = Math.max(order.mostSaved, order.savesOn(type));
    }
  }
}

/** Each vehicle is paid to set out, and the usual day is guessed until there are routes to tell it. */
function shareWork({ prices, vehicleTypes, tours, nodes, shortTrip, secondCost }: SearchModel): void {
  for (const vehicleType of vehicleTypes) vehicleType.fixedCost = -TUNING.bonusForUse * shortTrip;
  const work = nodes.reduce((sum, { service }) => sum + service + shortTrip / secondCost, 0);
  prices.second = secondCost;
  prices.usualWork =
    (work + tours.reduce((sum, { vehicle }) => sum + (vehicle.extraWork ?? 0), 0)) / tours.length;
}

/** The problem needs at least one order and one vehicle. */
export function buildModel(problem: RoutingProblem): SearchModel {
  const clock = new Clock(problem);
  const features = featuresOf(problem, clock);
  const orders = problem.orders.map((order) => new SearchOrderOn<Tour>(order, features.dimensions, clock));
  const nodes = orders.flatMap(({ first, second }) => (second ? [first, second] : [first]));
  for (const [index, node] of nodes.entries()) node.index = index;
  const ordersById = new Map(orders.map((order) => [order.given.id, order]));
  const nodeOf = ({ order, kind }: Visit): Node => {
    const { first, second } = ordersById.get(order)!;
    return first.kind === kind ? first : second!;
  };
  for (const { locked = [] } of problem.vehicles)
    for (const { order } of locked) ordersById.get(order)!.locked = true;
  for (const { orders: ids, sequence = [] } of problem.groups ?? []) {
    const group = {
      orders: ids.map((id) => ordersById.get(id)!),
      sequence: sequence.map(nodeOf),
      failedIn: -1,
    };
    for (const member of group.orders) member.group = group;
    for (const [rank, node] of group.sequence.entries()) node.rank = rank;
  }

  const tours = buildTours(problem, features, clock);
  const firstOfType: Tour[] = [];
  for (const tour of tours) firstOfType[tour.vehicleType.index] ??= tour;
  const vehicleTypes = firstOfType.map(({ vehicleType }) => vehicleType);
  describeOrders(orders, tours, vehicleTypes);

  const [home] = vehicleTypes as [VehicleType];
  const short = linkNeighbours(nodes, home);
  const rates = vehicleTypes.filter(({ costs }) => costs === home.costs).map(({ rate }) => rate);
  const shortTrip = (short.cost * rates.reduce((sum, rate) => sum + rate)) / rates.length;
  const withWindows = problem.orders.some(hasWindows);
  const model: SearchModel = {
    features,
    clock,
    orders,
    nodes,
    nodeOf,
    vehicleTypes,
    tours,
    firstOfType,
    shortTrip,
    prices: new Prices(),
    secondCost: shortTrip / short.seconds,
    secondsPerMetre: short.seconds / (short.metres || 1),
    isPlain: isPlain(problem, orders, vehicleTypes, clock),
    hasWindows: withWindows,
    hasPairs: nodes.length > orders.length,
    hasGroups: Boolean(problem.groups?.length),
    choosesFleet: vehicleTypes.length > 1 || home.fixedCost > 0,
    isOverfull: false,
  };
  if (problem.balance) shareWork(model);
  return model;
}
