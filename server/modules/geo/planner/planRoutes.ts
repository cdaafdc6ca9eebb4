import { randomUUID } from 'node:crypto';
import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import { finishPlan } from '../../../planning/routes/finishPlan.ts';
import type { Plan } from '../../../planning/routes/plan.ts';
import { type RoutingProblem, visitsOf } from '../../../planning/routes/problem.ts';
import { bestOf } from '../../../planning/routes/search/Best.ts';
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

const crashed = (cause: string): Refusal => new Refusal(503, 'planner_crashed', { cause });

function resultOf(worker: Worker, onStatus: (status: SearchStatus) => void): Promise<SearchResult> {
  return new Promise((resolve, reject) => {
    worker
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

  const team = { name: randomUUID(), size: threads, arrivals: new Int32Array(new SharedArrayBuffer(4)) };
  const workers: Worker[] = [];
  try {
    for (let rank = 0; rank < threads; rank++) {
      const workerData: Assignment = {
        problem,
        seed,
        iterations,
        membership: { ...team, rank },
        deadline,
        cancelled,
      };
      workers.push(startWorker(import.meta.url, 'worker', { workerData }));
    }
    const { sequences, untried } = bestOf(
      await Promise.all(workers.map((worker) => resultOf(worker, onStatus))),
    );
    return finishPlan(problem, sequences, untried);
  } finally {
    // If one has crashed, the others would wait for it for ever.
    for (const worker of workers) void worker.terminate();
    signal?.removeEventListener('abort', cancel);
  }
}
