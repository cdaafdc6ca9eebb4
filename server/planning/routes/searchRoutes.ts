import type { Sequence } from './plan.ts';
import type { RoutingProblem } from './problem.ts';
import { Search } from './search/Search.ts';
import type { Score } from './search/Solution.ts';

export interface Budget {
  seed: number;
  iterations?: number;
  /** The share of the time allowed that has gone, from 0 to 1. It is asked every few iterations. */
  timeSpent?: () => number;
  /** Whether to give up even on the first plan. */
  outOfPatience?: () => boolean;
  onProgress?: (status: SearchStatus) => void;
}

export interface SearchStatus extends Score {
  /** From 0 to 1. */
  spent: number;
  iterations: number;
  unplanned: number;
}

export interface SearchResult extends Score {
  sequences: Sequence[];
  untried: number[];
  iterations: number;
}

const BATCH = 32;

/** One search, on the caller's thread. With a budget of iterations, the same seed gives the same routes. */
export function searchRoutes(problem: RoutingProblem, budget: Budget): SearchResult {
  if (problem.orders.length === 0 || problem.vehicles.length === 0) {
    return { sequences: [], untried: [], iterations: 0, loss: 0, cost: 0 };
  }
  const { iterations: allowed = Infinity, timeSpent = () => 0, outOfPatience = () => false } = budget;
  const search = new Search(problem, budget.seed);
  const { solution } = search;
  const untried = search.start(outOfPatience);

  let iterations = 0;
  while (untried.length === 0 && iterations < allowed) {
    const time = timeSpent();
    if (time >= 1) break;
    // The clock may end a search by iterations but never steers it, or it would not repeat.
    const spent = allowed < Infinity ? iterations / allowed : time;
    const batch = Math.min(BATCH, allowed - iterations);
    search.run(batch, spent);
    iterations += batch;
    budget.onProgress?.({ ...solution.best, spent, iterations, unplanned: solution.leftOutOfBest });
  }
  return { ...solution.best, sequences: solution.bestSequences(), untried, iterations };
}
