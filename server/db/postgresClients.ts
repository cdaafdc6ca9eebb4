import pg from 'pg';
import { log } from '../runtime/log.ts';
import { PARSERS } from './connection.ts';
import { LockHeld, StoreDown } from './faults.ts';

const CONNECT_SECONDS = 5;
const LOCK_NOT_AVAILABLE = '55P03';

const types = new pg.TypeOverrides();
for (const [id, parser] of Object.entries(PARSERS)) types.setTypeParser(Number(id), parser);

export const configOf = (connectionString: string): pg.ClientConfig => ({
  connectionString,
  types,
  connectionTimeoutMillis: CONNECT_SECONDS * 1000,
  keepAlive: true,
  keepAliveInitialDelayMillis: 10_000,
});

/** An unheard connection error would end the process. */
export const logLoss = (error: unknown): void => log.warn({ err: error }, 'Lost a connection to PostgreSQL');

/** pg's own errors, such as a dropped connection, have no code to know them by. */
export function asOutage(error: unknown): never {
  throw error instanceof pg.DatabaseError ? error : new StoreDown(error);
}

export async function openClient(config: pg.ClientConfig): Promise<pg.Client> {
  const client = new pg.Client(config).on('error', logLoss);
  await client.connect().catch(asOutage);
  return client;
}

/** Fails whatever the client waits for. Ending it politely would wait for a silent server too. */
export function cutOff(client: pg.Client): void {
  client.connection.stream.destroy(new Error('PostgreSQL has stopped answering'));
}

/** Cuts the client off if the server says nothing for `seconds`. With none, it waits for as long as it takes. */
export async function ask(
  client: pg.Client,
  query: pg.QueryConfig,
  seconds?: number,
): Promise<pg.QueryResult> {
  let isAnswered = false;
  // It may be this process that stood still, so what has arrived meanwhile is read first.
  const timer = seconds && setTimeout(() => setImmediate(() => isAnswered || cutOff(client)), seconds * 1000);
  try {
    return await client.query(query);
  } catch (error) {
    if (error instanceof pg.DatabaseError && error.code === LOCK_NOT_AVAILABLE)
      throw new LockHeld(JSON.stringify([query.text, query.values]), error);
    return asOutage(error);
  } finally {
    isAnswered = true;
    clearTimeout(timer);
  }
}
