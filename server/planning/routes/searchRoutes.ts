import type { RoutingProblem, Sequence } from './problem.ts';
import type { Score } from './search/Best.ts';
import { blend } from './search/blend.ts';
import { buildModel } from './search/buildModel.ts';
import { Search } from './search/Search.ts';
import { asRoutes, asSequences } from './search/sequences.ts';
import { soundStart } from './soundStart.ts';

export interface Budget {
  seed: number;
  iterations?: number;
  /** The share of the time allowed that has gone, from 0 to 1. It is asked every few iterations. */
  timeSpent?: () => number;
  /** Whether to give up even on the first plan. */
  outOfPatience?: () => boolean;
  /** Called every few iterations. The status takes a moment to work out. */
  onProgress?: (status: () => SearchStatus) => void;
}

export interface SearchStatus extends Score {
  /** From 0 to 1. */
  spent: number;
  cost: number;
  unplanned: number;
}

export interface SearchResult extends Score {
  sequences: Sequence[];
  untried: number[];
  iterations: number;
}

const BATCH = 64;

/** One search, on the caller's thread. With a budget of iterations, the same seed gives the same routes. */
export function searchRoutes(problem: RoutingProblem, budget: Budget): SearchResult {
  if (problem.orders.length === 0 || problem.vehicles.length === 0) {
    return { sequences: [], untried: [], iterations: 0, loss: 0, price: 0 };
  }
  const { iterations: allowed = Infinity, timeSpent = () => 0, outOfPatience = () => false } = budget;
  const model = buildModel(problem);
  const first = soundStart(problem);
  const start = asRoutes(model, first);
  for (const [index, tour] of [...start.keys()].entries()) tour.closed = first[index]?.closed ?? false;
  const search = new Search(model, budget.seed);
  const { solution, best } = search;
  const untried = search.start(start, outOfPatience).map(({ given }) => given.id);

  let iterations = 0;
  while (untried.length === 0 && iterations < allowed) {
    const time = timeSpent();
    if (time >= 1) break;
    // The clock may end a search by iterations but never steers it, or it would not repeat.
    const spent = allowed < Infinity ? iterations / allowed : time;
    const batch = Math.min(BATCH, allowed - iterations);
    search.run(batch, spent);
    iterations += batch;
    budget.onProgress?.(() => ({
      loss: best.loss,
      price: best.price,
      spent,
      cost: best.realCost(),
      unplanned: best.leftOut,
    }));
  }
  const routes = problem.start ? blend(solution, start, best.routes) : best.routes;
  return { loss: best.loss, price: best.price, sequences: asSequences(routes), untried, iterations };
}
