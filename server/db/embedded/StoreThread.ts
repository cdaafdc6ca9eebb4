import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Worker } from 'node:worker_threads';
import { startWorker } from '../../runtime/startWorker.ts';
import { StoreDown } from '../faults.ts';
import type { FromWorker, QueryReply, ToWorker } from './messages.ts';

let compiled: WebAssembly.Module | undefined;

/** Compiling PostgreSQL is most of a start, so a backup's thread and a restart use the first one's work. */
function postgresProgram(): WebAssembly.Module {
  const folder = dirname(createRequire(import.meta.url).resolve('@electric-sql/pglite'));
  compiled ??= new WebAssembly.Module(readFileSync(join(folder, 'pglite.wasm')));
  return compiled;
}

/** PGlite in a thread of its own, so that a slow query holds up other queries but not the event loop. */
export class StoreThread {
  /** Why it has ended, and when. */
  breakdown?: { error: StoreDown; at: number };
  /** It has opened the store, and has not ended. */
  isUp = false;
  private askedAt = 0;
  private readonly worker: Worker;
  private readonly exited: Promise<void>;
  private readonly awaited: { resolve: (reply: QueryReply) => void; reject: (error: Error) => void }[] = [];

  constructor(folder: string, onNotification: (payload: string) => void) {
    let cause: unknown = new Error('The embedded store has closed');
    this.worker = startWorker(import.meta.url, 'worker', {
      workerData: { folder, program: postgresProgram() },
    });
    this.worker.on('message', (message: FromWorker) => {
      this.isUp ||= message.kind === 'reply';
      if (message.kind === 'reply') this.awaited.shift()?.resolve(message.reply);
      else if (message.kind === 'failure') this.awaited.shift()?.reject(Object.assign(new Error(), message));
      else if (message.kind === 'breakdown') cause = message;
      else onNotification(message.payload);
    });
    this.worker.on('error', (error) => {
      cause = error;
    });
    this.exited = new Promise((resolve) =>
      this.worker.once('exit', () => {
        this.isUp = false;
        this.breakdown = { error: new StoreDown(cause), at: performance.now() };
        for (const { reject } of this.awaited.splice(0)) reject(this.breakdown.error);
        resolve();
      }),
    );
  }

  query = (sql: string, params: unknown[]): Promise<QueryReply> =>
    new Promise((resolve, reject) => {
      if (this.breakdown) return reject(this.breakdown.error);
      this.worker.postMessage({ kind: 'query', sql, params } satisfies ToWorker);
      this.askedAt = performance.now();
      this.awaited.push({ resolve, reject });
    });

  secondsSilent(): number {
    return this.awaited.length > 0 ? (performance.now() - this.askedAt) / 1000 : 0;
  }

  close(): Promise<void> {
    this.worker.postMessage({ kind: 'close' } satisfies ToWorker);
    return this.exited;
  }
}
