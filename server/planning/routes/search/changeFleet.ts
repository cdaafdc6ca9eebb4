import { pick, type Random } from '../../../../domain/collections/random.ts';
import { swapTails } from './relink.ts';
import type { Solution } from './Solution.ts';
import type { Node, Tour } from './Tour.ts';

function emptyTour(solution: Solution, tour: Tour): void {
  for (const { order } of tour.nodes) if (order) solution.remove(order);
  solution.settle(tour);
}

/** Empties the three tours that pass nearest. */
export function emptyToursNear(solution: Solution, seed: Node): void {
  for (const { tour } of seed.neighbours) {
    if (tour && !tour.closed && solution.touched.length < 3) emptyTour(solution, tour);
  }
}

/** Takes stops off, outwards from one of them, until the tour keeps its rules. */
function trim(solution: Solution, tour: Tour, random: Random): void {
  const stops = tour.nodes.slice(1, -1);
  const from = Math.floor(random() * stops.length);
  for (let step = 0; step < stops.length && !tour.feasible; step++) {
    solution.remove(stops[(from + step) % stops.length]!.order!);
    solution.settle(tour);
  }
}

/**
 * Changes which vehicles do the work near `seed`: hands its route, or the end of it, to another vehicle, or
 * gives up a route, or both. A fixed cost or a small vehicle is too high a step for one stop at a time.
 */
export function changeFleet(solution: Solution, seed: Node, random: Random): void {
  const { tour } = seed;
  if (!tour || tour.closed) return;
  const neighbour = seed.neighbours.find(
    (node) => node.tour && node.tour !== tour && !node.tour.closed,
  )?.tour;
  const spare = pick(solution.model.vehicleTypes, random).spare.at(-1);
  const other = spare && random() < 0.5 ? spare : pick(solution.used, random);
  const keptUpTo = other === spare && random() < 0.4 ? seed.position - 1 : 0;
  const swapped =
    (other.vehicleType !== tour.vehicleType || keptUpTo > 0) && swapTails(solution, tour, keptUpTo, other, 0);
  if (swapped) {
    solution.settle(tour);
    solution.settle(other);
    trim(solution, tour, random);
    trim(solution, other, random);
  }
  if (!swapped) emptyTour(solution, tour);
  else if (neighbour && random() < 0.3) emptyTour(solution, neighbour);
}
