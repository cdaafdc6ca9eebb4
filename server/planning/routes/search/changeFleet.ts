// Which vehicle drives a route. A fixed cost or a small vehicle is too high a step for one stop at a time.

import { pick, type Random } from '../../../../domain/collections/random.ts';
import { mayMove, swapTails } from './relink.ts';
import type { Solution } from './Solution.ts';
import type { Node, Tour } from './Tour.ts';

function emptyTour(solution: Solution, tour: Tour): void {
  for (const { order } of tour.list()) if (order) solution.remove(order);
  solution.settle(tour);
}

/** Empties the three tours that pass nearest. */
export function emptyToursNear(solution: Solution, seed: Node): void {
  for (const { tour } of seed.neighbours) {
    if (tour && !tour.closed && solution.touched.length < 3) emptyTour(solution, tour);
  }
}

/** Takes stops off, onwards from one of them, until the tour keeps its rules. */
function trim(solution: Solution, tour: Tour, random: Random): void {
  const nodes = tour.list();
  const from = Math.floor(random() * nodes.length);
  for (let step = 0; step < nodes.length && !tour.isSound(); step++) {
    const { order } = nodes[(from + step) % nodes.length]!;
    if (!order) continue;
    for (const member of order.group?.orders ?? [order]) solution.remove(member);
    solution.settle(tour);
  }
}

/**
 * Changes which vehicles do the work near `seed`: hands its route, or the end of it, to another vehicle, or
 * gives up a route, or both. False if that parts stops that belong together.
 */
export function changeFleet(solution: Solution, seed: Node, random: Random): boolean {
  const { tour } = seed;
  if (!tour || tour.closed) return true;
  const neighbour = seed.neighbours.find(
    (node) => node.tour && node.tour !== tour && !node.tour.closed,
  )?.tour;
  const spare = pick(solution.model.vehicleTypes, random).spare.at(-1);
  const other = spare && random() < 0.5 ? spare : pick(solution.used, random);
  const last =
    other === spare && random() < 0.4 && seed.previous.openPairs === 0 ? seed.previous : tour.start;
  const differs = other.vehicleType !== tour.vehicleType || last !== tour.start;
  if (!differs || !mayMove(last.next, tour.end, other) || !mayMove(other.start.next, other.end, tour)) {
    emptyTour(solution, tour);
    return true;
  }
  if (!swapTails(solution, last, other.start)) return false;
  trim(solution, tour, random);
  trim(solution, other, random);
  if (neighbour && random() < 0.3) emptyTour(solution, neighbour);
  return true;
}
