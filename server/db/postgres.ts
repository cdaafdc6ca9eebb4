import { setTimeout as sleep } from 'node:timers/promises';
import { type PostgresPoolClient, sql } from 'kysely';
import pg from 'pg';
import { log } from '../runtime/log.ts';
import { CHANNEL, type Connection, type Listener, PARSERS } from './connection.ts';
import { StoreDown } from './faults.ts';
import { PLAN_SECONDS, statementNames } from './statementNames.ts';
import type { Db } from './tables.ts';

/** Each server's listening connection has this name. */
const LISTENER = 'waybill listener';
const RECONNECT_MILLISECONDS = 1000;

const types = new pg.TypeOverrides();
for (const [id, parser] of Object.entries(PARSERS)) types.setTypeParser(Number(id), parser);

const logLoss = (error: unknown): void => log.warn({ err: error }, 'Lost a connection to PostgreSQL');

export async function countServers(db: Db): Promise<number> {
  const { rows } = await sql`select from pg_stat_activity
    where datname = current_database() and application_name = ${LISTENER}`.execute(db);
  return rows.length;
}

export async function refuseWhileServed(db: Db): Promise<void> {
  if ((await countServers(db)) > 0)
    throw new Error('A Waybill server is using this database. Stop every server first.');
}

/** pg's own errors, such as a dropped connection, have no code to know them by. */
function asOutage(error: unknown): never {
  throw error instanceof pg.DatabaseError ? error : new StoreDown(error);
}

const nameOf = statementNames();

async function borrowFrom(pool: pg.Pool): Promise<PostgresPoolClient> {
  const client = await pool.connect().catch(asOutage);
  const query = (text: string, values: unknown[]): Promise<unknown> =>
    client.query({ name: nameOf(text, values), text, values }).catch(asOutage);
  return { query, release: () => client.release() } as PostgresPoolClient;
}

export function connectPostgres(connectionString: string): Connection {
  const config = { connectionString, types, connectionTimeoutMillis: 10_000, keepAlive: true };
  const pool = new pg.Pool({ ...config, maxLifetimeSeconds: PLAN_SECONDS });
  // An unheard connection error would end the process.
  pool.on('error', logLoss).on('connect', (client) => client.on('error', logLoss));

  let listening: pg.Client | undefined;

  async function listen(listener: Listener): Promise<void> {
    const client = new pg.Client({ ...config, application_name: LISTENER });
    client.on('error', logLoss).on('notification', ({ payload }) => listener.onMessage(payload ?? ''));
    await client.connect();
    await client.query(`listen ${CHANNEL}`);
    client.once('end', () => listenAgain(listener));
    listening = client;
    if (pool.ending) await client.end();
  }

  async function listenAgain(listener: Listener): Promise<void> {
    await sleep(RECONNECT_MILLISECONDS, undefined, { ref: false });
    if (!pool.ending) await listen(listener).then(listener.onGap, () => listenAgain(listener));
  }

  const end = async (): Promise<void> => {
    await Promise.all([pool.end(), listening?.end()]);
  };
  return { pool: { connect: () => borrowFrom(pool), end }, listen };
}
