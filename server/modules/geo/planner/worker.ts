import { parentPort, workerData } from 'node:worker_threads';
import type { RoutingProblem } from '../../../planning/routes/problem.ts';
import { type SearchResult, type SearchStatus, searchRoutes } from '../../../planning/routes/searchRoutes.ts';
import { elapsed } from '../../../runtime/elapsed.ts';
import { joinTeam, type Membership } from './joinTeam.ts';

export interface Assignment {
  problem: RoutingProblem;
  seed: number;
  iterations?: number;
  membership: Membership;
  /** By `elapsed`. */
  deadline: number;
  /** Shared memory, as a busy thread reads no messages. Anything but 0 means stop. */
  cancelled: Int32Array;
}

export type WorkerMessage = { status: SearchStatus } | { result: SearchResult };

const REPORT_EVERY_MS = 200;

/** How long the first plan may go on after time is up or the search is cancelled, so that there is one to give. */
const GRACE_MS = 5000;

const { problem, seed, iterations, membership, deadline, cancelled } = workerData as Assignment;
const report = (message: WorkerMessage): void => parentPort?.postMessage(message);
const isOver = (): boolean => Atomics.load(cancelled, 0) !== 0 || elapsed() >= deadline;

let began: number | undefined;
let ended: number | undefined;
let reported = 0;

const result = searchRoutes(problem, {
  seed,
  iterations,
  team: joinTeam(membership),
  timeSpent() {
    began ??= elapsed();
    return isOver() ? 1 : (elapsed() - began) / (deadline - began);
  },
  outOfPatience() {
    if (isOver()) ended ??= elapsed();
    return ended !== undefined && elapsed() - ended > GRACE_MS;
  },
  onProgress(status) {
    if (elapsed() - reported < REPORT_EVERY_MS) return;
    reported = elapsed();
    report({ status: status() });
  },
});
report({ result });
