import { type RawBuilder, sql } from 'kysely';
import type { DraftLine, Statement } from '../../../../domain/billing/statements.ts';
import { amountOf, isPrice } from '../../../../domain/billing/statements.ts';
import { groupBy, nth, valueAt } from '../../../../domain/collections/lists.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { Reading } from '../../platform/work/work.ts';
import { LINE_RATE } from './storedLines.ts';

type Invoice = Pick<Statement, 'id' | 'number'>;

/** A table of an invoice's prices as they stand: its own lines, its credit notes', and later corrections of it. */
export const standingLines = ({ id, number }: Invoice): RawBuilder<unknown> =>
  sql`(select line.id, order_id, day, reason, amount, corrects, ${LINE_RATE}
    from statement_lines as line join statements on statements.id = statement_id
    where reason <> 'cash' and (corrects = ${number}
      or statement_id = any(array(select id from statements where id = ${id} or credited_id = ${id}))))`;

/** `loose` is what was credited for no one job. */
export async function standingOf({ db }: Reading, invoice: Invoice): Promise<{ net: number; loose: number }> {
  const { rows } = await sql<{ net: number; loose: number }>`
    select coalesce(sum(amount), 0) as net, -coalesce(sum(amount) filter (where order_id is null), 0) as loose
    from ${standingLines(invoice)} as standing`.execute(db);
  return nth(rows, 0);
}

/** Where these corrections would give back more than an invoice billed, a sum that was credited on it makes way for them. */
export async function creditsTakenBack(reading: Reading, lines: readonly DraftLine[]): Promise<DraftLine[]> {
  const corrections = groupBy(
    lines.filter((line) => line.corrects && isPrice(line)),
    ({ corrects }) => corrects,
  );
  if (corrections.size === 0) return [];
  const credited = await reading.db
    .selectFrom('statements')
    .select(['id', 'number', 'last_day'])
    .where(isAnyOf('number', [...corrections.keys()]))
    .where(sql<boolean>`exists (select from statements as note where note.credited_id = statements.id)`)
    .execute();
  const takenBack: DraftLine[] = [];
  for (const invoice of credited) {
    const its = valueAt(corrections, invoice.number);
    const { net, loose } = await standingOf(reading, invoice);
    const amount = Math.min(-(net + amountOf(its)), loose);
    if (amount > 0)
      takenBack.push({ ...its[0], order_id: null, day: invoice.last_day, reason: 'credit', amount });
  }
  return takenBack;
}
