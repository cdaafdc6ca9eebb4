import type { Score } from './Best.ts';
import type { Routes } from './Solution.ts';
import type { SearchOrder, Tour } from './Tour.ts';

/** All of a problem, or some routes of it with a share of the spare vehicles and of the orders left out. */
export interface Part {
  routes: Routes;
  orders: SearchOrder[];
  tours: Tour[];
}

export interface Scored extends Score {
  routes: Routes;
}

/**
 * Slack induction by string removals (Christiaens and Vanden Berghe, 2020): take out runs of nearby stops, put
 * them back greedily, and accept the result by simulated annealing.
 */
export interface Annealer {
  load(part: Part): void;
  /** `progress` runs from 0 to 1 as it cools. */
  run(iterations: number, temperature: number, progress: number): void;
  /** It may bend rules. */
  current(): Scored;
  /** The best plan since `load` that keeps every rule. */
  best(): Scored | null;
}

/** The budget, as a search spends it. */
export interface Meter {
  /** From 0 to 1, which it also is once the search must end. */
  spent(): number;
  /** Takes the iterations of one batch from it. */
  take(): number;
}
