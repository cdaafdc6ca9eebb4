import { setTimeout as sleep } from 'node:timers/promises';
import type { PostgresPoolClient } from 'kysely';
import { LockHeld } from './faults.ts';

const PATIENCE_MILLISECONDS = 4000;
const PAUSE_MILLISECONDS = { first: 20, longest: 500 };

/** By the statement that met a lock, the last in line to try again. It gives whether the lock is still held. */
const lines = new Map<string, Promise<boolean>>();

async function tryUntil<T>(deadline: number, attempt: () => Promise<T>): Promise<T> {
  for (let pause = PAUSE_MILLISECONDS.first; ; pause = Math.min(2 * pause, PAUSE_MILLISECONDS.longest)) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof LockHeld) || performance.now() + pause > deadline) throw error;
    }
    await sleep(pause * (0.5 + Math.random()));
  }
}

/** Those who want the same lock try one at a time, so a thousand of them cost the store what one does. */
function waitInLine<T>(held: LockHeld, attempt: () => Promise<T>): Promise<T> {
  const deadline = performance.now() + PATIENCE_MILLISECONDS;
  const result = Promise.resolve(lines.get(held.statement)).then((isStillHeld) => {
    if (isStillHeld && performance.now() + PAUSE_MILLISECONDS.longest > deadline) throw held;
    return tryUntil(deadline, attempt);
  });
  const place = result.then(
    () => false,
    (error: unknown) => error instanceof LockHeld,
  );
  lines.set(held.statement, place);
  void place.then(() => lines.get(held.statement) === place && lines.delete(held.statement));
  return result;
}

/** Runs `attempt` again while it meets a lock, for a few seconds. It must be all or nothing, and keep no connection. */
export function outwaitLocks<T>(attempt: () => Promise<T>): Promise<T> {
  return attempt().catch((error: unknown) => {
    if (!(error instanceof LockHeld)) throw error;
    return waitInLine(error, attempt);
  });
}

/** A client on which a statement that stands alone outwaits locks. A transaction is run again by whoever began it. */
export async function patientClient(connect: () => Promise<PostgresPoolClient>): Promise<PostgresPoolClient> {
  let client: PostgresPoolClient | undefined = await connect();
  let isFirst = true;
  const release = (): void => {
    client?.release();
    client = undefined;
  };
  async function send(text: string, values: unknown[]): Promise<unknown> {
    client ??= await connect();
    return client.query(text, values);
  }
  const sendAlone = (text: string, values: unknown[]): Promise<unknown> =>
    send(text, values).catch((error: unknown) => {
      if (error instanceof LockHeld) release();
      throw error;
    });
  function query(text: string, values: unknown[]): Promise<unknown> {
    if (!isFirst) return send(text, values);
    isFirst = false;
    return outwaitLocks(() => sendAlone(text, values));
  }
  return { query, release } as PostgresPoolClient;
}
