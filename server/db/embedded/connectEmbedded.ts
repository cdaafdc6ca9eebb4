import type { PostgresPoolClient } from 'kysely';
import { log } from '../../runtime/log.ts';
import type { Connection, Listener } from '../connection.ts';
import { StoreThread } from './StoreThread.ts';

/** While the disk stays full, callers are refused at once for this long between tries to open the store. */
const REST_MILLISECONDS = 2000;

export function connectEmbedded(folder: string): Connection {
  const listeners: Listener[] = [];
  const start = (): StoreThread =>
    new StoreThread(folder, (payload) => {
      for (const listener of listeners) listener.onMessage(payload);
    });
  let thread = start();
  let isClosed = false;

  /** Only between turns, so that no transaction goes on in a thread that did not begin it. */
  function revived(): StoreThread {
    const { breakdown } = thread;
    if (!breakdown || isClosed || Date.now() - breakdown.at < REST_MILLISECONDS) return thread;
    log.error({ err: breakdown.error }, 'The embedded store stopped, and is being opened again');
    thread = start();
    return thread;
  }

  // There is one connection, so callers take turns, and a transaction keeps its turn until it ends.
  let lastTurn = Promise.resolve();
  const connect = (): Promise<PostgresPoolClient> =>
    new Promise((handOver) => {
      lastTurn = lastTurn.then(
        () => new Promise((release) => handOver({ query: revived().query, release } as PostgresPoolClient)),
      );
    });

  async function end(): Promise<void> {
    const lastClient = await connect();
    isClosed = true;
    await thread.close();
    lastClient.release();
  }

  return { pool: { connect, end }, listen: async (listener) => void listeners.push(listener) };
}
