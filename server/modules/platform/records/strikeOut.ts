import { type RawBuilder, sql } from 'kysely';
import { ERASED } from '../../../../domain/firm/personalData.ts';
import { json } from '../../../db/expressions.ts';
import type { Db } from '../../../db/tables.ts';

/** Text that anyone may have typed a name into, by table. A JSON column's keys are left alone. */
export type Columns = Record<string, readonly string[]>;

const JSON_COLUMNS = ['details', 'metadata', 'payload', 'changes', 'errors', 'reply', 'items'];

const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Whole words only, so that Al Li is not found in "Royal Lion". */
function patternOf(phrases: readonly string[]): RegExp {
  const longestFirst = phrases.toSorted((a, b) => b.length - a.length).map(literally);
  return new RegExp(`(?<![\\p{L}\\p{N}])(?:${longestFirst.join('|')})(?![\\p{L}\\p{N}])`, 'giu');
}

const without = (value: unknown, pattern: RegExp): unknown =>
  JSON.parse(JSON.stringify(value), (_key, each) =>
    typeof each === 'string' ? each.replace(pattern, ERASED) : each,
  );

export const struckOut = (text: string, phrases: readonly string[]): string =>
  phrases.length === 0 ? text : text.replace(patternOf(phrases), ERASED);

/** Replaces each of `phrases`, in any letter case, wherever it stands in `columns` of the rows that meet `where`. */
export async function strikeOut(
  db: Db,
  phrases: readonly string[],
  columns: Columns,
  where: RawBuilder<boolean> = sql`true`,
): Promise<void> {
  if (phrases.length === 0) return;
  const pattern = patternOf(phrases);
  // The database finds the rows by a phrase's plain letters, which JSON and letter case cannot disguise.
  const likes = phrases.map((phrase) => `%${phrase.replace(/[^a-z\d@.+-]+/gi, '%')}%`);
  for (const [table, names] of Object.entries(columns)) {
    for (const name of names) {
      const [from, column] = [sql.table(table), sql.ref(name)];
      const { rows } = await sql<{ at: string; value: unknown }>`
        select ctid::text as at, ${column} as value from ${from}
        where ${where} and ${column}::text ilike any(${likes}) for update`.execute(db);
      const changed = rows
        .map(({ at, value }) => ({ at, text: without(value, pattern), value }))
        .filter(({ text, value }) => JSON.stringify(text) !== JSON.stringify(value));
      if (changed.length === 0) continue;
      await sql`update ${from} set ${column} = struck.text
        from jsonb_to_recordset(${json(changed)}) as struck (at tid, text ${sql.raw(JSON_COLUMNS.includes(name) ? 'jsonb' : 'text')})
        where ${from}.ctid = struck.at`.execute(db);
    }
  }
}
