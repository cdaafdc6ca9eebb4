// Most of a search's time is spent annealing, and a plain problem allows that to be done several times faster.
// All that is in this folder works on typed arrays that its functions hold as constants, which V8 compiles into
// them along with every flag. Stops are numbered from 0; then come each tour's start and end.

import { UNREACHABLE } from '../../problem.ts';
import type { SearchModel } from '../buildModel.ts';
import { LARGEST } from '../isPlain.ts';
import type { Node, VehicleType } from '../Tour.ts';
import { TUNING } from '../tuning.ts';

/** The same for types that could drive each other's routes if the load fitted. */
function familyOf(
  { vehicle, shift, capacity, maxStops, maxDriving, maxDistance, index }: VehicleType,
  isAskedFor: boolean,
): string {
  return JSON.stringify([
    vehicle.start,
    vehicle.end,
    vehicle.skills,
    shift,
    capacity.slice(1),
    maxStops,
    maxDriving,
    maxDistance,
    isAskedFor && index,
  ]);
}

function fleetOf({ vehicleTypes, orders }: SearchModel) {
  const askedFor = new Set(orders.map(({ given }) => given.vehicle));
  const families = new Map<string, number[]>();
  const family = vehicleTypes.map((type) => {
    const key = familyOf(type, askedFor.has(type.vehicle.id));
    if (!families.has(key)) families.set(key, []);
    families.get(key)!.push(type.index);
    return families.get(key)!;
  });
  return {
    /** By type: itself, and the others that could drive its routes if the load fitted. */
    family,
    hasSiblings: families.size < vehicleTypes.length,
    capacity: Int32Array.from(vehicleTypes, ({ capacity }) => Math.min(capacity[0] ?? 0, LARGEST)),
    fixedCost: Float64Array.from(vehicleTypes, (type) => type.fixedCost),
    rate: Float64Array.from(vehicleTypes, (type) => type.rate),
  };
}

function tripsOf({ vehicleTypes, clock }: SearchModel) {
  const [home] = vehicleTypes as [VehicleType];
  const { costs, durations, size, speed } = home;
  const distances = home.distances ?? durations;
  const hasOpenEnds = vehicleTypes.some(
    ({ vehicle }) => vehicle.start === undefined || vehicle.end === undefined,
  );
  const isSlowed = clock.hasGaps || clock.longestTrip > LARGEST || speed !== 1;
  const slowed = (seconds: number): number =>
    seconds >= UNREACHABLE ? LARGEST : Math.min(LARGEST, Math.round(seconds / speed));
  // Each is as short as it can be, so that V8 compiles it into its callers.
  const readerOf = (matrix: Int32Array): ((from: number, to: number) => number) =>
    hasOpenEnds
      ? (from, to) => ((from | to) < 0 ? 0 : matrix[from * size + to]!)
      : (from, to) => matrix[from * size + to]!;
  const duration = readerOf(durations);
  return {
    costIsTime: costs === durations && !isSlowed,
    /** Each between two places. */
    cost: readerOf(costs),
    seconds: isSlowed ? (from: number, to: number): number => slowed(duration(from, to)) : duration,
    metres: readerOf(distances),
  };
}

/** What leaving out each order costs, as a multiple of the least. Priorities count for much, though not for all. */
function prizesOf({ orders }: SearchModel): Float64Array {
  const step = Math.min(...orders.map(({ worth }) => worth - 1 || Infinity));
  const prizes = Float64Array.from(orders, ({ worth }) => 1 + (TUNING.priorityPrize * (worth - 1)) / step);
  const least = Math.min(...prizes);
  return prizes.map((prize) => prize / least);
}

/** All that stays the same through a search, except that a start or an end takes on its tour's vehicle. */
export function layOut(model: SearchModel, mayDrop: boolean) {
  const { nodes, tours, vehicleTypes, orders, features } = model;
  const stopCount = nodes.length;
  const tourCount = Math.min(tours.length, stopCount);
  const size = stopCount + 2 * tourCount;
  const column = (read: (node: Node) => number): Int32Array => {
    const values = new Int32Array(size);
    for (const node of nodes) values[node.index] = Math.min(read(node), LARGEST);
    return values;
  };
  const nearCount = Math.min(...nodes.map(({ neighbours }) => neighbours.length));
  const near = new Int32Array(stopCount * nearCount);
  for (const { index, neighbours } of nodes) {
    for (let rank = 0; rank < nearCount; rank++) near[index * nearCount + rank] = neighbours[rank]!.index;
  }
  return {
    ...{ model, stopCount, tourCount, size, nearCount },
    /** Each stop's nearest others, in rows of `nearCount`. */
    near,
    place: column((node) => node.place),
    opens: column((node) => node.opens),
    closes: column((node) => node.closes),
    service: column((node) => node.service),
    demand: column((node) => node.order!.load),
    /** Whether not everything fits, so that it must choose what to leave out. */
    mayDrop,
    worth: Float64Array.from(orders, (order) => order.worth),
    prize: prizesOf(model),
    ...fleetOf(model),
    ...tripsOf(model),
    timed: features.timed,
    limited: vehicleTypes.some((type) => type.limited),
    /** Whether anything but the first dimension of its load can keep an order off a vehicle. */
    restricted:
      features.dimensions.length > 1 ||
      vehicleTypes.some(({ maxStops }) => maxStops < stopCount) ||
      orders.some(({ allowed }) => allowed.includes(0)),
  };
}

export type Layout = ReturnType<typeof layOut>;
