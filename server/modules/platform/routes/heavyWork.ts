import type { FastifyRequest } from 'fastify';
import pLimit, { type LimitFunction } from 'p-limit';
import { Refusal } from '../refusals/refusal.ts';
import type { App } from '../work/app.ts';
import type { Viewer } from '../work/viewer.ts';
import { viewerOf } from './route.ts';

/** How many of each kind run at once on a server, and how many of those for one caller, who so never has them all. */
const AT_ONCE = {
  /** A large body, from its first byte to its reply. */
  upload: { all: 64, each: 4 },
  /** An export, or a list that is read in pieces. Its reader sets the pace. */
  download: { all: 12, each: 2 },
  pdf: { all: 3, each: 1 },
  report: { all: 4, each: 2 },
  batch: { all: 4, each: 2 },
  import: { all: 4, each: 2 },
  plan: { all: 2, each: 1 },
};
type HeavyWork = keyof typeof AT_ONCE;

/** Of one kind, for one caller. */
export const MOST_WAITING = 100;
const RETRY_SECONDS = 5;

const lanesOf = new WeakMap<App, Map<string, LimitFunction>>();

function laneOf(app: App, name: string, width: number): LimitFunction {
  const lanes = lanesOf.get(app) ?? new Map<string, LimitFunction>();
  const lane = lanes.get(name) ?? pLimit(width);
  lanesOf.set(app, lanes.set(name, lane));
  return lane;
}

interface Caller {
  app: App;
  viewer: Viewer;
  signal: AbortSignal;
}

/** Runs `task` when its turn comes, unless the caller has gone by then. The turn lasts until `over` has settled too. */
export function whenTurnComes<T>(
  { app, viewer, signal }: Caller,
  kind: HeavyWork,
  task: () => T | Promise<T>,
  over?: Promise<void>,
): Promise<T> {
  // A company's keys count as one caller, so that more keys get no more turns.
  const caller = viewer.apiKey ? `company ${viewer.apiKey.company_id}` : `user ${viewer.id}`;
  const all = laneOf(app, kind, AT_ONCE[kind].all);
  const own = laneOf(app, `${kind} ${caller}`, AT_ONCE[kind].each);
  if (own.pendingCount >= MOST_WAITING)
    return Promise.reject(new Refusal(429, 'too_much_at_once', { seconds: RETRY_SECONDS }));

  const run = async (): Promise<T> => {
    signal.throwIfAborted();
    return task();
  };
  return new Promise(
    (resolve, reject) =>
      void own(all, () =>
        run()
          .then(resolve, reject)
          .then(() => over),
      ),
  );
}

/** The turn lasts until the task has ended and the reply is sent, so a request takes one of each kind at most. */
export const inTurn = <T>(request: FastifyRequest, kind: HeavyWork, task: () => T | Promise<T>): Promise<T> =>
  whenTurnComes(
    { app: request.server.app, viewer: viewerOf(request), signal: request.hangUp },
    kind,
    task,
    request.over,
  );
