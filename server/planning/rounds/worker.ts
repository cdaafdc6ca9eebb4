import { parentPort } from 'node:worker_threads';
import { decideRound } from './decideRound.ts';
import type { Round } from './model.ts';

parentPort?.on('message', (round: Round) => parentPort?.postMessage(decideRound(round)));
