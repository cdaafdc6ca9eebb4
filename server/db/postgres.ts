import { type PostgresPoolClient, sql } from 'kysely';
import pg from 'pg';
import type { Connection } from './connection.ts';
import { LockHeld } from './faults.ts';
import type { StoreLocation } from './location.ts';
import { refuseSharedSessions } from './pooler.ts';
import { ask, asOutage, configOf, cutOff, logLoss, openClient } from './postgresClients.ts';
import { LISTENER, postgresListener } from './postgresListener.ts';
import { PLAN_SECONDS, statementNames } from './statementNames.ts';
import type { Db } from './tables.ts';
import { STATEMENT_SECONDS, TIMEOUTS } from './timeouts.ts';

const POOL_SIZE = 10;
const POOL_WAIT_SECONDS = 20;
/** A server that is there has ended the statement by then. */
const SILENCE_SECONDS = STATEMENT_SECONDS + 5;
/** For this long after a wait for a lock has run out, only so many connections may wait for one at a time. */
const CROWDED = { milliseconds: 2000, waiters: 2 };

export async function countServers(db: Db): Promise<number> {
  const { rows } = await sql`select from pg_stat_activity
    where datname = current_database() and application_name = ${LISTENER}`.execute(db);
  return rows.length;
}

/** Whether a server is running on the store. The embedded one cannot be opened while one is. */
export const hasServers = async (db: Db, { databaseUrl }: StoreLocation): Promise<boolean> =>
  databaseUrl !== undefined && (await countServers(db)) > 0;

export async function refuseWhileServed(db: Db): Promise<void> {
  if ((await countServers(db)) > 0)
    throw new Error('A Waybill server is using this database. Stop every server first.');
}

const nameOf = statementNames();

/** Gives a function that lends a client of the pool, with its timeouts set. */
function lenderOf(pool: pg.Pool): () => Promise<PostgresPoolClient> {
  const timeoutsOf = new WeakMap<pg.Client, string>();
  let crowdedUntil = 0;
  let waiters = 0;

  async function send(client: pg.Client, text: string, values: unknown[]): Promise<unknown> {
    if (text === TIMEOUTS.lifted) timeoutsOf.set(client, text);
    const seconds = timeoutsOf.get(client) === TIMEOUTS.lifted ? undefined : SILENCE_SECONDS;
    return ask(client, { name: nameOf(text, values), text, values }, seconds).catch((error: unknown) => {
      if (error instanceof LockHeld) crowdedUntil = performance.now() + CROWDED.milliseconds;
      throw error;
    });
  }

  return async () => {
    const client = (await pool.connect().catch(asOutage)) as pg.PoolClient & pg.Client;
    const mayWait = performance.now() > crowdedUntil || waiters < CROWDED.waiters;
    const timeouts = mayWait ? TIMEOUTS.usual : TIMEOUTS.hasty;
    waiters += Number(mayWait);
    const release = (): void => {
      waiters -= Number(mayWait);
      client.release();
    };
    if (timeoutsOf.get(client) !== timeouts) {
      await ask(client, { text: timeouts }, SILENCE_SECONDS).catch((error: unknown) => {
        release();
        throw error;
      });
      timeoutsOf.set(client, timeouts);
    }
    return {
      query: (text: string, values: unknown[]) => send(client, text, values),
      release,
    } as PostgresPoolClient;
  };
}

async function checkSessions(config: pg.ClientConfig): Promise<void> {
  const open = (): Promise<pg.Client> => openClient({ ...config, query_timeout: POOL_WAIT_SECONDS * 1000 });
  const one = await open();
  try {
    const other = await open();
    await refuseSharedSessions(one, other).finally(() => other.end());
  } finally {
    await one.end();
  }
}

export async function connectPostgres(connectionString: string): Promise<Connection> {
  const config = configOf(connectionString);
  await checkSessions(config);

  const clients = new Set<pg.Client>();
  const pool = new pg.Pool({ ...config, max: POOL_SIZE, maxLifetimeSeconds: PLAN_SECONDS });
  pool.on('error', logLoss).on('connect', (pooled) => {
    const client = pooled as pg.PoolClient & pg.Client;
    clients.add(client);
    client.on('error', logLoss).once('end', () => clients.delete(client));
  });
  const { listen, check, ...listener } = postgresListener(config, () => clients.forEach(cutOff));

  const end = async (): Promise<void> => {
    await Promise.all([pool.end(), listener.end()]);
  };
  return {
    pool: { connect: lenderOf(pool), end },
    size: POOL_SIZE,
    longestWaitSeconds: POOL_WAIT_SECONDS,
    listen,
    check,
  };
}
