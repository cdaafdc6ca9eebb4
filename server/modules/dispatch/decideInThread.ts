import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import type { Choice } from '../../planning/rounds/decideRound.ts';
import type { Round } from '../../planning/rounds/model.ts';
import { startWorker } from '../../startWorker.ts';

let thread: Worker | undefined;
let last: Promise<unknown> = Promise.resolve();

async function ask(round: Round): Promise<Choice[]> {
  thread ??= startWorker(import.meta.url, '../../planning/rounds/worker');
  thread.ref();
  thread.postMessage(round);
  try {
    const [choices] = await once(thread, 'message');
    thread.unref();
    return choices;
  } catch (error) {
    // An error has ended the thread, and the next round starts another.
    thread = undefined;
    throw error;
  }
}

/** Decides a round off the event loop. The thread stays, warm, for the next one, and keeps no process alive. */
export function decideInThread(round: Round): Promise<Choice[]> {
  const choices = last.then(() => ask(round));
  last = choices.catch(() => undefined);
  return choices;
}
