import { type Expression, sql } from 'kysely';
import type { Db } from './tables.ts';

/** For work that takes turns, and has no row to lock. It holds until the transaction ends. Each `key` is a lock of its own. */
export async function lockNamed(db: Db, name: string, key?: number | Expression<unknown>): Promise<void> {
  // A literal, as `outwaitLocks` tells locks apart by their statements.
  const named = sql`hashtext(${sql.lit(name)})`;
  await sql`select pg_advisory_xact_lock(${key === undefined ? named : sql`${named}, ${key}`})`.execute(db);
}
