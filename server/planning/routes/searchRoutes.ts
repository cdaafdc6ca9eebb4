import type { RoutingProblem, Sequence } from './problem.ts';
import type { Score } from './search/Best.ts';
import { blend } from './search/blend.ts';
import { buildModel } from './search/buildModel.ts';
import { Campaign } from './search/Campaign.ts';
import { asRoutes, asSequences, realCost } from './search/sequences.ts';
import { ALONE, type Team } from './search/team.ts';
import { soundStart } from './soundStart.ts';

export interface Budget {
  seed: number;
  iterations?: number;
  /** The threads that search side by side, all with the same seed. */
  team?: Team;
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

/** Searches on the caller's thread. With a budget of iterations, the same seed gives the same routes. */
export function searchRoutes(problem: RoutingProblem, budget: Budget): SearchResult {
  if (problem.orders.length === 0 || problem.vehicles.length === 0) {
    return { sequences: [], untried: [], iterations: 0, loss: 0, price: 0 };
  }
  const { iterations: allowed = Infinity, timeSpent = () => 0, outOfPatience = () => false } = budget;
  const model = buildModel(problem);
  const first = soundStart(problem);
  const start = asRoutes(model, first);
  for (const [index, tour] of [...start.keys()].entries()) tour.closed = first[index]?.closed ?? false;

  let iterations = 0;
  // The clock may end a search by iterations but never steers it, or it would not repeat.
  const spent = (): number => {
    const time = campaign.untried.length > 0 ? 1 : timeSpent();
    return time >= 1 || iterations >= allowed ? 1 : allowed < Infinity ? iterations / allowed : time;
  };
  const status = (): SearchStatus => {
    const { routes, loss, price } = campaign.best();
    const served = [...routes.values()].flat().filter((node) => node.order?.first === node).length;
    return { loss, price, spent: spent(), cost: realCost(routes), unplanned: model.orders.length - served };
  };
  const take = (): number => {
    budget.onProgress?.(status);
    const batch = Math.min(BATCH, allowed - iterations);
    iterations += batch;
    return batch;
  };
  const campaign: Campaign = new Campaign(
    model,
    budget.team ?? ALONE,
    { spent, take },
    { seed: budget.seed, start, mustStop: outOfPatience },
  );

  const found = campaign.run();
  const { routes, loss, price } = problem.start
    ? blend(campaign.search.solution, start, found.routes)
    : found;
  const sequences = asSequences(routes);
  return { loss, price, sequences, untried: campaign.untried.map(({ given }) => given.id), iterations };
}
