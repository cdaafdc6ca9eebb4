// Moves that cut routes and join them another way. Removing a few stops at a time cannot do what they do.

import type { Solution } from './Solution.ts';
import type { Node, Tour } from './Tour.ts';
import { TUNING } from './tuning.ts';

/** Whether the tour may take these stops from another: none is locked or barred, and no pair is parted. */
function mayMove(nodes: Node[], to: Tour): boolean {
  let openPairs = 0;
  for (const node of nodes) {
    const order = node.order!;
    if (order.locked || !order.allowed[to.vehicleType.index]) return false;
    if (order.second) openPairs += node === order.first ? 1 : -1;
  }
  return openPairs === 0;
}

function setStops(solution: Solution, tour: Tour, keptUpTo: number, rest: Node[]): void {
  solution.touch(tour);
  tour.nodes.splice(keptUpTo + 1, tour.stops - keptUpTo, ...rest);
}

/** Swaps what comes after a position of each tour. The tours are then still to be settled. */
export function swapTails(solution: Solution, a: Tour, afterA: number, b: Tour, afterB: number): boolean {
  if (a.closed || b.closed) return false;
  const tailOfA = a.nodes.slice(afterA + 1, -1);
  const tailOfB = b.nodes.slice(afterB + 1, -1);
  if (!mayMove(tailOfA, b) || !mayMove(tailOfB, a)) return false;
  setStops(solution, a, afterA, tailOfB);
  setStops(solution, b, afterB, tailOfA);
  return true;
}

/** What it adds to drop the trips that leave two positions, and make two others. */
function extraCost(
  a: Tour,
  i: number,
  b: Tour,
  j: number,
  forI: number,
  forJ: number,
  fromJ: number,
): number {
  const { vehicleType } = a;
  return (
    (vehicleType.cost(a.places[i]!, forI) +
      vehicleType.cost(fromJ, forJ) -
      a.tripCosts[i]! -
      b.tripCosts[j]!) *
    vehicleType.rate
  );
}

const reaches = (a: Tour, i: number, b: Tour, j: number): boolean =>
  a.earliestDeparture[i]! + a.vehicleType.seconds(a.places[i]!, b.places[j]!) <= b.latestArrival[j]!;

/** Goes from `node` straight on to `other` and the rest of its route. */
function tryTails(solution: Solution, node: Node, other: Node, allowance: number): boolean {
  const a = node.tour!;
  const b = other.tour!;
  const i = node.position;
  const j = other.position - 1;
  if (extraCost(a, i, b, j, other.place, a.places[i + 1]!, b.places[j]!) >= allowance) return false;
  if (a.vehicleType.features.timed && !(reaches(a, i, b, j + 1) && reaches(b, j, a, i + 1))) return false;
  const handedOver = a.loads.forStopsAfter(a.nodes, i) - b.loads.forStopsAfter(b.nodes, j);
  return handedOver <= b.loads.spare && -handedOver <= a.loads.spare && swapTails(solution, a, i, b, j);
}

/** Goes from `node` to `other`, and backwards through what came before `other`. */
function tryReversal(solution: Solution, node: Node, other: Node, allowance: number): boolean {
  const a = node.tour!;
  const b = other.tour!;
  const i = node.position;
  const j = other.position;
  if (a.closed || b.closed || (a === b && j <= i + 1)) return false;
  if (extraCost(a, i, b, j, other.place, b.places[j + 1]!, a.places[i + 1]!) >= allowance) return false;
  if (a === b) {
    const middle = a.nodes.slice(i + 1, j + 1).reverse();
    if (!mayMove(middle, a)) return false;
    setStops(solution, a, i, middle.concat(a.nodes.slice(j + 1, -1)));
    return true;
  }
  const headLoad = b.loads.forStopsAfter(b.nodes, 0) - b.loads.forStopsAfter(b.nodes, j);
  const handedOver = a.loads.forStopsAfter(a.nodes, i) - headLoad;
  if (handedOver > b.loads.spare || -handedOver > a.loads.spare) return false;
  const tail = a.nodes.slice(i + 1, -1).reverse();
  const head = b.nodes.slice(1, j + 1).reverse();
  if (!mayMove(tail, b) || !mayMove(head, a)) return false;
  setStops(solution, a, i, head);
  setStops(solution, b, 0, tail.concat(b.nodes.slice(j + 1, -1)));
  return true;
}

/** Links `node` to a neighbour, if that seems to add less than `allowance`. The caller settles and judges it. */
export function relink(solution: Solution, node: Node, allowance: number): boolean {
  if (!node.tour) return false;
  const count = Math.min(node.neighbours.length, TUNING.relinked);
  for (let index = 0; index < count; index++) {
    const other = node.neighbours[index]!;
    if (!other.tour) continue;
    if (other.tour !== node.tour && tryTails(solution, node, other, allowance)) return true;
    if (solution.model.reversible && tryReversal(solution, node, other, allowance)) return true;
  }
  return false;
}
