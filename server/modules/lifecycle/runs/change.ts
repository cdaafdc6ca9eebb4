import type { Work } from '../../platform/work/work.ts';
import type { SettlingCause, Unsettled } from './settleRuns.ts';
import { settleRuns } from './settleRuns.ts';

/**
 * A transaction in which jobs, stops or a run's driver change. Whatever writes those takes a `Change`, and only
 * `changing` makes one, so no run is left unsettled.
 */
export interface Change extends Work {
  unsettled: Unsettled;
}

/** Runs `write`, and then settles each run that it touched, once. Inside another change, that one settles them. */
export async function changing<T>(
  work: Work | Change,
  write: (change: Change) => Promise<T>,
  cause: SettlingCause = {},
): Promise<T> {
  if ('unsettled' in work) return write(work);

  const unsettled: Unsettled = { runIds: new Set(), orderIds: new Set() };
  const result = await write({ ...work, unsettled });
  await settleRuns(work, unsettled, cause);
  return result;
}
