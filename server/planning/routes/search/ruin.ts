import type { Random } from '../../../../domain/collections/random.ts';
import type { Solution } from './Solution.ts';
import type { Node } from './Tour.ts';
import { TUNING } from './tuning.ts';

/** Removes a run of stops around `node`. Half the time, some stops in its middle stay. */
function removeRun(solution: Solution, node: Node, longest: number, random: Random): void {
  const tour = node.tour!;
  const { stops } = tour;
  const length = Math.min(stops, Math.floor(1 + random() * Math.min(stops, longest)));
  let spared = 0;
  if (length > 1 && length < stops && random() < TUNING.splitChance) {
    spared = 1;
    while (length + spared < stops && random() > TUNING.splitEndChance) spared++;
  }
  const span = length + spared;
  const lowest = Math.max(1, node.position - span + 1);
  const highest = Math.min(node.position, stops - span + 1);
  const start = lowest + Math.floor(random() * (highest - lowest + 1));
  const gap = start + 1 + Math.floor(random() * (length - 1));
  solution.touch(tour);
  for (let at = start; at < start + span; at++) {
    if (at < gap || at >= gap + spared) solution.remove(tour.nodes[at]!.order!);
  }
}

/** Removes runs of stops from a few routes that pass near `seed`. */
export function removeRuns(solution: Solution, seed: Node, random: Random): void {
  const scale = solution.model.isOverfull ? TUNING.ruinIfOverfull : 1;
  const longest = Math.min(
    scale * TUNING.longestRun,
    solution.model.nodes.length / Math.max(1, solution.used.length),
  );
  let runs = Math.floor(1 + random() * ((4 * scale * TUNING.meanRemoved) / (1 + longest) - 1));
  for (let index = -1; runs > 0 && index < seed.neighbours.length; index++) {
    const node = index < 0 ? seed : seed.neighbours[index]!;
    if (!node.tour || node.tour.touched || node.tour.closed) continue;
    removeRun(solution, node, longest, random);
    runs--;
  }
}
