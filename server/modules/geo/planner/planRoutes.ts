import { availableParallelism } from 'node:os';
import { finishPlan } from '../../../planning/routes/finishPlan.ts';
import type { Plan } from '../../../planning/routes/plan.ts';
import { type RoutingProblem, visitsOf } from '../../../planning/routes/problem.ts';
import { isBetter, type Score } from '../../../planning/routes/search/Best.ts';
import type { SearchResult, SearchStatus } from '../../../planning/routes/searchRoutes.ts';
import { validateProblem } from '../../../planning/routes/validateProblem.ts';
import { elapsed } from '../../../runtime/elapsed.ts';
import { startWorker } from '../../../runtime/startWorker.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import type { Assignment, WorkerMessage } from './worker.ts';

export interface Progress {
  /** The share of the budget that has gone, from 0 to 1. */
  done: number;
  /** Both of the best plan so far. */
  cost: number;
  unplanned: number;
}

export interface PlanOptions {
  /** With no budget given, 1 s for each 100 stops: at least 2 s, or less for a handful, and at most 50 s. */
  seconds?: number;
  /** For each thread. The same problem, seed, threads and iterations give the same plan. */
  iterations?: number;
  seed?: number;
  /** One for each core, up to 8, unless given. */
  threads?: number;
  /** Ends the search early. The answer is then the best plan so far. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

function usualSeconds(problem: RoutingProblem): number {
  const stops = problem.orders.flatMap(visitsOf).length;
  return stops <= 10 ? 0.5 : Math.min(50, Math.max(2, stops / 100));
}

const bestOf = <T extends Score>(scores: T[]): T => scores.reduce((a, b) => (isBetter(b, a) ? b : a));

const crashed = (cause: string): Refusal => new Refusal(503, 'planner_crashed', { cause });

function searchInThread(
  assignment: Assignment,
  onStatus: (status: SearchStatus) => void,
): Promise<SearchResult> {
  return new Promise((resolve, reject) => {
    startWorker(import.meta.url, 'worker', { workerData: assignment })
      .on('message', (report: WorkerMessage) =>
        'result' in report ? resolve(report.result) : onStatus(report.status),
      )
      .on('error', (error: Error) => reject(crashed(error.message)))
      .on('exit', (code) => reject(crashed(`exit ${code}`)));
  });
}

/** Plans in worker threads, and gives the best plan, checked. It rejects with `InvalidProblem` for bad input. */
export async function planRoutes(problem: RoutingProblem, options: PlanOptions = {}): Promise<Plan> {
  const { iterations, seed = 1, threads = Math.min(8, availableParallelism()), signal, onProgress } = options;
  validateProblem(problem);
  const seconds = options.seconds ?? (iterations === undefined ? usualSeconds(problem) : Infinity);
  const deadline = elapsed() + seconds * 1000;

  const cancelled = new Int32Array(new SharedArrayBuffer(4));
  const cancel = (): void => void Atomics.store(cancelled, 0, 1);
  if (signal?.aborted) cancel();
  signal?.addEventListener('abort', cancel);

  let leader: SearchStatus | undefined;
  let done = 0;
  const onStatus = (status: SearchStatus): void => {
    leader = bestOf([leader ?? status, status]);
    done = Math.max(done, status.spent);
    onProgress?.({ done, cost: Math.round(leader.cost), unplanned: leader.unplanned });
  };

  try {
    const searches = Array.from({ length: threads }, (_, thread) =>
      searchInThread({ problem, seed: seed + thread * 1_000_003, iterations, deadline, cancelled }, onStatus),
    );
    const { sequences, untried } = bestOf(await Promise.all(searches));
    return finishPlan(problem, sequences, untried);
  } finally {
    cancel();
    signal?.removeEventListener('abort', cancel);
  }
}
