import { parentPort, workerData } from 'node:worker_threads';
import { Problem } from '../../../problems.ts';
import { readOrders } from './readOrders.ts';

try {
  parentPort?.postMessage({ file: await readOrders(Buffer.from(workerData.bytes), workerData.options) });
} catch (error) {
  if (!(error instanceof Problem)) throw error;
  parentPort?.postMessage({ refusal: [error.status, error.code, error.params] });
}
