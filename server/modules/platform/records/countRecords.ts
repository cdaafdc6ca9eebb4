import { sql } from 'kysely';
import { untyped } from '../../../db/expressions.ts';
import type { Reading } from '../work/work.ts';
import type { RecordQuery } from './readRecords.ts';

// Counting takes as long as there are rows to count, so a list of a million would be slow for its total alone.
const LARGE_TABLE = 50_000;
const MOST_COUNTED = 5000;
/** A search reads each row that it counts. */
const MOST_COUNTED_IN_SEARCH = 500;

export interface Count {
  total: number;
  isEstimate?: boolean;
}

async function isLarge({ db }: Reading, table: string): Promise<boolean> {
  const beyond = untyped(db).selectFrom(table).select('id').where('id', '>', LARGE_TABLE);
  return (await beyond.orderBy('id', 'desc').limit(1).execute()).length > 0;
}

async function plannersEstimate(query: RecordQuery): Promise<number> {
  const [plan] = await query.explain<{ 'QUERY PLAN': string }>();
  return Number(/rows=(\d+)/.exec(plan?.['QUERY PLAN'] ?? '')?.[1]);
}

/** Exact up to a limit past the rows that have been `seen`, and beyond it an estimate, rounded so that it looks like one. */
export async function countRecords(
  reading: Reading,
  query: RecordQuery,
  { table, seen, isSearch }: { table: string; seen: number; isSearch: boolean },
): Promise<Count> {
  const onward = isSearch ? MOST_COUNTED_IN_SEARCH : MOST_COUNTED;
  const most = seen + ((await isLarge(reading, table)) ? onward : LARGE_TABLE);
  const rows = query.clearSelect().select(sql`1`.as('one'));
  const { total } = await untyped(reading.db)
    .selectFrom(
      rows
        .limit(most + 1)
        .offset(0)
        .as('counted'),
    )
    .select(sql<number>`count(*)`.as('total'))
    .executeTakeFirstOrThrow();
  if (total <= most) return { total };
  const estimate = Math.max(total, await plannersEstimate(rows as RecordQuery));
  const step = 10 ** (String(estimate).length - 2);
  return { total: Math.ceil(estimate / step) * step, isEstimate: true };
}
