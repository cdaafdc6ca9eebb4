import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { log } from '../log.ts';
import { CHANNEL, type Connection, type Listener, PARSERS } from './connection.ts';

const RECONNECT_MILLISECONDS = 1000;

const types = new pg.TypeOverrides();
for (const [id, parser] of Object.entries(PARSERS)) types.setTypeParser(Number(id), parser);

const logLoss = (error: unknown): void => log.warn({ err: error }, 'Lost a connection to PostgreSQL');

export function connectPostgres(connectionString: string): Connection {
  const config = { connectionString, types, connectionTimeoutMillis: 10_000 };
  const pool = new pg.Pool(config);
  // An unheard connection error would end the process.
  pool.on('error', logLoss).on('connect', (client) => client.on('error', logLoss));

  let listening: pg.Client | undefined;

  async function listen(listener: Listener): Promise<void> {
    const client = new pg.Client(config);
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
  return { pool: { connect: () => pool.connect(), end }, listen };
}
