import type { Random } from '../../../../domain/collections/random.ts';
import { NOWHERE } from './Job.ts';
import type { Job, Node, Tour } from './Tour.ts';

/** The first index from `low` with such a time, in rising times; `high` if there is none before it. */
function firstAtLeast(times: Float64Array, low: number, high: number, time: number): number {
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle]! < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The cheapest place found so far for one job. One object serves every job, as this is the hot loop. */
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

  consider(tour: Tour, job: Job): void {
    const { kind } = tour;
    if (!tour.loads.mayTake(job) || !job.allowed[kind.index] || tour.closed) return;
    if (tour.stops + (job.second ? 2 : 1) > kind.maxStops) return;
    if (job.second) this.considerPair(tour, job, job.second);
    else this.considerStop(tour, job);
  }

  private considerStop(tour: Tour, job: Job): void {
    const { kind, places, tripCosts, earliestDeparture, latestArrival, stops } = tour;
    const { costs, size, symmetric } = kind;
    const { timed } = kind.features;
    const node = job.first;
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
    let there = kind.cost(places[first]!, place);
    for (let after = first; after <= last; after++) {
      const to = places[after + 1]!;
      const onward = to === NOWHERE ? 0 : costs[row + to]!;
      const detour = there + onward - tripCosts[after]!;
      // Reading a matrix down a column is slow, and a symmetric one spares it.
      there = symmetric || to === NOWHERE ? onward : costs[to * size + place]!;
      if (detour >= toBeat) continue;
      if (timed && !this.rejoins(tour, places[after]!, earliestDeparture[after]!, node, after + 1)) continue;
      if (tour.loads.takesStop(job, after) && this.offer(tour, job, after, after, detour)) toBeat = detour;
    }
  }

  private considerPair(tour: Tour, job: Job, delivery: Node): void {
    const { kind, nodes, places, tripCosts, earliestDeparture, latestArrival, stops, loads } = tour;
    const pickup = job.first;
    let toBeat = this.detourToBeat(tour);
    for (let after = tour.firstFree; after <= stops && earliestDeparture[after]! <= pickup.closes; after++) {
      if (latestArrival[after + 1]! < pickup.opens + pickup.service) continue;
      const toPickup = kind.cost(places[after]!, pickup.place) - tripCosts[after]!;
      const pickupDetour = toPickup + kind.cost(pickup.place, places[after + 1]!);
      if (pickupDetour >= toBeat && stops > 0) continue;

      // Carry the goods onwards, trying the delivery after each stop.
      let from = pickup.place;
      let time =
        pickup.earliestStart(earliestDeparture[after]! + kind.seconds(places[after]!, from)) + pickup.service;
      for (let at = after; time <= delivery.closes && loads.carries(job, at); at++) {
        const to = places[at + 1]!;
        const before = at === after ? toPickup : pickupDetour - tripCosts[at]!;
        const detour = before + kind.cost(from, delivery.place) + kind.cost(delivery.place, to);
        const promising = detour < toBeat && this.rejoins(tour, from, time, delivery, at + 1);
        if (promising && this.offer(tour, job, after, at, detour)) toBeat = detour;

        const arrival = time + kind.seconds(from, to);
        if (at === stops || arrival > latestArrival[at + 1]!) break;
        time = nodes[at + 1]!.earliestStart(arrival) + nodes[at + 1]!.service;
        from = to;
      }
    }
  }

  /** In the units of the tour's cost matrix. */
  private detourToBeat({ kind, stops }: Tour): number {
    return (stops === 0 ? this.cost - kind.fixedCost : this.cost) / kind.rate;
  }

  /** Whether a vehicle that leaves `from` at `time` can serve `node` and be at position `next` soon enough. */
  private rejoins(tour: Tour, from: number, time: number, node: Node, next: number): boolean {
    const { kind } = tour;
    const leaves = node.earliestStart(time + kind.seconds(from, node.place)) + node.service;
    return leaves + kind.seconds(node.place, tour.places[next]!) <= tour.latestArrival[next]!;
  }

  /** Takes a cheaper place if it passes the slower tests. */
  private offer(tour: Tour, job: Job, after: number, secondAfter: number, detour: number): boolean {
    const { kind } = tour;
    if (kind.limited && !withinLimits(tour, job, after, secondAfter)) return false;
    if (tour.breakTimes?.allow(tour.nodes, job.first, after, job.second, secondAfter) === false) return false;
    if (this.random() < this.blink) return false;
    this.tour = tour;
    this.after = after;
    this.secondAfter = secondAfter;
    this.cost = detour * kind.rate + (tour.stops === 0 ? kind.fixedCost : 0);
    return true;
  }
}

/** The tour's driving time, or its distance, with the job in it. */
function totalWith(
  tour: Tour,
  inMetres: boolean,
  { first, second }: Job,
  after: number,
  secondAfter: number,
): number {
  const { kind, places } = tour;
  const from = places[after]!;
  const to = places[secondAfter + 1]!;
  let total = (inMetres ? tour.distance : tour.driving) + kind.length(inMetres, from, first.place);
  if (tour.stops > 0) total -= kind.length(inMetres, from, places[after + 1]!);
  let last = first.place;
  if (secondAfter > after) {
    last = places[secondAfter]!;
    total += kind.length(inMetres, first.place, places[after + 1]!) - kind.length(inMetres, last, to);
  }
  if (second) total += kind.length(inMetres, last, second.place);
  return total + kind.length(inMetres, second ? second.place : last, to);
}

const withinLimits = (tour: Tour, job: Job, after: number, secondAfter: number): boolean =>
  totalWith(tour, true, job, after, secondAfter) <= tour.kind.maxDistance &&
  totalWith(tour, false, job, after, secondAfter) <= tour.kind.maxDriving;
