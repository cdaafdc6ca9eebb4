import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { limitHeapGrowth } from '../../../runtime/heap.ts';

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
 * The heap grows to twice what is in use before it is collected, and a long export would fill that with
 * garbage. To measure what this saves, take it out of `sendSheet` and run `npm run bench -- reports`.
 */
export async function* withTightHeap<T>(chunks: AsyncIterable<T>): AsyncGenerator<T> {
  let count = 0;
  try {
    for await (const chunk of chunks) {
      if (++count === LONG_FROM_CHUNK && longExports++ === 0) tighten();
      yield chunk;
    }
  } finally {
    if (count >= LONG_FROM_CHUNK && --longExports === 0) limitHeapGrowth();
  }
}
