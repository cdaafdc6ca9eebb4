import { sql } from 'kysely';
import type { Db } from './tables.ts';

/** Below this many pages, reading all of a table is as good a plan as any. */
const SMALL_PAGES = 32;
const GROWTH = 1.5;
const NEW_ORDERS = 2000;

/** By store, the last order's id when live orders were last counted. */
const countedUpTo = new WeakMap<Db, number>();

/** A month's bookings barely grow a long history, and yet there are then a hundred times as many live orders. */
async function analyseLiveOrders(db: Db): Promise<void> {
  const { id } = await db
    .selectFrom('orders')
    .select(sql<number>`coalesce(max(id), 0)`.as('id'))
    .executeTakeFirstOrThrow();
  const before = countedUpTo.get(db);
  if (before !== undefined && id - before < NEW_ORDERS) return;
  // Not `search_text`, whose fine statistics take ten times as long.
  if (before !== undefined)
    await sql`analyze (skip_locked) orders (live, status, user_id, located, marketplace, dispatch_at, day, job_at, deadline_at, ended_at)`.execute(
      db,
    );
  countedUpTo.set(db, id);
}

/**
 * After a large import, or on a young store, plans are still made for tables as they were, and read them whole.
 * Analysing a table that has outgrown its statistics also drops every plan that was prepared for it.
 */
export async function analyseGrownTables(db: Db): Promise<void> {
  const { rows } = await sql<{ name: string }>`
    select relname as name from pg_class where relkind = 'r' and relnamespace = 'public'::regnamespace
      and pg_relation_size(oid) / current_setting('block_size')::int > ${GROWTH}::float8 * greatest(relpages, ${SMALL_PAGES}::int)`.execute(
    db,
  );
  for (const { name } of rows) await sql`analyze (skip_locked) ${sql.id(name)}`.execute(db);
  await analyseLiveOrders(db);
}
