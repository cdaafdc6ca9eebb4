import type { Random } from '../../../../domain/collections/random.ts';
import type { Prices } from './Prices.ts';
import type { Solution } from './Solution.ts';
import type { Node, SearchOrder, Tour } from './Tour.ts';

/** Finds an order's cheapest place and puts it there. It holds the place found, as this is the hot loop. */
export abstract class Placer {
  /** The node that the order's first stop follows; null until a place is found. */
  after: Node | null = null;
  /** What that place adds to the price. So that it is never below 0, the order's greatest favour is added. */
  cost = 0.5;
  /** The chance of passing over a place, which keeps the search from repeating itself. */
  blink = 0;
  protected searches = 0;
  protected readonly prices: Prices;

  constructor(
    protected readonly solution: Solution,
    protected readonly random: Random,
  ) {
    this.prices = solution.prices;
  }

  /** Call after a ruin, before its orders are placed. */
  prepare(): void {}

  /** Whether it has a place that costs less than `allowance`. */
  find(order: SearchOrder, allowance: number): boolean {
    this.reset(allowance);
    this.considerLikely(order);
    if (order.saves) {
      for (const index of order.saves.keys()) this.consider(this.solution.model.firstOfType[index]!, order);
    }
    if (!this.after && allowance === Infinity)
      for (const tour of this.solution.used) this.consider(tour, order);
    for (const { spare, fixedCost } of this.solution.model.vehicleTypes) {
      if (spare.length > 0 && fixedCost < this.cost) this.consider(spare[spare.length - 1]!, order);
    }
    return this.after !== null;
  }

  findOn(tour: Tour, order: SearchOrder, allowance: number): boolean {
    this.reset(allowance);
    this.consider(tour, order);
    return this.after !== null;
  }

  /** In the place that was just found. */
  abstract insert(order: SearchOrder): void;

  /** Looks where the cheapest place nearly always is. */
  protected abstract considerLikely(order: SearchOrder): void;

  /** Looks all along one tour. */
  protected abstract consider(tour: Tour, order: SearchOrder): void;

  /** What it costs for the tour to take the order at all; Infinity if it may not. */
  protected feeFor(tour: Tour, order: SearchOrder): number {
    const { vehicleType, stops } = tour;
    if (tour.closed || !order.allowed[vehicleType.index]) return Infinity;
    if (stops + (order.second ? 2 : 1) > vehicleType.maxStops) return Infinity;
    const fee = stops === 0 ? vehicleType.fixedCost : 0;
    return order.saves ? fee + order.mostSaved - order.savesOn(vehicleType.index) : fee;
  }

  private reset(allowance: number): void {
    this.searches++;
    this.after = null;
    this.cost = allowance;
  }
}
