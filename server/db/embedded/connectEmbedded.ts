import type { PostgresPoolClient } from 'kysely';
import { log } from '../../runtime/log.ts';
import type { Connection, Listener } from '../connection.ts';
import { StoreDown } from '../faults.ts';
import { StoreThread } from './StoreThread.ts';

/** While the disk stays full, callers are refused at once for this long between tries to open the store. */
const REST_MILLISECONDS = 2000;
/** No statement of a running server takes this long. */
const STUCK_SECONDS = 120;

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
    if (!breakdown || isClosed || performance.now() - breakdown.at < REST_MILLISECONDS) return thread;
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

  /** A thread that is up is not asked, as it may be busy. One that is not has no work to wait behind. */
  async function check(): Promise<void> {
    if (thread.secondsSilent() > STUCK_SECONDS)
      throw new StoreDown(new Error('The embedded store has stopped answering'));
    if (thread.isUp) return;
    const client = await connect();
    await client.query('select 1', []).finally(client.release);
  }

  return {
    pool: { connect, end },
    size: 1,
    listen: async (listener) => void listeners.push(listener),
    check,
  };
}
