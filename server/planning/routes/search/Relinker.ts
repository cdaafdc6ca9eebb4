import type { Prices } from './Prices.ts';
import { lateBetween } from './plainTimes.ts';
import { joinHeads, mayMove, reverse, swapStretches, swapTails } from './relink.ts';
import type { Solution } from './Solution.ts';
import type { Node, Tour } from './Tour.ts';
import { TUNING } from './tuning.ts';

/** Looks for a way to link a stop to one of its neighbours. Each is judged in constant time before it is made. */
export class Relinker {
  /** Whether the move that was made left pairs and groups as they must be. */
  isWhole = true;
  private allowance = 0.5;
  private readonly prices: Prices;

  constructor(private readonly solution: Solution) {
    this.prices = solution.prices;
  }

  /** Makes the first move that seems to add less than `allowance`, if there is one. The caller judges it. */
  relink(node: Node, allowance: number): boolean {
    const { tour, neighbours, nearCosts } = node;
    if (!tour || tour.closed) return false;
    const { reversible, hasPairs } = this.solution.model;
    this.allowance = allowance;
    const count = Math.min(neighbours.length, TUNING.relinked);
    // One of a move's new trips is shorter than the one it replaces, or nearly, so the search can begin with that.
    const dearest = node.legCost + allowance / tour.vehicleType.rate;
    for (let index = 0; index < count && nearCosts[index]! < dearest; index++) {
      const other = neighbours[index]!;
      if (!other.tour || other === node.next) continue;
      if (other.tour !== tour) {
        if (this.tryTails(node, other.previous) || (reversible && this.tryHeads(node, other))) return true;
      } else if (!hasPairs && (this.tryReversal(node, other) || this.tryStretches(node, other.previous)))
        return true;
    }
    return false;
  }

  /** What the tour's price would gain with such a load and length, on the vehicle that suits them. */
  private extraOn(tour: Tour, load: number, length: number, stops: number): number {
    const { vehicleType } = tour;
    const { prices } = this;
    const carried = vehicleType.features.reloads ? 0 : load;
    let least = stops === 0 ? 0 : vehicleType.priceOf(carried, length, prices);
    for (const sibling of vehicleType.siblings) {
      if (sibling.spare.length > 0) least = Math.min(least, sibling.priceOf(carried, length, prices));
    }
    return least - vehicleType.priceOf(tour.schedule ? 0 : tour.load, tour.length, prices);
  }

  private tryTails(a: Node, b: Node): boolean {
    const one = a.tour!;
    const two = b.tour!;
    if (a.openPairs > 0 || b.openPairs > 0) return false;
    const afterA = a.next;
    const afterB = b.next;
    let extra = 0;
    if (one.vehicleType.timed) {
      const late =
        lateBetween(a, one.vehicleType.seconds(a.place, afterB.place), afterB) +
        lateBetween(b, two.vehicleType.seconds(b.place, afterA.place), afterA) -
        lateBetween(a, a.legTime, afterA) -
        lateBetween(b, b.legTime, afterB);
      if (late !== 0) extra = late * this.prices.lateness;
      if (extra === Infinity) return false;
    }
    const lengthOfOne = a.costTo + one.vehicleType.cost(a.place, afterB.place) + two.length - afterB.costTo;
    const lengthOfTwo = b.costTo + two.vehicleType.cost(b.place, afterA.place) + one.length - afterA.costTo;
    extra += this.extraOn(one, a.loadTo + two.load - b.loadTo, lengthOfOne, 1);
    extra += this.extraOn(
      two,
      b.loadTo + one.load - a.loadTo,
      lengthOfTwo,
      b.position + one.end.position - afterA.position,
    );
    if (extra >= this.allowance || !mayMove(afterA, one.end, two) || !mayMove(afterB, two.end, one))
      return false;
    this.isWhole = swapTails(this.solution, a, b);
    return true;
  }

  private tryHeads(a: Node, b: Node): boolean {
    const one = a.tour!;
    const two = b.tour!;
    const { vehicleType } = one;
    const last = one.end.previous;
    const lengthOfOne =
      a.costTo +
      vehicleType.cost(a.place, b.place) +
      b.costBack +
      vehicleType.cost(two.start.next.place, one.end.place);
    const toTail =
      a === last
        ? vehicleType.cost(two.start.place, b.next.place)
        : vehicleType.cost(two.start.place, last.place) +
          last.costBack -
          a.next.costBack +
          vehicleType.cost(a.next.place, b.next.place);
    const extra =
      this.extraOn(one, a.loadTo + b.loadTo, lengthOfOne, 1) +
      this.extraOn(
        two,
        one.load - a.loadTo + two.load - b.loadTo,
        toTail + two.length - b.next.costTo,
        one.stops - a.position + two.stops - b.position,
      );
    if (extra >= this.allowance || !mayMove(a.next, one.end, two) || !mayMove(two.start.next, b.next, one))
      return false;
    this.isWhole = joinHeads(this.solution, a, b);
    return true;
  }

  private tryReversal(one: Node, other: Node): boolean {
    const a = one.position < other.position ? one : other;
    const b = a === one ? other : one;
    const tour = a.tour!;
    const { vehicleType } = tour;
    const first = a.next;
    if (first === b || b.opens + b.service > first.closes) return false;
    const turned = b.costBack - first.costBack - (b.costTo - first.costTo);
    const extra =
      vehicleType.cost(a.place, b.place) +
      vehicleType.cost(first.place, b.next.place) -
      a.legCost -
      b.legCost +
      turned;
    if (extra * vehicleType.rate >= this.allowance || !mayMove(first, b.next, tour)) return false;
    this.isWhole = reverse(this.solution, a, b);
    return true;
  }

  /** Goes from `a` to what follows `b`, and from a third stop to what follows `a`. Nothing is turned round. */
  private tryStretches(a: Node, b: Node): boolean {
    const tour = a.tour!;
    const { vehicleType } = tour;
    const { neighbours, nearCosts, place } = a.next;
    const room =
      this.allowance / vehicleType.rate + a.legCost + b.legCost - vehicleType.cost(a.place, b.next.place);
    const count = Math.min(neighbours.length, TUNING.relinked);
    for (let index = 0; index < count && nearCosts[index]! < room; index++) {
      const c = neighbours[index]!;
      if (c.tour !== tour || c === a || c === b) continue;
      if (vehicleType.cost(c.place, place) + vehicleType.cost(b.place, c.next.place) - c.legCost >= room)
        continue;
      if (this.trySwap(a, b, c) || this.trySwap(b, c, a) || this.trySwap(c, a, b)) return true;
    }
    return false;
  }

  private trySwap(a: Node, b: Node, c: Node): boolean {
    if (a.position > b.position || b.position > c.position) return false;
    if (c.opens + c.service > a.next.closes || !mayMove(a.next, c.next, a.tour!)) return false;
    this.isWhole = swapStretches(this.solution, a, b, c);
    return true;
  }
}
