import type { Layout } from './layout.ts';
import { type Links, NO_ROOM, NONE } from './links.ts';

/** Which tours have a vehicle, of which type, and what they cost. */
export function newGarage(layout: Layout, links: Links) {
  const { model, tourCount, place, opens, closes, capacity, fixedCost, rate, timed, limited, restricted } =
    layout;
  const { typeOf, stops, load, room, length, driving, distance, late, leaves, latest, startOf, endOf } =
    links;
  const { otherLoads, otherDimensions } = links;
  const { vehicleTypes } = model;
  const { secondsPerMetre } = model;
  /** By type. */
  const spare = new Int32Array(vehicleTypes.length);
  /** All the tours, of which the first `count` have a vehicle. */
  const used = { items: Int32Array.from({ length: tourCount }, (_, tour) => tour), count: 0 };
  const listedAt = used.items.slice();
  /** For each unit of load over, each second late or over a limit, and each unit of prize left out. */
  const prices = { overload: 0.5, lateness: 0.5, dropped: 0.5 };

  function listAt(tour: number, index: number): void {
    const other = used.items[index]!;
    used.items[listedAt[tour]!] = other;
    listedAt[other] = listedAt[tour]!;
    used.items[index] = tour;
    listedAt[tour] = index;
  }

  /** The trips from its start and to its end are then still to be made, unless the two types are siblings. */
  function setType(tour: number, type: number): void {
    const old = typeOf[tour]!;
    if (old === NONE) listAt(tour, used.count++);
    else spare[old]!++;
    typeOf[tour] = type;
    if (type === NONE) {
      listAt(tour, --used.count);
      room[tour] = NO_ROOM;
      return;
    }
    spare[type]!--;
    room[tour] = Math.max(0, capacity[type]! - load[tour]!);
    const { start, end } = model.firstOfType[type]!;
    place[startOf(tour)] = start.place;
    place[endOf(tour)] = end.place;
    if (!timed) return;
    leaves[startOf(tour)] = opens[endOf(tour)] = start.opens;
    latest[endOf(tour)] = closes[endOf(tour)] = Math.min(end.closes, model.clock.latest);
  }

  /** Lateness aside. */
  function priceOn(type: number, carried: number, driven: number): number {
    return fixedCost[type]! + rate[type]! * driven + Math.max(0, carried - capacity[type]!) * prices.overload;
  }

  /** The seconds by which so much driving would pass a type's limits. */
  function overLimits(type: number, seconds: number, metres: number): number {
    const { maxDriving, maxDistance } = vehicleTypes[type]!;
    return (
      (seconds > maxDriving ? seconds - maxDriving : 0) +
      (metres > maxDistance ? (metres - maxDistance) * secondsPerMetre : 0)
    );
  }

  const overtime = (tour: number): number =>
    late[tour]! + (limited ? overLimits(typeOf[tour]!, driving[tour]!, distance[tour]!) : 0);

  const isOverloaded = (tour: number): boolean => load[tour]! > capacity[typeOf[tour]!]!;

  function price(tour: number): number {
    const type = typeOf[tour]!;
    if (type === NONE) return 0;
    return priceOn(type, load[tour]!, length[tour]!) + (timed ? overtime(tour) * prices.lateness : 0);
  }

  /** Whether it keeps the limits that never have a price: on stops, and on the other dimensions. */
  function isSound(tour: number): boolean {
    if (!restricted || typeOf[tour] === NONE) return true;
    const type = vehicleTypes[typeOf[tour]!]!;
    for (let d = 0; d < otherDimensions; d++)
      if (otherLoads[tour * otherDimensions + d]! > type.capacity[d + 1]!) return false;
    return stops[tour]! <= type.maxStops;
  }

  return { spare, used, prices, setType, priceOn, overLimits, overtime, isOverloaded, price, isSound };
}

export type Garage = ReturnType<typeof newGarage>;
