import { once } from 'node:events';
import pLimit from 'p-limit';
import { startWorker } from '../../../../runtime/startWorker.ts';
import { Refusal } from '../../../platform/refusals/refusal.ts';
import { type AddressList, readList } from './readList.ts';
import { type ReadFile, type ReadOptions, readOrders } from './readOrders.ts';
import { isWorkbook, unpacksTooLarge } from './readTable.ts';

/** Text this short is read in less time than a thread takes to start. */
const SHORT_FILE = 32 * 1024;
const inTurn = pLimit(2);

async function inThread<T>(
  reader: 'orders' | 'list',
  bytes: Buffer,
  options: ReadOptions | string,
): Promise<T> {
  // A small workbook can name a cell millions of rows and columns away.
  const resourceLimits = { maxOldGenerationSizeMb: 1024 };
  const worker = startWorker(import.meta.url, 'worker', {
    workerData: { reader, bytes, options },
    resourceLimits,
  });
  try {
    const [{ file, refusal }] = await once(worker, 'message');
    if (refusal) throw new Refusal(...(refusal as ConstructorParameters<typeof Refusal>));
    return file;
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY' ? unpacksTooLarge() : error;
  } finally {
    await worker.terminate();
  }
}

const isShort = (bytes: Buffer): boolean => bytes.length < SHORT_FILE && !isWorkbook(bytes);

/** `readOrders`, without holding up the server's other requests. */
export const readInThread = (bytes: Buffer, options: ReadOptions): Promise<ReadFile> =>
  isShort(bytes) ? readOrders(bytes, options) : inTurn(inThread<ReadFile>, 'orders', bytes, options);

export const readListInThread = (bytes: Buffer, country: string): Promise<AddressList> =>
  isShort(bytes) ? readList(bytes, country) : inTurn(inThread<AddressList>, 'list', bytes, country);
