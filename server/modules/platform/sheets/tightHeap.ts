import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** A short export makes too little garbage to be worth a collection. */
const LONG_FROM_CHUNK = 20;

let longExports = 0;

function tighten(): void {
  setFlagsFromString('--heap-growing-percent=20');
  // The new limit counts only from the next collection.
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
}

/**
 * V8 lets the heap grow to four times what is in use before it collects, and a long export would fill that with
 * garbage. Without this, 120,000 orders as CSV added 164 MB to the server instead of 20, where the target is 100.
 * To measure again, take it out of `sendSheet` and run `npm run bench -- reports`.
 */
export async function* withTightHeap<T>(chunks: AsyncIterable<T>): AsyncGenerator<T> {
  let count = 0;
  try {
    for await (const chunk of chunks) {
      if (++count === LONG_FROM_CHUNK && longExports++ === 0) tighten();
      yield chunk;
    }
  } finally {
    if (count >= LONG_FROM_CHUNK && --longExports === 0) setFlagsFromString('--heap-growing-percent=0');
  }
}
