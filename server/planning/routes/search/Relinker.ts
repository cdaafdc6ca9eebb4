import { mayMove, reverse, swapStretches, swapTails } from './relink.ts';
import type { Solution } from './Solution.ts';
import type { Node } from './Tour.ts';
import { TUNING } from './tuning.ts';

const mayLeadTo = (from: Node, to: Node): boolean =>
  from.leaves + from.tour!.vehicleType.seconds(from.place, to.place) <= to.latest;

/** What `a`'s tour would cost more if it ended as `b`'s does; Infinity if it is sure to be overloaded. */
function extraWithTail(a: Node, b: Node): number {
  const { vehicleType, length } = a.tour!;
  const other = b.tour!;
  if (vehicleType.maxReloads === 0 && a.loadTo + other.load - b.loadTo > (vehicleType.capacity[0] ?? 0))
    return Infinity;
  return (
    (a.costTo + vehicleType.cost(a.place, b.next.place) + other.length - b.next.costTo - length) *
    vehicleType.rate
  );
}

/** Looks for a way to link a stop to one of its neighbours. Each is judged in constant time before it is made. */
export class Relinker {
  /** Whether the move that was made left pairs and groups as they must be. */
  isWhole = true;
  private allowance = 0.5;

  constructor(private readonly solution: Solution) {}

  /** Makes the first move that seems to add less than `allowance`, if there is one. The caller judges it. */
  relink(node: Node, allowance: number): boolean {
    const { tour, neighbours, nearCosts } = node;
    if (!tour || tour.closed) return false;
    const { hasPairs } = this.solution.model;
    this.allowance = allowance;
    const count = Math.min(neighbours.length, TUNING.relinked);
    // One of a move's new trips is shorter than the one it replaces, or nearly, so the search can begin with that.
    const dearest = node.legCost + allowance / tour.vehicleType.rate;
    for (let index = 0; index < count && nearCosts[index]! < dearest; index++) {
      const other = neighbours[index]!;
      if (!other.tour || other === node.next) continue;
      if (other.tour !== tour) {
        if (this.tryTails(node, other.previous)) return true;
      } else if (!hasPairs && (this.tryReversal(node, other) || this.tryStretches(node, other.previous)))
        return true;
    }
    return false;
  }

  private tryTails(a: Node, b: Node): boolean {
    const [one, two] = [a.tour!, b.tour!];
    if (a.openPairs > 0 || b.openPairs > 0 || !mayLeadTo(a, b.next) || !mayLeadTo(b, a.next)) return false;
    const isEmptied = b === two.start && a.next === one.end;
    const extra = extraWithTail(a, b) + (isEmptied ? -two.cost : extraWithTail(b, a));
    if (extra >= this.allowance || !mayMove(a.next, one.end, two) || !mayMove(b.next, two.end, one))
      return false;
    this.isWhole = swapTails(this.solution, a, b);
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
