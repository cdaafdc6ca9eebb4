import type { Payment } from '../../../../domain/entities/payment.ts';
import { DEBIT_KINDS } from '../../../../domain/entities/payment.ts';
import { later } from '../../../../domain/time/instants.ts';
import { todayIn } from '../../platform/records/region.ts';
import { updateRecord } from '../../platform/records/saveRecord.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { allocate, allocatedWith, asDebt, itemOfPayment, postAllocation } from './allocations.ts';
import { lockBooks } from './books.ts';
import { refundedOf } from './payBack.ts';
import { payments, readPayment } from './rules.ts';

/** Puts a payment back on the statements that its refund took it off, as far as they are still owed. */
async function closeAgain(work: Work, refund: Payment, paidId: number): Promise<void> {
  const reopened = await work.db
    .selectFrom('allocations')
    .innerJoin('statements', 'statements.id', 'to_statement_id')
    .select(['statements.id', 'kind', 'balance', 'amount'])
    .where('refund_id', '=', refund.id)
    .execute();
  const debts = reopened.map(({ id, kind, balance, amount }) =>
    asDebt({ id, balance: kind === 'statement' ? -amount : Math.min(balance, -amount) }),
  );
  await allocate(work, [itemOfPayment(await readPayment(work, paidId))], debts);
}

/** Undoes all that it did. It stays in the account, beside its reversal. A repeat changes nothing. */
export async function reversePayment(work: Work, id: number): Promise<Payment> {
  await lockBooks(work);
  const mistake = await readPayment(work, id);
  if (mistake.reversed_at) return mistake;
  if (mistake.kind === 'cash_held') throw conflict('cash_not_reversed');
  const [own, others] = [itemOfPayment(mistake), await allocatedWith(work, id)];
  const isDebt = DEBIT_KINDS.includes(mistake.kind);
  if (!isDebt && (others.some(({ table }) => table === 'payments') || (await refundedOf(work, id)) > 0))
    throw conflict('payment_refunded');

  for (const other of others)
    await postAllocation(work, isDebt ? other : own, isDebt ? own : other, -other.open);
  if (mistake.payment_id) await closeAgain(work, mistake, mistake.payment_id);
  const reversed_on = later(await todayIn(work, mistake.city_id), mistake.paid_on);
  return updateRecord(work, payments, id, {
    unallocated: 0,
    reversed_at: work.now,
    reversed_on,
    reverser_name: work.actor?.name,
  });
}
