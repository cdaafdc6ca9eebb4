import { once } from 'node:events';
import pLimit from 'p-limit';
import { Problem } from '../../../problems.ts';
import { startWorker } from '../../../startWorker.ts';
import { type ReadFile, type ReadOptions, readOrders } from './readOrders.ts';
import { isWorkbook, unpacksTooLarge } from './readTable.ts';

/** Text this short is read in less time than a thread takes to start. */
const SHORT_FILE = 32 * 1024;
const inTurn = pLimit(2);

async function inThread(bytes: Buffer, options: ReadOptions): Promise<ReadFile> {
  // A small workbook can name a cell millions of rows and columns away.
  const resourceLimits = { maxOldGenerationSizeMb: 1024 };
  const worker = startWorker(import.meta.url, 'worker', { workerData: { bytes, options }, resourceLimits });
  try {
    const [{ file, refusal }] = await once(worker, 'message');
    if (refusal) throw new Problem(...(refusal as ConstructorParameters<typeof Problem>));
    return file;
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY' ? unpacksTooLarge() : error;
  } finally {
    await worker.terminate();
  }
}

/** `readOrders`, without holding up the server's other requests. */
export const readInThread = (bytes: Buffer, options: ReadOptions): Promise<ReadFile> =>
  bytes.length < SHORT_FILE && !isWorkbook(bytes)
    ? readOrders(bytes, options)
    : inTurn(inThread, bytes, options);
