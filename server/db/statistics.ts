import { sql } from 'kysely';
import type { Db } from './tables.ts';

/** Below this many pages, reading all of a table is as good a plan as any. */
const SMALL_PAGES = 32;
const GROWTH = 1.5;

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
}
