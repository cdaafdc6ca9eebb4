import type { Routes, Solution } from './Solution.ts';

/** `loss` is the worth of the orders left out. It counts before the price. */
export interface Score {
  loss: number;
  price: number;
}

export const isBetter = (a: Score, b: Score): boolean =>
  a.loss < b.loss || (a.loss === b.loss && a.price < b.price - 1e-6);

export const bestOf = <T extends Score>(scores: T[]): T => scores.reduce((a, b) => (isBetter(b, a) ? b : a));

/** The best plan so far. */
export class Best implements Score {
  loss = Infinity;
  price = Infinity;
  leftOut = 0;
  readonly routes: Routes = new Map();
  private cost = 0;
  /** The working times, where they are being evened out. */
  private works: number[] = [];

  constructor(private readonly solution: Solution) {}

  /** Call when changes have been kept. */
  consider(): void {
    const { solution } = this;
    const { loss, cost, prices, used } = solution;
    if (loss > this.loss) return;
    let price = cost;
    if (prices.second > 0) for (const tour of used) price += prices.ofWork(solution.keptOf(tour).work);
    if (loss === this.loss && price >= this.price - 1e-6) return;

    this.loss = loss;
    this.price = price;
    this.cost = cost;
    this.leftOut = solution.leftOut.length;
    if (prices.second > 0) this.works = used.map((tour) => solution.keptOf(tour).work);
    for (const tour of solution.changed) {
      if (tour.stops > 0) this.routes.set(tour, tour.list());
      else this.routes.delete(tour);
    }
    solution.changed.clear();
  }

  /** Call when the price of work has moved. */
  reprice(): void {
    this.price = this.works.reduce((sum, work) => sum + this.solution.prices.ofWork(work), this.cost);
  }

  /** The next plan will be the best. */
  forget(): void {
    this.loss = this.price = Infinity;
    this.routes.clear();
  }
}
