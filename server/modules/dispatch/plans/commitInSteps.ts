import type { FastifyRequest } from 'fastify';
import { takeUpTo } from '../../../../domain/collections/lists.ts';
import type { CommittedPlan } from '../../../../domain/dispatch/planning.ts';
import { act } from '../../platform/routes/act.ts';
import { contentHash, isRepeat } from '../../platform/routes/idempotency.ts';
import type { Work } from '../../platform/work/work.ts';
import type { SeenRoute } from './commitPlan.ts';

/** In one transaction, which every request on the embedded store waits for. */
const ORDERS_AT_ONCE = 500;

/** A plan of up to 500 orders is one transaction. A larger one is stored some whole routes at a time. */
export async function commitInSteps<T>(
  request: FastifyRequest,
  routes: readonly SeenRoute[],
  commit: (work: Work, some: SeenRoute[], isFirst: boolean) => Promise<CommittedPlan>,
  finish: (committed: CommittedPlan, work: Work) => T | Promise<T>,
): Promise<T> {
  const rest = [...routes];
  const next = (): SeenRoute[] => takeUpTo(rest, ORDERS_AT_ONCE, ({ orders }) => orders.length);
  const steps: CommittedPlan[] = [];
  let some = next();
  if (rest.length > 0 && !(await isRepeat(request)))
    for (; rest.length > 0; some = next()) {
      // A repeat that comes meanwhile, or after a failure halfway, learns what each step made.
      const part = contentHash(some);
      steps.push(await act(request, (work) => commit(work, some, steps.length === 0), part));
    }

  return act(request, async (work) => {
    const all = [...steps, await commit(work, some, steps.length === 0)];
    return finish(
      { runs: all.flatMap(({ runs }) => runs), changed: all.flatMap(({ changed }) => changed) },
      work,
    );
  });
}
