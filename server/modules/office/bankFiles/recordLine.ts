import type { ChosenLine } from '../../../../domain/billing/bankLines.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { lockBooks } from '../payments/books.ts';
import { recordPayment } from '../payments/recordPayment.ts';
import { seenStatements } from '../statements/seenStatements.ts';
import { externalIdOf, recordedAmong } from './suggestMatches.ts';

/** Says whether it was new. A line that stands recorded changes nothing. */
export async function recordLine(
  work: Work,
  { key, day, statement_ids, ...money }: ChosenLine,
): Promise<boolean> {
  await lockBooks(work);
  if ((await recordedAmong(work, [key])).size > 0) return false;
  // It was paid since the file was read, perhaps with this very money.
  const settled = await seenStatements(work)
    .where(isAnyOf('id', statement_ids))
    .where('state', 'in', ['settled', 'cancelled'])
    .executeTakeFirst();
  if (settled) throw conflict('settled_meanwhile', { number: settled.number });
  await recordPayment(work, {
    ...money,
    method: 'bank',
    paid_on: day,
    external_id: externalIdOf(key),
    allocations: statement_ids.map((statement_id) => ({ statement_id })),
  });
  return true;
}
