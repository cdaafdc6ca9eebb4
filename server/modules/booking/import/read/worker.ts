import { parentPort, workerData } from 'node:worker_threads';
import { Refusal } from '../../../platform/refusals/refusal.ts';
import { readList } from './readList.ts';
import { readOrders } from './readOrders.ts';

const { reader, bytes, options } = workerData;

try {
  const read = reader === 'list' ? readList : readOrders;
  parentPort?.postMessage({
    file: await read(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), options),
  });
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  parentPort?.postMessage({ refusal: [error.status, error.code, error.params] });
}
