import { keyedById } from '../../../domain/collections/lists.ts';
import {
  type Order,
  type RoutingProblem,
  travelOf,
  type Vehicle,
  vehicleTypeKeys,
  visitsOf,
  type Window,
} from './problem.ts';

export const PLAN_LIMITS = {
  stops: 10_000,
  vehicles: 20_000,
  'kinds of vehicle': 2_000,
  dimensions: 16,
  breaks: 8,
  windows: 100,
};

/** A problem that cannot be planned as it is stated. */
export class InvalidProblem extends Error {}

function demand(holds: boolean, fault: string): void {
  if (!holds) throw new InvalidProblem(fault);
}

export function refuseOverLimit(what: keyof typeof PLAN_LIMITS, count: number): void {
  demand(count <= PLAN_LIMITS[what], `Too many ${what}: ${count}, and the limit is ${PLAN_LIMITS[what]}`);
}

function validateWindows(name: string, windows: Window[] = []): void {
  refuseOverLimit('windows', windows.length);
  let previous = -Infinity;
  for (const [opens, closes] of windows) {
    demand(opens <= closes, `${name} has a time window that ends before it starts`);
    demand(opens >= previous, `${name} has time windows that overlap or are out of order`);
    previous = closes;
  }
}

const isPlace = (place: number, size: number): boolean =>
  Number.isInteger(place) && place >= 0 && place < size;

function validateNumber(name: string, what: string, value = 0): void {
  demand(Number.isFinite(value) && value >= 0, `${name} has ${what} that is not a number from 0 up`);
}

function validateOrder(order: Order, size: number): void {
  const name = `Order ${order.id}`;
  const stops = [order.pickup, order.delivery].filter((stop) => stop !== undefined);
  demand(stops.length > 0, `${name} has neither a pickup nor a delivery`);
  demand(!(order.pickup && order.takeBack), `${name} cannot have both a pickup and goods to take back`);
  refuseOverLimit('dimensions', Math.max(order.amount?.length ?? 0, order.takeBack?.length ?? 0));
  if (order.availableAt !== undefined) {
    demand(!order.pickup, `${name} has a pickup, so its goods are not available at the vehicle's start`);
    demand(Number.isFinite(order.availableAt), `${name} is available at a time that is not a number`);
  }
  for (const { saves } of order.favours ?? []) validateNumber(name, 'a favour', saves);
  for (const stop of stops) {
    validateNumber(name, 'a setup', stop.setup);
    demand(isPlace(stop.place, size), `${name} is at a place outside the matrix`);
    validateWindows(name, stop.windows);
  }
}

function validateVehicle(problem: RoutingProblem, vehicle: Vehicle): void {
  const name = `Vehicle ${vehicle.id}`;
  const { size, distances } = travelOf(problem, vehicle);
  for (const place of [vehicle.start, vehicle.end]) {
    demand(place === undefined || isPlace(place, size), `${name} starts or ends outside the matrix`);
  }
  const needsDistances = vehicle.maxDistance !== undefined || Boolean(vehicle.costPerMetre);
  demand(
    !needsDistances || distances !== undefined,
    `${name} has a limit or cost by distance, but no distances`,
  );
  demand((vehicle.speedFactor ?? 1) > 0, `${name} has no speed`);
  const { maxReloads = 0 } = vehicle;
  demand(Number.isInteger(maxReloads) && maxReloads >= 0, `${name} must reload a whole number of times`);
  demand(maxReloads === 0 || vehicle.start !== undefined, `${name} has no start to reload at`);
  validateNumber(name, 'a time to reload', vehicle.reloadService);
  validateNumber(name, 'extra work', vehicle.extraWork);
  refuseOverLimit('breaks', vehicle.breaks?.length ?? 0);
  validateWindows(name, vehicle.shift && [vehicle.shift]);
  for (const pause of vehicle.breaks ?? []) validateWindows(`${name}'s break`, pause.windows);
}

function validateLocks({ orders, vehicles }: RoutingProblem): void {
  const unlocked = keyedById(orders);
  for (const { locked = [] } of vehicles) {
    for (const id of new Set(locked.map((visit) => visit.order))) {
      const order = unlocked.get(id);
      const kinds = locked.filter((visit) => visit.order === id).map((visit) => visit.kind);
      const whole = order !== undefined && `${visitsOf(order).map((visit) => visit.kind)}` === `${kinds}`;
      demand(whole, `Order ${id} must be locked whole, once, and with its pickup first`);
      unlocked.delete(id);
    }
  }
}

function validateGroups({ orders, vehicles, groups = [] }: RoutingProblem): void {
  const ungrouped = keyedById(orders);
  const lockedOn = new Map(vehicles.flatMap(({ id, locked = [] }) => locked.map(({ order }) => [order, id])));
  for (const group of groups) {
    const name = `The group of order ${group.orders[0]}`;
    const unlisted = new Set<string>();
    for (const id of group.orders) {
      const order = ungrouped.get(id);
      demand(order !== undefined, `Order ${id} is in a group, but is unknown or in a group already`);
      ungrouped.delete(id);
      for (const { kind } of order ? visitsOf(order) : []) unlisted.add(`${kind} ${id}`);
    }
    for (const { order, kind } of group.sequence ?? []) {
      demand(
        unlisted.delete(`${kind} ${order}`),
        `${name} has a visit in its sequence that is repeated, is not its own, or is a pickup after its delivery`,
      );
      unlisted.delete(`pickup ${order}`);
    }
    demand(
      new Set(group.orders.map((id) => lockedOn.get(id))).size <= 1,
      `${name} must be locked whole, on one vehicle`,
    );
  }
}

const hasOwnIds = (list: { id: number }[]): boolean => new Set(list.map(({ id }) => id)).size === list.length;

export function validateProblem(problem: RoutingProblem): void {
  const { orders, vehicles } = problem;
  refuseOverLimit('stops', orders.flatMap(visitsOf).length);
  refuseOverLimit('vehicles', vehicles.length);
  demand(hasOwnIds(orders), 'Two orders have the same id');
  demand(hasOwnIds(vehicles), 'Two vehicles have the same id');
  const size = Math.min(...vehicles.map((vehicle) => travelOf(problem, vehicle).size));
  for (const order of orders) validateOrder(order, size);
  for (const vehicle of vehicles) validateVehicle(problem, vehicle);
  refuseOverLimit('kinds of vehicle', new Set(vehicles.map(vehicleTypeKeys(problem))).size);
  validateLocks(problem);
  validateGroups(problem);
}
