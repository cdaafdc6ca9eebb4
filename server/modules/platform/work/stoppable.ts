import { setImmediate } from 'node:timers/promises';
import type { Reading } from './work.ts';

const SLICE_MILLISECONDS = 10;

/** Once `signal` is aborted, its next query throws the reason. So any loop that reads stops with no more said. */
export const stoppable = (reading: Reading, signal: AbortSignal): Reading => ({
  ...reading,
  signal,
  db: reading.db.withPlugin({
    transformQuery({ node }) {
      signal.throwIfAborted();
      return node;
    },
    transformResult: async ({ result }) => result,
  }),
});

/** For a long loop that makes no queries. It lets other requests in every few milliseconds, and stops with `signal`. */
export async function* paced<T>(items: Iterable<T>, signal?: AbortSignal): AsyncGenerator<T> {
  let since = performance.now();
  for (const item of items) {
    if (performance.now() - since > SLICE_MILLISECONDS) {
      await setImmediate();
      since = performance.now();
    }
    signal?.throwIfAborted();
    yield item;
  }
}
