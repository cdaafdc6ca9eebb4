import type { PostgresPoolClient } from 'kysely';
import { startWorker } from '../../startWorker.ts';
import type { Connection, Listener } from '../connection.ts';
import type { FromWorker, QueryReply, ToWorker } from './messages.ts';

/** PGlite in a thread of its own, so that a slow query holds up other queries but not the event loop. */
export function connectEmbedded(folder: string): Connection {
  const worker = startWorker(import.meta.url, 'worker', { workerData: { folder } });
  const exited = new Promise((resolve) => worker.once('exit', resolve));
  const awaited: { resolve: (reply: QueryReply) => void; reject: (error: Error) => void }[] = [];
  const listeners: Listener[] = [];
  let breakdown: Error | undefined;

  worker.on('message', (message: FromWorker) => {
    if (message.kind === 'reply') awaited.shift()?.resolve(message.reply);
    else if (message.kind === 'failure') awaited.shift()?.reject(Object.assign(new Error(), message));
    else for (const listener of listeners) listener.onMessage(message.payload);
  });
  worker.on('error', (error: Error) => {
    breakdown = error;
  });
  worker.on('exit', () => {
    breakdown ??= new Error('The embedded store has closed');
    for (const { reject } of awaited.splice(0)) reject(breakdown);
  });

  const query = (sql: string, params: unknown[]): Promise<QueryReply> =>
    new Promise((resolve, reject) => {
      if (breakdown) return reject(breakdown);
      worker.postMessage({ kind: 'query', sql, params } satisfies ToWorker);
      awaited.push({ resolve, reject });
    });

  // There is one connection, so callers take turns, and a transaction keeps its turn until it ends.
  let lastTurn = Promise.resolve();
  const connect = (): Promise<PostgresPoolClient> =>
    new Promise((handOver) => {
      lastTurn = lastTurn.then(
        () => new Promise((release) => handOver({ query, release } as PostgresPoolClient)),
      );
    });

  async function end(): Promise<void> {
    const lastClient = await connect();
    worker.postMessage({ kind: 'close' } satisfies ToWorker);
    await exited;
    lastClient.release();
  }

  return { pool: { connect, end }, listen: async (listener) => void listeners.push(listener) };
}
