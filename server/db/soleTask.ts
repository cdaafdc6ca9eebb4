import { sql } from 'kysely';
import type { StoreLocation } from './location.ts';
import type { Db } from './tables.ts';
import { withoutTimeouts } from './timeouts.ts';

/** Long tasks that one process runs at a time, with the number of each one's lock. A crash frees it. */
const LOCKS = { backup: 7_101, 'move uploads': 7_102 };
type Task = keyof typeof LOCKS;

export async function isUnderWay(db: Db, task: Task): Promise<boolean> {
  const { rows } =
    await sql`select from pg_locks where locktype = 'advisory' and classid = 0 and objid = ${LOCKS[task]}
    and database = (select oid from pg_database where datname = current_database())`.execute(db);
  return rows.length > 0;
}

async function claim(session: Db, task: Task): Promise<boolean> {
  // A session may take its own lock again, and the embedded store has only one.
  if (await isUnderWay(session, task)) return false;
  const { rows } = await sql`select where pg_try_advisory_lock(${LOCKS[task]}::int)`.execute(session);
  return rows.length > 0;
}

/** Runs `work` unless the task is under way. `work` is given the session that has the lock, with no timeouts. */
export function tryAlone<T>(
  db: Db,
  { databaseUrl }: StoreLocation,
  task: Task,
  work: (session: Db) => Promise<T>,
): Promise<{ result: T } | undefined> {
  const whileHeld = async (session: Db): Promise<{ result: T }> => {
    try {
      return { result: await work(session) };
    } finally {
      await sql`select pg_advisory_unlock(${LOCKS[task]}::int)`.execute(session);
    }
  };
  // The embedded store's session is everyone's, so it is kept only for the claim.
  return databaseUrl
    ? withoutTimeouts(db, async (session) => ((await claim(session, task)) ? whileHeld(session) : undefined))
    : db
        .connection()
        .execute((session) => claim(session, task))
        .then((isClaimed) => (isClaimed ? whileHeld(db) : undefined));
}
