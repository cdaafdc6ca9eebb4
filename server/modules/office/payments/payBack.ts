import type { Statement } from '../../../../domain/billing/statements.ts';
import { amountOf } from '../../../../domain/billing/statements.ts';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { Payment } from '../../../../domain/entities/payment.ts';
import { invalid, Refusal } from '../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { companyAccount } from './accounts.ts';
import type { OpenItem } from './allocations.ts';
import {
  allocate,
  allocatedWith,
  itemOfPayment,
  openCredits,
  openOf,
  postAllocation,
} from './allocations.ts';
import { moneyText } from './books.ts';
import type { NewPayment } from './rules.ts';
import { readPayment, storePayment } from './rules.ts';

export async function refundedOf({ db }: Reading, paymentId: number): Promise<number> {
  return amountOf(
    await db
      .selectFrom('payments')
      .select('amount')
      .where('payment_id', '=', paymentId)
      .where('reversed_at', 'is', null)
      .execute(),
  );
}

export async function paymentToRefund(work: Reading, id: number, amount: number): Promise<Payment> {
  const paid = await readPayment(work, id).catch((error: unknown) => {
    throw error instanceof Refusal ? invalid({ payment_id: 'no_such_record' }) : error;
  });
  if (paid.kind !== 'payment' || paid.reversed_at) throw invalid({ payment_id: 'not_refundable' });
  const most = paid.amount - (await refundedOf(work, id));
  if (amount > most) throw invalid({ amount: ['more_than_left', { most: moneyText(most, paid) }] });
  return paid;
}

/** Takes a payment back off the statements that it paid, the latest first, so that they are owed again. */
async function reopen(work: Work, paid: Payment, refund: Payment, amount: number): Promise<void> {
  const [from, to] = [itemOfPayment(paid), itemOfPayment(refund)];
  let left = amount;
  for (const statement of await allocatedWith(work, paid.id)) {
    const taken = statement.table === 'statements' ? Math.min(left, statement.open) : 0;
    if (taken === 0) continue;
    await postAllocation(work, from, statement, -taken, refund.id);
    await postAllocation(work, from, to, taken);
    left -= taken;
  }
  if (left > 0)
    throw invalid({ amount: ['more_than_left', { most: moneyText(refund.amount - left, paid) }] });
}

/** Those that it names come first. A payout takes only cash, and a refund takes cash last, and never for a payment. */
async function creditsFor(work: Work, fields: NewPayment, named: readonly Statement[]): Promise<OpenItem[]> {
  const isNamed = ({ table, id }: OpenItem): boolean =>
    table === 'payments' ? id === fields.payment_id : idsOf(named).includes(id);
  const isUsable = ({ is_cash }: OpenItem): boolean =>
    fields.kind === 'payout' ? Boolean(is_cash) : !(is_cash && fields.payment_id);
  const rank = (item: OpenItem): number => (isNamed(item) ? 0 : item.is_cash ? 2 : 1);
  return (await openCredits(work, fields)).filter(isUsable).sort((a, b) => rank(a) - rank(b));
}

/**
 * Money that goes back to the holder comes out of their credit. Beyond that, a refund of a payment reopens what it paid,
 * and a payout may take cash that is on no invoice yet. Gives the id.
 */
export async function payBack(
  work: Work,
  fields: NewPayment,
  refunded: Payment | undefined,
  named: readonly Statement[],
): Promise<number> {
  const { kind, amount, company_id, currency } = fields;
  const credits = await creditsFor(work, fields, named);
  const most =
    kind === 'payout' && company_id
      ? (await companyAccount(work, company_id, currency)).cash_owed
      : openOf(credits);
  if (!refunded && amount > most)
    throw invalid({ amount: ['more_than_credit', { most: moneyText(Math.max(0, most), fields) }] });

  const statement_numbers = named.map(({ number }) => number).join(', ') || refunded?.statement_numbers;
  const stored = await storePayment(work, {
    ...fields,
    statement_id: named[0]?.id ?? refunded?.statement_id,
    statement_numbers,
  });
  const covered = await allocate(work, credits, [itemOfPayment(stored)]);
  if (refunded && covered < amount) await reopen(work, refunded, stored, amount - covered);
  return stored.id;
}
