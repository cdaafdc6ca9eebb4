import { pick, type Random } from '../../../../domain/collections/random.ts';
import { Placement } from './Placement.ts';
import type { Solution } from './Solution.ts';
import type { Node, SearchOrder } from './Tour.ts';
import { TUNING } from './tuning.ts';

type SortKey = (order: SearchOrder, random: Random) => number;

const atRandom: SortKey = (_, random) => random();
const bulkiest: SortKey = (order) => -order.bulk;
const smallest: SortKey = (order) => order.bulk;
const farthest: SortKey = (order) => -order.remoteness;
const nearest: SortKey = (order) => order.remoteness;
const tightest: SortKey = ({ first }) => first.closes - first.opens;
const earliest: SortKey = (order) => order.first.opens;
const latest: SortKey = (order) => -order.first.closes;

/** Each appears as often as it should be picked. */
const ORDERINGS = [
  ...Array(4).fill(atRandom),
  ...Array(4).fill(bulkiest),
  farthest,
  farthest,
  nearest,
] as SortKey[];
const ORDERINGS_WITH_WINDOWS = [...ORDERINGS, tightest, tightest, earliest, latest];

/** Puts orders back, one by one, each in its cheapest place. */
export class Recreator {
  readonly placement: Placement;
  private readonly queue: SearchOrder[] = [];
  private searches = 0;

  constructor(
    private readonly solution: Solution,
    private readonly random: Random,
  ) {
    this.placement = new Placement(random);
  }

  /** Whether it has a place. With `allowance`, only places that cost less are looked for. */
  find(order: SearchOrder, allowance = Infinity): boolean {
    const { placement, solution } = this;
    const search = ++this.searches;
    placement.reset(allowance);
    const large = solution.model.nodes.length > TUNING.largeProblem;
    if (large) {
      this.considerNear(order, order.first, search);
      if (order.second) this.considerNear(order, order.second, search);
    }
    if (!placement.tour) {
      for (const tour of large && allowance < Infinity ? solution.touched : solution.used) {
        if (tour.seenBy !== search && tour.inUse) placement.consider(tour, order);
      }
    }
    for (const { spare } of solution.model.vehicleTypes) {
      if (spare.length > 0) placement.consider(spare[spare.length - 1]!, order);
    }
    return placement.tour !== null;
  }

  place(order: SearchOrder, allowance = Infinity): boolean {
    if (!this.find(order, allowance)) return false;
    const { tour, after, secondAfter } = this.placement;
    this.solution.insert(order, tour!, after, secondAfter);
    return true;
  }

  /** Fills the tour of a placed order with its neighbours, so that first routes are compact. */
  gatherAround({ first, worth }: SearchOrder): void {
    const { placement, solution } = this;
    for (const { order, tour } of first.neighbours) {
      if (tour || order!.worth < worth) continue;
      placement.reset(Infinity);
      placement.consider(first.tour!, order!);
      if (placement.tour) solution.insert(order!, placement.tour, placement.after, placement.secondAfter);
      else if (!solution.model.hasWindows) return;
    }
  }

  /**
   * Places the removed orders, and some left-out ones near `seed`. It gives up as soon as the result is sure to
   * lose more than `maxLoss`, or to lose that much and cost more than `maxCost`.
   */
  recreate(seed: Node, maxLoss: number, maxCost: number): void {
    const { solution, queue } = this;
    while (queue.length > 0) queue.pop();
    for (const order of solution.removed) queue.push(order);
    if (solution.leftOut.length > 0) this.queueLeftOut(seed);
    this.sortQueue();

    let leastLoss = solution.loss;
    for (const order of queue) leastLoss -= order.worth;
    for (const order of queue) {
      if (this.place(order, leastLoss < maxLoss ? Infinity : maxCost - solution.cost)) continue;
      leastLoss += order.worth;
      if (leastLoss > maxLoss) return;
    }
  }

  private considerNear(order: SearchOrder, { neighbours }: Node, search: number): void {
    const count = Math.min(neighbours.length, TUNING.nearNeighbours);
    for (let index = 0; index < count; index++) {
      const { tour } = neighbours[index]!;
      if (!tour || tour.seenBy === search) continue;
      tour.seenBy = search;
      this.placement.consider(tour, order);
    }
  }

  private queueLeftOut(seed: Node): void {
    const { queue, random } = this;
    const { leftOut } = this.solution;
    const full = queue.length + Math.min(leftOut.length, 1 + Math.floor(random() * TUNING.retried));
    this.retry(seed.order!);
    this.retry(pick(leftOut, random));
    if (leftOut.length <= TUNING.retried) {
      for (let index = 0; index < leftOut.length && queue.length < full; index++) this.retry(leftOut[index]!);
    } else {
      const { neighbours } = seed;
      for (let index = 0; index < neighbours.length && queue.length < full; index++)
        this.retry(neighbours[index]!.order!);
    }
  }

  /** An order that fits nowhere alone may yet fit after another, where a detour is quicker than the direct way. */
  private retry(order: SearchOrder): void {
    if (order.first.tour || this.queue.includes(order)) return;
    if (order.fitsAlone || this.random() < 0.05) this.queue.push(order);
  }

  /** By insertion, as the queue is short. While some orders are left out, those worth more mostly go first. */
  private sortQueue(): void {
    const { queue, random, solution } = this;
    const orderings = solution.model.hasWindows ? ORDERINGS_WITH_WINDOWS : ORDERINGS;
    const keyOf = solution.leftOut.length > 0 && random() < 0.2 ? smallest : pick(orderings, random);
    for (let index = 0; index < queue.length; index++) {
      const order = queue[index]!;
      order.sortKey = keyOf(order, random);
      let at = index;
      for (; at > 0 && queue[at - 1]!.sortKey > order.sortKey; at--) queue[at] = queue[at - 1]!;
      queue[at] = order;
    }
    if (solution.leftOut.length > 0 && random() < 0.5) queue.sort((a, b) => b.worth - a.worth);
  }
}
