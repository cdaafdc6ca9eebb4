import { deliveryCost, ROAD_WEIGHT } from '../costs.ts';
import type { MatchDriver, MatchOrder, MatchProblem, Trip } from './model.ts';

const USEFUL_SECONDS = 1800;
const STANDBY_WEIGHT = 0.15;
const REMOTENESS_WEIGHT = 1.5;

const isSamePickup = (a: MatchOrder, b: MatchOrder): boolean =>
  a.pickup.x === b.pickup.x && a.pickup.y === b.pickup.y;

export const canHold = (
  driver: MatchDriver,
  load: Pick<MatchOrder, 'weight' | 'volume' | 'parcels'>,
): boolean =>
  load.weight <= driver.capacity &&
  load.volume <= driver.volumeCapacity &&
  load.parcels <= driver.parcelCapacity;

export function canJoin(driver: MatchDriver, trip: Trip, order: MatchOrder): boolean {
  if (!isSamePickup(trip[0] as MatchOrder, order)) return false;
  let { count, weight, volume, parcels, batchLimit } = order;
  for (const other of trip) {
    count += other.count;
    weight += other.weight;
    volume += other.volume;
    parcels += other.parcels;
    batchLimit = Math.min(batchLimit, other.batchLimit);
  }
  return count <= batchLimit && canHold(driver, { weight, volume, parcels });
}

/** Half of a visit's time goes on getting to the counter or the door, and half on getting away. */
export function tripsCost({ hub }: MatchProblem, driver: MatchDriver, trips: readonly Trip[]): number {
  let { point, freeAt: time } = driver;
  let cost = 0;
  for (const trip of trips) {
    const { pickup, pickupSeconds } = trip[0] as MatchOrder;
    const approach = driver.travelSeconds(point, pickup);
    time += approach + pickupSeconds / 2;
    for (const { readyAt } of trip) time = Math.max(time, readyAt);
    const isPromised = trip === driver.boarding;
    if (time > driver.until && !isPromised) return Number.POSITIVE_INFINITY;
    time += pickupSeconds / 2;
    cost += ROAD_WEIGHT * (approach + pickupSeconds);
    point = pickup;
    for (const order of trip) {
      const leg = driver.travelSeconds(point, order.dropOff);
      time = Math.max(time + leg + order.dropSeconds / 2, order.opensAt);
      cost += order.importance * deliveryCost(time, order.readyAt, order.deadline) + ROAD_WEIGHT * leg;
      time += order.dropSeconds / 2;
      point = order.dropOff;
    }
  }
  // A driver who has time left and is near the pickups is worth keeping free for the next order.
  const usefulSeconds =
    Math.min(driver.until - time, USEFUL_SECONDS) -
    (hub ? driver.travelSeconds(point, hub) : 0) * REMOTENESS_WEIGHT;
  return cost - STANDBY_WEIGHT * Math.max(0, usefulSeconds);
}

export function leaveAt(driver: MatchDriver, trip: Trip): number {
  const { pickup, pickupSeconds } = trip[0] as MatchOrder;
  const readyAt = Math.max(...trip.map((order) => order.readyAt));
  return Math.max(
    driver.freeAt - driver.doubt,
    readyAt - pickupSeconds / 2 - driver.doubt - driver.travelSeconds(driver.point, pickup),
  );
}
