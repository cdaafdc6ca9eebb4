import type { OwedPayslip } from '../../../../domain/billing/payRuns.ts';
import { amountOf } from '../../../../domain/billing/statements.ts';
import { groupBy } from '../../../../domain/collections/lists.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { lockBooks } from '../payments/books.ts';
import { recordPayment } from '../payments/recordPayment.ts';
import { seenStatements } from '../statements/seenStatements.ts';
import { referenceOf } from './paymentList.ts';

/**
 * Records one payment to each driver, if every payslip still has the balance that was seen. If all are settled, this
 * is a repeat and changes nothing. Gives the number of payments.
 */
export async function markPaid(work: Work, seen: readonly OwedPayslip[], paid_on?: string): Promise<number> {
  await lockBooks(work);
  const amounts = new Map(seen.map(({ statement_id, amount }) => [statement_id, amount]));
  if (amounts.size < seen.length) throw invalid({ payslips: 'statement_twice' });
  const payslips = await seenStatements(work)
    .where(isAnyOf('id', [...amounts.keys()]))
    .where('kind', '=', 'payslip')
    .orderBy('id')
    .execute();
  if (payslips.length < seen.length) throw invalid({ payslips: 'no_such_record' });
  if (payslips.every(({ balance }) => balance === 0)) return 0;
  const changed = payslips.find(({ id, balance }) => balance !== amounts.get(id));
  if (changed) throw conflict('payslip_changed', { number: changed.number, name: changed.name });

  const accounts = groupBy(payslips, ({ user_id, currency }) => `${user_id} ${currency}`);
  for (const theirs of accounts.values()) {
    const allocations = theirs.map(({ id, balance }) => ({ statement_id: id, amount: balance }));
    await recordPayment(work, {
      amount: amountOf(allocations),
      method: 'bank',
      paid_on,
      reference: referenceOf(theirs),
      allocations,
    });
  }
  return accounts.size;
}
