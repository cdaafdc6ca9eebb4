import type { Random } from '../../../../domain/collections/random.ts';
import type { Prices } from './Prices.ts';
import type { Node, SearchOrder, Tour } from './Tour.ts';
import { keepsBreaks, keepsLimits, Trial } from './Trial.ts';

/** The lowest and highest positions that a stop may follow, by its group's sequence. */
export function lowestFor({ order, rank }: Node): number {
  for (let index = rank - 1; index >= 0; index--) {
    const earlier = order!.group!.sequence[index]!;
    if (earlier.tour) return earlier.position;
  }
  return 0;
}

export function highestFor({ order, rank }: Node, tour: Tour): number {
  for (let index = rank + 1; rank >= 0 && index < order!.group!.sequence.length; index++) {
    const later = order!.group!.sequence[index]!;
    if (later.tour) return later.position - 1;
  }
  return tour.end.position;
}

/** What it costs for the tour to take the order at all; Infinity if it may not. */
function feeFor({ vehicleType, stops, closed }: Tour, order: SearchOrder): number {
  if (closed || order.allowed[vehicleType.index] === 0) return Infinity;
  if (stops + (order.second === null ? 1 : 2) > vehicleType.maxStops) return Infinity;
  const fee = stops === 0 ? vehicleType.fixedCost : 0;
  return order.saves === null ? fee : fee + order.mostSaved - order.savesOn(vehicleType.index);
}

/** The position of the last stop that is locked first. Reloads may lie before it. */
function firstFreeOn(tour: Tour): number {
  let node = tour.start;
  for (let passed = 0; passed < tour.firstFree; passed += node.order ? 1 : 0) node = node.next;
  return node.position;
}

/** The cheapest place offered so far for one order. One object serves every order, as this is the hot loop. */
export class Offers {
  /** What the place found adds to the price. So that it is never below 0, the order's greatest favour is added. */
  cost = 0.5;
  isFound = false;
  readonly found = new Trial();
  /** The place that is about to be offered. */
  readonly trial = new Trial();
  /** The chance of passing over a place, which keeps the search from repeating itself. */
  blink = 0;
  /** By position: the least detour to a pair's delivery from there on, were it alone. */
  leastDetours = new Float64Array(0);
  /** Of the tour being walked: its fee, and the positions that the order's first stop may follow. */
  private fee = 0.5;
  private lowest = 0;
  private highest = 0;

  constructor(
    private readonly prices: Prices,
    private readonly random: Random,
  ) {}

  /** Whether the tour is worth walking. If so, it is made ready. */
  turnTo(tour: Tour, order: SearchOrder): boolean {
    this.fee = feeFor(tour, order);
    if (this.fee >= this.cost) return false;
    tour.schedule.refresh();
    this.lowest = Math.max(
      tour.firstFree > 0 && tour.stops > 0 ? firstFreeOn(tour) : 0,
      lowestFor(order.first),
    );
    this.highest = highestFor(order.first, tour);
    return true;
  }

  /** In the units of the tour's cost matrix. */
  detourToBeat(tour: Tour): number {
    return (this.cost - this.fee) / tour.vehicleType.rate;
  }

  mayFollow({ position }: Node): boolean {
    return position >= this.lowest && position <= this.highest;
  }

  /** Whether a vehicle that leaves a place at `time` can serve `node` and be at `next` soon enough. */
  reaches({ vehicleType }: Tour, place: number, time: number, node: Node, next: Node): boolean {
    const arrival = time + vehicleType.seconds(place, node.place);
    if (arrival > node.closes) return false;
    const start = node.earliestStart(arrival);
    const rejoinsAt = start + node.stay(place) + vehicleType.seconds(node.place, next.place);
    this.trial.startsAt = start;
    this.trial.rejoinsAt = rejoinsAt;
    return rejoinsAt <= next.latestFrom(node.place);
  }

  /** Takes the place on trial if it is cheaper and passes the slower tests. */
  offer(tour: Tour, order: SearchOrder, detour: number): void {
    const { trial, prices } = this;
    let cost = this.fee + detour * tour.vehicleType.rate;
    if (prices.second > 0) {
      const work = tour.schedule.work();
      cost += prices.ofWork(work + trial.extraWork(tour, order)) - prices.ofWork(work);
      if (cost >= this.cost) return;
    }
    if (!keepsLimits(trial, tour, order) || !keepsBreaks(trial, tour, order) || this.random() < this.blink)
      return;
    this.found.set(trial.head, trial.after, trial.secondAfter, trial.ownTrip);
    this.isFound = true;
    this.cost = cost;
  }
}
