import { sql } from 'kysely';
import type { App } from '../../app.ts';

/** PGlite has no autovacuum or checkpointer. A table at a time, so that other queries get their turn between. */
export async function vacuum({ db }: App): Promise<void> {
  const tables = await sql<{
    name: string;
  }>`select schemaname || '.' || tablename as name from pg_tables where schemaname in ('public', 'pgboss')`.execute(
    db,
  );
  for (const { name } of tables.rows) await sql`vacuum analyze ${sql.table(name)}`.execute(db);
  await sql`checkpoint`.execute(db);
}
