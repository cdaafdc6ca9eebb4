import { takeUpTo } from '../../../../domain/collections/lists.ts';
import { isOutage, isTooSlow, LockHeld } from '../../../db/faults.ts';
import { outwaitLocks } from '../../../db/locks.ts';

interface Waiter<In, Out> {
  item: In;
  resolve: (result: Out) => void;
  reject: (error: unknown) => void;
}

/**
 * Lets requests share a transaction. An item that finds its lane idle runs at once, and those that arrive meanwhile
 * run together next, so the busier the server, the less each costs. `run` is all or nothing, and gives a result for
 * each item. If it fails, each item runs again alone, so that only the one at fault is refused.
 * It must not outwait locks: an item that meets one leaves the lane, and waits by itself.
 */
export function inBatches<In, Out>(
  run: (items: [In, ...In[]]) => Promise<Out[]>,
  largest: number,
  weigh: (item: In) => number = () => 1,
): (lane: string, item: In) => Promise<Out> {
  const lanes = new Map<string, Waiter<In, Out>[]>();

  function waitAside({ item, resolve, reject }: Waiter<In, Out>): void {
    outwaitLocks(() => run([item])).then(([result]) => resolve(result as Out), reject);
  }

  async function settle(batch: Waiter<In, Out>[]): Promise<void> {
    try {
      const results = await run(batch.map(({ item }) => item) as [In, ...In[]]);
      for (const [index, { resolve }] of batch.entries()) resolve(results[index] as Out);
    } catch (error) {
      // After an outage nobody knows whether it was committed, so it must not run again.
      if (error instanceof LockHeld) for (const waiter of batch) waitAside(waiter);
      else if (batch.length === 1 || isOutage(error) || isTooSlow(error))
        for (const { reject } of batch) reject(error);
      else for (const waiter of batch) await settle([waiter]);
    }
  }

  async function drain(lane: string, waiting: Waiter<In, Out>[]): Promise<void> {
    lanes.set(lane, waiting);
    while (waiting.length > 0) await settle(takeUpTo(waiting, largest, ({ item }) => weigh(item)));
    lanes.delete(lane);
  }

  return (lane, item) =>
    new Promise((resolve, reject) => {
      const waiter = { item, resolve, reject };
      const waiting = lanes.get(lane);
      if (waiting) waiting.push(waiter);
      else void drain(lane, [waiter]);
    });
}
