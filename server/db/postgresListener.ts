import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { CHANNEL, type Connection, type Listener } from './connection.ts';
import { StoreDown } from './faults.ts';
import { ask, openClient } from './postgresClients.ts';

/** Each server's listening connection has this name. */
export const LISTENER = 'waybill listener';
const RECONNECT_MILLISECONDS = 1000;
const HEARTBEAT_MILLISECONDS = 2000;
const ANSWER_SECONDS = 3;

/**
 * The one connection outside the pool. It hears announcements, and having nothing else to do, it can always ask
 * whether the server answers. `onUnreachable` is called when it is lost and no new one can be made.
 */
export function postgresListener(
  config: pg.ClientConfig,
  onUnreachable: () => void,
): Pick<Connection, 'listen' | 'check'> & { end: () => Promise<void> } {
  let client: pg.Client | undefined;
  let loss: unknown = new StoreDown(new Error('Not connected yet'));
  let checking: Promise<void> | undefined;
  let isEnded = false;

  async function ping(): Promise<void> {
    if (!client) throw loss;
    await ask(client, { text: 'select 1' }, ANSWER_SECONDS);
  }

  function check(): Promise<void> {
    checking ??= ping().finally(() => {
      checking = undefined;
    });
    return checking;
  }

  async function listen(listener: Listener): Promise<void> {
    const opened = await openClient(config);
    opened.on('notification', ({ payload }) => listener.onMessage(payload ?? ''));
    // Named here, as a name in DATABASE_URL would win over one in the options.
    await ask(
      opened,
      { text: `set application_name = '${LISTENER}'; listen ${CHANNEL}` },
      ANSWER_SECONDS,
    ).catch((error: unknown) => {
      void opened.end();
      throw error;
    });
    const heartbeat = setInterval(() => check().catch(() => undefined), HEARTBEAT_MILLISECONDS).unref();
    opened.once('error', (error) => {
      loss = new StoreDown(error);
    });
    opened.once('end', () => {
      clearInterval(heartbeat);
      client = undefined;
      void listenAgain(listener, 0);
    });
    client = opened;
    if (isEnded) await opened.end();
  }

  async function listenAgain(listener: Listener, pause: number): Promise<void> {
    await sleep(pause, undefined, { ref: false });
    if (isEnded) return;
    await listen(listener).then(listener.onGap, (error: unknown) => {
      loss = error instanceof StoreDown ? error : new StoreDown(error);
      // A refusal, such as for too many clients, is an answer.
      if (error instanceof StoreDown) onUnreachable();
      void listenAgain(listener, RECONNECT_MILLISECONDS);
    });
  }

  async function end(): Promise<void> {
    isEnded = true;
    await client?.end();
  }

  return { listen, check, end };
}
