import { sql } from 'kysely';
import type { Db } from './tables.ts';

export const STATEMENT_SECONDS = 30;
const IDLE_IN_TRANSACTION_SECONDS = 30;

/** JIT goes by a plan's guessed cost, and can spend a second compiling a query that takes 20 ms. */
const setTimeouts = (lock: number, statement: number, idle: number): string =>
  `set jit = off; set lock_timeout = ${lock}; set statement_timeout = '${statement}s'; set idle_in_transaction_session_timeout = '${idle}s'`;

/**
 * Statements that set a connection's timeouts. A wait for a lock keeps its connection, so it is short, and
 * `outwaitLocks` does the rest of the waiting without one. `hasty` is for when such waits pile up.
 */
export const TIMEOUTS = {
  usual: setTimeouts(250, STATEMENT_SECONDS, IDLE_IN_TRANSACTION_SECONDS),
  hasty: setTimeouts(2, STATEMENT_SECONDS, IDLE_IN_TRANSACTION_SECONDS),
  lifted: setTimeouts(0, 0, 0),
};

/**
 * For work that takes as long as the store is large, such as a migration or a backup. `held` is a transaction, or
 * the connection of `db.connection()`, and has no timeouts until it is given back.
 */
export async function liftTimeouts(held: Db): Promise<void> {
  await sql.raw(TIMEOUTS.lifted).execute(held);
}

/** Runs `work` on one connection that has no timeouts. It may open transactions on it. */
export function withoutTimeouts<T>(db: Db, work: (held: Db) => Promise<T>): Promise<T> {
  return db.connection().execute(async (held) => {
    await liftTimeouts(held);
    return work(held);
  });
}
