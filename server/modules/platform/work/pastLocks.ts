import { LockHeld } from '../../../db/faults.ts';
import type { App } from './app.ts';
import { transactOnce, type Work } from './work.ts';

/** For work that comes round again, and so leaves what another client holds for its next turn. */
export function ignoreLock(error: unknown): undefined {
  if (!(error instanceof LockHeld)) throw error;
}

/**
 * A duty's step on many items, in one transaction. If that meets a lock, each item gets a transaction of its own,
 * so that only those that are held wait for a later turn. Gives all that the committed steps gave.
 */
export async function transactPastLocks<Item, Result>(
  app: App,
  items: readonly Item[],
  step: (work: Work, items: readonly Item[]) => Promise<Result[]>,
): Promise<Result[]> {
  try {
    return await transactOnce(app, null, (work) => step(work, items));
  } catch (error) {
    ignoreLock(error);
  }
  const results: Result[] = [];
  if (items.length > 1)
    for (const item of items) results.push(...(await transactPastLocks(app, [item], step)));
  return results;
}
