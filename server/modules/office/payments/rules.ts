import { type Payment, payment } from '../../../../domain/entities/payment.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { todayIn } from '../../platform/records/region.ts';
import { createRecord } from '../../platform/records/saveRecord.ts';
import { refuseFaults } from '../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import type { AccountHolder } from './books.ts';

const FIXED = ['kind', 'amount', 'method', 'paid_on', 'statement_id', 'payment_id'] as const;

export const payments: RecordRules<Payment> = {
  entity: payment,
  async derive(_work, draft, before) {
    const changed = FIXED.filter((name) => before && draft[name] !== before[name]);
    refuseFaults(Object.fromEntries(changed.map((name) => [name, 'reverse_instead'])));
    return {};
  },
};

export const readPayment = (reading: Reading, id: number): Promise<Payment> =>
  readRecord(reading, tableSource(payment), id);

export type NewPayment = AccountHolder & Pick<Payment, 'kind' | 'amount' | 'city_id'> & Partial<Payment>;

/** With all of it open. */
export async function storePayment(work: Work, { paid_on, ...fields }: NewPayment): Promise<Payment> {
  const day = paid_on ?? (await todayIn(work, fields.city_id));
  return createRecord(work, payments, {
    ...fields,
    paid_on: day,
    unallocated: fields.amount,
    recorder_name: work.actor?.name ?? null,
  });
}

export const holderOf = ({
  company_id,
  user_id,
  currency,
  city_id,
}: AccountHolder & { city_id: number }): AccountHolder & { city_id: number } => ({
  company_id,
  user_id,
  currency,
  city_id,
});
