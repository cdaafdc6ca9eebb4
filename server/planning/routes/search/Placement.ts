import type { Random } from '../../../../domain/random.ts';
import { type Job, NOWHERE, type Node } from './Job.ts';
import type { Tour } from './Tour.ts';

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
    const { costs, size } = kind;
    const { timed } = kind.features;
    const node = job.first;
    const { place, closes } = node;
    // Reading a matrix along a row is much faster than down a column.
    const row = place * size;
    const column = kind.symmetric ? row : place;
    const stride = kind.symmetric ? 1 : size;

    let after = tour.firstFree;
    if (timed) while (after <= stops && latestArrival[after + 1]! < node.opens + node.service) after++;
    for (let toBeat = this.detourToBeat(tour); after <= stops; after++) {
      if (timed && earliestDeparture[after]! > closes) return;
      const from = places[after]!;
      const to = places[after + 1]!;
      const there = from === NOWHERE ? 0 : costs[column + from * stride]!;
      const detour = there + (to === NOWHERE ? 0 : costs[row + to]!) - tripCosts[after]!;
      if (detour >= toBeat) continue;
      if (timed && !this.rejoins(tour, from, earliestDeparture[after]!, node, after + 1)) continue;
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

function withinLimits(tour: Tour, { first, second }: Job, after: number, secondAfter: number): boolean {
  const { kind, places } = tour;
  let { driving, distance } = tour;
  const count = (from: number, to: number, sign: number): void => {
    driving += sign * kind.seconds(from, to);
    distance += sign * kind.metres(from, to);
  };
  if (tour.stops > 0) count(places[after]!, places[after + 1]!, -1);
  count(places[after]!, first.place, 1);
  if (secondAfter > after) {
    count(first.place, places[after + 1]!, 1);
    count(places[secondAfter]!, places[secondAfter + 1]!, -1);
  }
  if (second) count(secondAfter > after ? places[secondAfter]! : first.place, second.place, 1);
  count((second ?? first).place, places[secondAfter + 1]!, 1);
  return driving <= kind.maxDriving && distance <= kind.maxDistance;
}
