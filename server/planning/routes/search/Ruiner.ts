import type { Random } from '../../../../domain/collections/random.ts';
import type { Solution } from './Solution.ts';
import type { Node, Tour } from './Tour.ts';
import { TUNING } from './tuning.ts';

/** Removes runs of stops from a few routes that pass near each other. */
export class Ruiner {
  private readonly run: Node[] = [];
  private ruins = 0;

  constructor(
    private readonly solution: Solution,
    private readonly random: Random,
  ) {}

  ruin(seed: Node): void {
    const { solution, random } = this;
    const { model, used, touched, removed } = solution;
    const ruin = ++this.ruins;
    const scale = model.isOverfull ? TUNING.ruinIfOverfull : 1;
    const longest = Math.min(scale * TUNING.longestRun, solution.nodes.length / Math.max(1, used.length));
    let runs = Math.floor(1 + random() * ((4 * scale * TUNING.meanRemoved) / (1 + longest) - 1));
    // A long route comes back past itself, and is then as good as another.
    const again = solution.nodes.length > TUNING.longRoute * used.length ? TUNING.againChance : 0;
    for (let index = -1; runs > 0 && index < seed.neighbours.length; index++) {
      const node = index < 0 ? seed : seed.neighbours[index]!;
      const { tour } = node;
      if (!tour || tour.closed || (tour.ruinedBy === ruin && (again === 0 || random() >= again))) continue;
      tour.ruinedBy = ruin;
      this.removeRun(tour, node, longest);
      runs--;
    }
    // A group can change vehicles only if all of it is taken off.
    if (model.hasGroups && random() < 0.5) {
      for (const { group } of [...removed]) for (const member of group?.orders ?? []) solution.remove(member);
    }
    for (let index = 0; index < touched.length; index++) solution.settle(touched[index]!);
  }

  /** Removes a run of stops around `node`. Half the time, some stops in its middle stay. */
  private removeRun(tour: Tour, node: Node, longest: number): void {
    const { solution, random, run } = this;
    const { stops, start, end } = tour;
    const length = Math.min(stops, Math.floor(1 + random() * Math.min(stops, longest)));
    let spared = 0;
    if (length > 1 && length < stops && random() < TUNING.splitChance) {
      spared = 1;
      while (length + spared < stops && random() > TUNING.splitEndChance) spared++;
    }
    const span = length + spared;
    let first = node;
    let count = 1;
    for (const before = Math.floor(random() * span); count <= before && first.previous !== start; count++)
      first = first.previous;
    for (let last = node; count < span && last.next !== end; count++) last = last.next;
    for (; count < span; count++) first = first.previous;

    const gap = 1 + Math.floor(random() * (length - 1));
    for (let at = 0; at < span; at++, first = first.next) if (at < gap || at >= gap + spared) run.push(first);
    for (let each = run.pop(); each; each = run.pop()) {
      if (each.order) solution.remove(each.order);
      else if (random() < TUNING.joinTripsChance) {
        solution.touch(tour);
        tour.take(each);
      }
    }
  }
}
