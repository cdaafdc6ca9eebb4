import type { Random } from '../../../../domain/collections/random.ts';
import { NOWHERE } from './SearchOrder.ts';
import type { Node, SearchOrder, Tour } from './Tour.ts';

/** The first index from `low` with such a time, in rising times; `high` if there is none before it. */
function firstAtLeast(times: Float64Array, low: number, high: number, time: number): number {
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle]! < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The cheapest place found so far for one order. One object serves every order, as this is the hot loop. */
export class Placement {
  tour: Tour | null = null;
  /** The positions after which its first stop and its second go. */
  after = 0;
  secondAfter = 0;
  cost = 0;
  /** The chance of passing over a place, which keeps the search from repeating itself. */
  blink = 0;

  constructor(private readonly random: Random) {}

  reset(mostItMayCost: number): void {
    this.tour = null;
    this.cost = mostItMayCost;
  }

  consider(tour: Tour, order: SearchOrder): void {
    const { vehicleType } = tour;
    if (!tour.loads.mayTake(order) || !order.allowed[vehicleType.index] || tour.closed) return;
    if (tour.stops + (order.second ? 2 : 1) > vehicleType.maxStops) return;
    if (order.second) this.considerPair(tour, order, order.second);
    else this.considerStop(tour, order);
  }

  private considerStop(tour: Tour, order: SearchOrder): void {
    const { vehicleType, places, tripCosts, earliestDeparture, latestArrival, stops } = tour;
    const { costs, size, symmetric } = vehicleType;
    const { timed } = vehicleType.features;
    const node = order.first;
    const { place } = node;
    let first = tour.firstFree;
    let last = stops;
    if (timed) {
      first = firstAtLeast(latestArrival, first + 1, stops + 2, node.opens + node.service) - 1;
      last = firstAtLeast(earliestDeparture, first, stops + 1, node.closes + 1) - 1;
      if (first > last) return;
    }

    const row = place * size;
    let toBeat = this.detourToBeat(tour);
    let there = vehicleType.cost(places[first]!, place);
    for (let after = first; after <= last; after++) {
      const to = places[after + 1]!;
      const onward = to === NOWHERE ? 0 : costs[row + to]!;
      const detour = there + onward - tripCosts[after]!;
      // Reading a matrix down a column is slow, and a symmetric one spares it.
      there = symmetric || to === NOWHERE ? onward : costs[to * size + place]!;
      if (detour >= toBeat) continue;
      if (timed && !this.rejoins(tour, places[after]!, earliestDeparture[after]!, node, after + 1)) continue;
      if (tour.loads.takesStop(order, after) && this.offer(tour, order, after, after, detour))
        toBeat = detour;
    }
  }

  private considerPair(tour: Tour, order: SearchOrder, delivery: Node): void {
    const { vehicleType, nodes, places, tripCosts, earliestDeparture, latestArrival, stops, loads } = tour;
    const pickup = order.first;
    let toBeat = this.detourToBeat(tour);
    for (let after = tour.firstFree; after <= stops && earliestDeparture[after]! <= pickup.closes; after++) {
      if (latestArrival[after + 1]! < pickup.opens + pickup.service) continue;
      const toPickup = vehicleType.cost(places[after]!, pickup.place) - tripCosts[after]!;
      const pickupDetour = toPickup + vehicleType.cost(pickup.place, places[after + 1]!);
      if (pickupDetour >= toBeat && stops > 0) continue;

      // Carry the goods onwards, trying the delivery after each stop.
      let from = pickup.place;
      let time =
        pickup.earliestStart(earliestDeparture[after]! + vehicleType.seconds(places[after]!, from)) +
        pickup.service;
      for (let at = after; time <= delivery.closes && loads.carries(order, at); at++) {
        const to = places[at + 1]!;
        const before = at === after ? toPickup : pickupDetour - tripCosts[at]!;
        const detour = before + vehicleType.cost(from, delivery.place) + vehicleType.cost(delivery.place, to);
        const promising = detour < toBeat && this.rejoins(tour, from, time, delivery, at + 1);
        if (promising && this.offer(tour, order, after, at, detour)) toBeat = detour;

        const arrival = time + vehicleType.seconds(from, to);
        if (at === stops || arrival > latestArrival[at + 1]!) break;
        time = nodes[at + 1]!.earliestStart(arrival) + nodes[at + 1]!.service;
        from = to;
      }
    }
  }

  /** In the units of the tour's cost matrix. */
  private detourToBeat({ vehicleType, stops }: Tour): number {
    return (stops === 0 ? this.cost - vehicleType.fixedCost : this.cost) / vehicleType.rate;
  }

  /** Whether a vehicle that leaves `from` at `time` can serve `node` and be at position `next` soon enough. */
  private rejoins(tour: Tour, from: number, time: number, node: Node, next: number): boolean {
    const { vehicleType } = tour;
    const leaves = node.earliestStart(time + vehicleType.seconds(from, node.place)) + node.service;
    return leaves + vehicleType.seconds(node.place, tour.places[next]!) <= tour.latestArrival[next]!;
  }

  /** Takes a cheaper place if it passes the slower tests. */
  private offer(tour: Tour, order: SearchOrder, after: number, secondAfter: number, detour: number): boolean {
    const { vehicleType } = tour;
    if (vehicleType.limited && !withinLimits(tour, order, after, secondAfter)) return false;
    if (tour.breakTimes?.allow(tour.nodes, order.first, after, order.second, secondAfter) === false)
      return false;
    if (this.random() < this.blink) return false;
    this.tour = tour;
    this.after = after;
    this.secondAfter = secondAfter;
    this.cost = detour * vehicleType.rate + (tour.stops === 0 ? vehicleType.fixedCost : 0);
    return true;
  }
}

/** The tour's driving time, or its distance, with the order in it. */
function totalWith(
  tour: Tour,
  inMetres: boolean,
  { first, second }: SearchOrder,
  after: number,
  secondAfter: number,
): number {
  const { vehicleType, places } = tour;
  const from = places[after]!;
  const to = places[secondAfter + 1]!;
  let total = (inMetres ? tour.distance : tour.driving) + vehicleType.length(inMetres, from, first.place);
  if (tour.stops > 0) total -= vehicleType.length(inMetres, from, places[after + 1]!);
  let last = first.place;
  if (secondAfter > after) {
    last = places[secondAfter]!;
    total +=
      vehicleType.length(inMetres, first.place, places[after + 1]!) - vehicleType.length(inMetres, last, to);
  }
  if (second) total += vehicleType.length(inMetres, last, second.place);
  return total + vehicleType.length(inMetres, second ? second.place : last, to);
}

const withinLimits = (tour: Tour, order: SearchOrder, after: number, secondAfter: number): boolean =>
  totalWith(tour, true, order, after, secondAfter) <= tour.vehicleType.maxDistance &&
  totalWith(tour, false, order, after, secondAfter) <= tour.vehicleType.maxDriving;
