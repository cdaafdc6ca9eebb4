import { sql } from 'kysely';

/** Every row of every table as JSON, in a fixed order. */
export async function allRows(db) {
  const { rows: tables } = await sql`select tablename as name from pg_tables
    where schemaname = 'public' and tablename not like 'kysely%' order by 1`.execute(db);
  const all = {};
  for (const { name } of tables) {
    const { rows } = await db.transaction().execute(async (inUtc) => {
      await sql`set local timezone = 'UTC'`.execute(inUtc);
      return sql`select to_jsonb(each)::text as row from ${sql.id(name)} as each`.execute(inUtc);
    });
    all[name] = rows
      .map(({ row }) => row)
      .sort()
      .map((row) => JSON.parse(row));
  }
  return all;
}
