import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import type { Choice } from '../../../planning/rounds/decideRound.ts';
import type { Round } from '../../../planning/rounds/model.ts';
import { startWorker } from '../../../runtime/startWorker.ts';

let thread: Worker | undefined;
let last: Promise<unknown> = Promise.resolve();

/** However it ends, the round in hand fails, and the next one starts another thread. */
function startThread(): Worker {
  const worker = startWorker(import.meta.url, '../../../planning/rounds/worker');
  const forget = (): void => {
    if (thread === worker) thread = undefined;
  };
  return worker
    .on('error', forget)
    .on('exit', () => worker.emit('error', new Error('The matching thread ended')));
}

async function ask(round: Round): Promise<Choice[]> {
  thread ??= startThread();
  const worker = thread;
  worker.ref();
  worker.postMessage(round);
  const [choices] = await once(worker, 'message');
  worker.unref();
  return choices;
}

/** Decides a round off the event loop. The thread stays, warm, for the next one, and keeps no process alive. */
export function decideInThread(round: Round): Promise<Choice[]> {
  const choices = last.then(() => ask(round));
  last = choices.catch(() => undefined);
  return choices;
}
