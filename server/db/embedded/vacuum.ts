import { sql } from 'kysely';
import type { Db } from '../tables.ts';

const SMALL_TABLE = 10_000;
const rowsWhenAnalysed = new Map<string, number>();

/** Sampling a large table holds up every request for seconds, and its shape changes slowly. */
const needsAnalysing = (name: string, rows: number): boolean =>
  rows < SMALL_TABLE || Math.abs(rows - (rowsWhenAnalysed.get(name) ?? 0)) > rows / 10;

/** PGlite has no autovacuum or checkpointer. A table at a time, so that other queries get their turn between. */
export async function vacuum(db: Db): Promise<void> {
  const tables = await sql<{ name: string; rows: number }>`
    select nspname || '.' || relname as name, reltuples as rows
    from pg_class join pg_namespace on pg_namespace.oid = relnamespace
    where relkind in ('r', 'p') and nspname in ('public', 'scheduler')`.execute(db);
  for (const { name, rows } of tables.rows) {
    const analyse = needsAnalysing(name, rows);
    await sql`vacuum ${sql.raw(analyse ? 'analyze' : '')} ${sql.table(name)}`.execute(db);
    if (analyse) rowsWhenAnalysed.set(name, rows);
  }
  await sql`checkpoint`.execute(db);
}
