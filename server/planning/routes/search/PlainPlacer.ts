import { handOver } from './changeFleet.ts';
import { Placer } from './Placer.ts';
import { lateBetween, startOf, timeAround } from './plainTimes.ts';
import type { Node, SearchOrder, Tour } from './Tour.ts';
import { TUNING } from './tuning.ts';

/** For plain problems. It looks only beside an order's nearest neighbours, and where the ruin left gaps. */
export class PlainPlacer extends Placer {
  /** The seconds late that the place found adds. */
  private late = 0;
  /** The nodes before the gaps. */
  private readonly gaps: Node[] = [];
  /** Whether to look also at every tour's way out and way home, which pass many stops that are not near their ends. */
  private looksWide = false;

  override prepare(): void {
    const { gaps } = this;
    const search = ++this.searches;
    while (gaps.length > 0) gaps.pop();
    for (const { first } of this.solution.removed) {
      const { previous } = first;
      if (!previous.tour || previous.seenBy === search) continue;
      previous.seenBy = search;
      gaps.push(previous);
    }
    this.looksWide = this.random() < TUNING.wideChance;
  }

  override insert(order: SearchOrder): void {
    const { solution } = this;
    const after = this.after!;
    const tour = after.tour!;
    const { vehicleType } = tour;
    const larger = tour.load + order.load > vehicleType.room && this.largerThan(tour, order);
    solution.touch(tour);
    tour.put(order.first, after);
    if (vehicleType.timed) {
      tour.late += this.late;
      timeAround(order.first);
    }
    solution.notePlaced(order, tour);
    if (larger) handOver(solution, tour, larger);
  }

  protected override considerLikely(order: SearchOrder): void {
    const { gaps, solution } = this;
    const { neighbours, nearCosts } = order.first;
    for (let index = 0; index < gaps.length; index++) {
      let node = gaps[index]!;
      const tour = node.tour!;
      if (!this.mayBeat(tour, order)) continue;
      for (this.considerLeg(tour, node, order); node.next.order?.loose; node = node.next)
        this.considerLeg(tour, node.next, order);
    }

    // A trip between two stops that are both far off is a cheap place only if it is long.
    const count = Math.min(neighbours.length, TUNING.nearNeighbours);
    const { leastRate, longLeg } = solution.model;
    for (let index = 0; index < count; index++) {
      if (index >= TUNING.leastNeighbours && (2 * nearCosts[index]! - longLeg) * leastRate > this.cost) break;
      const near = neighbours[index]!;
      const { tour } = near;
      if (!tour || !this.mayBeat(tour, order)) continue;
      if (near.seenBy !== this.searches) this.considerLeg(tour, near, order);
      if (near.previous.seenBy !== this.searches) this.considerLeg(tour, near.previous, order);
    }

    const tours = this.looksWide ? solution.used : solution.touched;
    for (let index = 0; index < tours.length; index++) {
      const tour = tours[index]!;
      if (!this.mayBeat(tour, order)) continue;
      if (tour.start.seenBy !== this.searches) this.considerLeg(tour, tour.start, order);
      if (tour.end.previous.seenBy !== this.searches) this.considerLeg(tour, tour.end.previous, order);
    }
  }

  protected override consider(tour: Tour, order: SearchOrder): void {
    if (!this.mayBeat(tour, order)) return;
    for (let node = tour.start; node !== tour.end; node = node.next) this.considerLeg(tour, node, order);
  }

  private mayBeat(tour: Tour, order: SearchOrder): boolean {
    if (tour.seenBy !== this.searches) this.quote(tour, order);
    return tour.surcharge < this.cost;
  }

  private quote(tour: Tour, order: SearchOrder): void {
    const { otherLoads, vehicleType } = tour;
    tour.seenBy = this.searches;
    tour.surcharge = this.feeFor(tour, order);
    for (let d = 0; d < otherLoads.length; d++) {
      if (otherLoads[d]! + order.fromStart[d + 1]! > vehicleType.capacity[d + 1]!) tour.surcharge = Infinity;
    }
    if (tour.load + order.load <= vehicleType.room || order.load === 0) return;
    const larger = this.largerThan(tour, order);
    tour.surcharge += larger ? this.costOfChange(tour, larger) : this.costOfOverload(tour, order);
  }

  private costOfOverload(tour: Tour, { load }: SearchOrder): number {
    return Math.min(load, tour.load + load - tour.vehicleType.room) * this.prices.overload;
  }

  private costOfChange({ vehicleType: own, length, overload }: Tour, { vehicleType: other }: Tour): number {
    const relief = overload > 0 ? overload * this.prices.overload : 0;
    return other.fixedCost - own.fixedCost + (other.rate - own.rate) * length - relief;
  }

  /** The spare vehicle that would take the route and the order for least, if that is less than overloading it. */
  private largerThan(tour: Tour, order: SearchOrder): Tour | null {
    const { siblings } = tour.vehicleType;
    if (siblings.length === 0 || tour.stops === 0) return null;
    let least = this.costOfOverload(tour, order);
    let larger: Tour | null = null;
    for (const { room, spare } of siblings) {
      if (room < tour.load + order.load || spare.length === 0) continue;
      const other = spare[spare.length - 1]!;
      const cost = this.costOfChange(tour, other);
      if (cost >= least) continue;
      least = cost;
      larger = other;
    }
    return larger;
  }

  private considerLeg(tour: Tour, from: Node, { first: node }: SearchOrder): void {
    const { vehicleType } = tour;
    const to = from.next;
    from.seenBy = this.searches;
    const detour =
      vehicleType.cost(from.place, node.place) + vehicleType.cost(node.place, to.place) - from.legCost;
    const cost = tour.surcharge + detour * vehicleType.rate;
    if (cost < this.cost) this.offer(tour, from, node, cost);
  }

  private offer(tour: Tour, from: Node, node: Node, costOfDetour: number): void {
    const { vehicleType } = tour;
    let cost = costOfDetour;
    let late = 0;
    if (vehicleType.timed) {
      const to = from.next;
      const there = vehicleType.seconds(from.place, node.place);
      const onward = vehicleType.seconds(node.place, to.place);
      const arrival = from.leaves + there;
      late =
        Math.max(0, arrival - node.closes) +
        Math.max(0, startOf(node, arrival) + node.service + onward - to.latest) -
        lateBetween(from, from.legTime, to);
      const overtime = vehicleType.limited ? late + this.overLimits(tour, from, node, there + onward) : late;
      if (overtime > 0) cost += overtime * this.prices.lateness;
      if (cost >= this.cost) return;
    }
    if (this.random() < this.blink) return;
    this.after = from;
    this.cost = cost;
    this.late = late;
  }

  /** How much further the stop takes the tour past its limits. */
  private overLimits(tour: Tour, from: Node, { place }: Node, seconds: number): number {
    const { vehicleType, driving, distance } = tour;
    const metres = vehicleType.metres(from.place, place) + vehicleType.metres(place, from.next.place);
    return (
      tour.overLimits(driving + seconds - from.legTime, distance + metres - from.legMetres, this.prices) -
      tour.overLimits(driving, distance, this.prices)
    );
  }
}
