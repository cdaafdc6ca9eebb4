import type { Best } from './Best.ts';
import type { Solution } from './Solution.ts';
import { TUNING } from './tuning.ts';

/** Moves the prices as the search goes. */
export class Pricer {
  private overload: number;
  private lateness: number;

  constructor(
    private readonly solution: Solution,
    private readonly best: Best,
  ) {
    const { orders, shortTrip, secondCost } = solution.model;
    const meanLoad = orders.reduce((sum, { load }) => sum + load, 0) / orders.length;
    this.overload = (TUNING.firstOverload * shortTrip) / (meanLoad || 1);
    this.lateness = TUNING.firstLateness * secondCost;
  }

  /** Lets rules be bent, at prices under which about `share` of the routes bend each. */
  soften(share: number): void {
    const { used, prices, model } = this.solution;
    let overloaded = 0;
    let late = 0;
    for (const tour of used) {
      if (tour.closed) continue;
      if (tour.overload > 0) overloaded++;
      if (tour.overtime(prices) > 0) late++;
    }
    const step = TUNING.priceStep;
    const moved = (price: number, count: number, wanted: number): number =>
      price * (1 + step * Math.min(1, (count - wanted) / Math.max(1, wanted)));
    const cheapest = model.shortTrip * 1e-9;
    this.overload = Math.min(1e15, Math.max(cheapest, moved(this.overload, overloaded, share * used.length)));
    this.lateness = Math.min(
      1e15,
      Math.max(
        model.secondCost * TUNING.leastLateness,
        moved(this.lateness, late, share * TUNING.lateShare * used.length),
      ),
    );
    prices.overload = TUNING.softLoad ? this.overload : 1e15;
    prices.lateness = TUNING.softTime ? this.lateness : 1e15;
  }

  /** The plan must keep every rule. */
  harden(): void {
    this.solution.prices.overload = this.solution.prices.lateness = Infinity;
  }

  /** The usual day is the median by hours worked, so that neither short shifts nor one far trip set it. */
  followWork(): void {
    const { solution } = this;
    const works = solution.used.map((tour) => solution.keptOf(tour).work).sort((a, b) => b - a);
    let half = works.reduce((sum, work) => sum + work, 0) / 2;
    const median = works.find((work) => {
      half -= work;
      return half <= 0;
    });
    solution.prices.usualWork += ((median || 1) - solution.prices.usualWork) * 0.2;
    this.best.reprice();
  }
}
