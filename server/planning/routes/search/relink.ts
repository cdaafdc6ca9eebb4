// Ways to cut routes and join them differently. Removing a few stops at a time cannot do what they do.
// Each needs tours that are as last kept, and gives false if it parted or reordered stops that belong together.

import type { Solution } from './Solution.ts';
import type { Node, Tour } from './Tour.ts';

/** Whether a tour may take the stops from `first` up to but not `end`: none is locked or barred. */
export function mayMove(first: Node, end: Node, to: Tour): boolean {
  if (to.closed) return false;
  for (let node = first; node !== end; node = node.next) {
    const { order } = node;
    if (order && (order.locked || !order.allowed[to.vehicleType.index])) return false;
  }
  return true;
}

/** Whether pairs and groups are whole and in order. */
function keepsTogether(tour: Tour): boolean {
  tour.schedule.refresh();
  for (let node = tour.start.next; node !== tour.end; node = node.next) {
    const { order, rank, position } = node;
    if (!order) continue;
    if (order.first.tour !== tour || order.first.position > position) return false;
    if (order.group && order.group.orders[0]!.first.tour !== tour) return false;
    if (rank > 0 && order.group!.sequence[rank - 1]!.position > position) return false;
  }
  return true;
}

/** The nodes after one, up to and with another; or to the last stop. */
function stretch(solution: Solution, after: Node, last = after.tour!.end.previous): Node[] {
  return solution.keptOf(after.tour!).nodes.slice(after.position + 1, last.position + 1);
}

const upTo = (solution: Solution, last: Node): Node[] => stretch(solution, last.tour!.start, last);

function refill(solution: Solution, a: Tour, forA: Node[], b: Tour, forB: Node[]): boolean {
  solution.touch(b);
  solution.fill(a, forA);
  solution.fill(b, forB);
  return keepsTogether(a) && keepsTogether(b);
}

/** Swaps what comes after a node of each of two tours. */
export function swapTails(solution: Solution, a: Node, b: Node): boolean {
  const forA = upTo(solution, a).concat(stretch(solution, b));
  const forB = upTo(solution, b).concat(stretch(solution, a));
  return refill(solution, a.tour!, forA, b.tour!, forB);
}

/** Turns round what lies after `a`, up to `b`. */
export function reverse(solution: Solution, a: Node, b: Node): boolean {
  const tour = a.tour!;
  solution.fill(tour, upTo(solution, a).concat(stretch(solution, a, b).reverse(), stretch(solution, b)));
  return keepsTogether(tour);
}

/** Swaps what lies after `a` up to `b` with what lies after `b` up to `c`. */
export function swapStretches(solution: Solution, a: Node, b: Node, c: Node): boolean {
  const tour = a.tour!;
  solution.fill(
    tour,
    upTo(solution, a).concat(stretch(solution, b, c), stretch(solution, a, b), stretch(solution, c)),
  );
  return keepsTogether(tour);
}
