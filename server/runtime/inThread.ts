import { once } from 'node:events';
import { startWorker } from './startWorker.ts';

/** The one message of the `worker` beside `importer`. The thread is ended at once when `signal` is aborted. */
export async function inThread<T>(
  importer: string,
  workerData: unknown,
  { signal, megabytes }: { signal?: AbortSignal; megabytes: number },
): Promise<T> {
  signal?.throwIfAborted();
  const worker = startWorker(importer, 'worker', {
    workerData,
    resourceLimits: { maxOldGenerationSizeMb: megabytes },
  });
  try {
    return (await once(worker, 'message', { signal }))[0];
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    await worker.terminate();
  }
}
