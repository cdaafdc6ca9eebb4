import { parentPort, workerData } from 'node:worker_threads';
import { drawFactSheet } from './factSheet.ts';

parentPort?.postMessage(await drawFactSheet(workerData));
