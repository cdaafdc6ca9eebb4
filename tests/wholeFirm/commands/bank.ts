// Money from a bank's file, and to drivers by the payment list. Each is sent twice, and must count once.
import { expect } from 'vitest';
import { findStatement, notePayment } from '../deeds/books.ts';

async function actTwice(day, says, body) {
  for (const words of [says, `${says}, again`])
    await day.act({ by: day.manager, says: words, body, mustBe: 'accepted' });
}

/** The payments that the model has not heard of. */
async function newPayments(day) {
  const all = await day.server.admin.list('payments', { kind: 'payment', city_id: day.city.id });
  return all.filter(({ id }) => !day.model.payments.some((each) => each.id === id));
}

export const BANK = {
  'record a bank’s file': {
    route: 'POST /bank_files/payments',
    async play(day, dice) {
      const invoice = await findStatement(day, dice, ({ company_id, balance }) => company_id && balance > 0);
      if (!invoice) return;
      const amount = dice.of(invoice.balance, Math.ceil(invoice.balance / 2), invoice.balance + 99);
      const file = `Date,Name,Reference,Amount\n${invoice.issued_on},Payer ${day.model.payments.length},${invoice.number},${(amount / 100).toFixed(2)}`;
      const [{ key, day: paidOn, currency, match }] = (
        await day.server.admin.post(`/bank_files/preview?city_id=${day.city.id}`, file)
      ).lines;
      expect(match.statement_ids, '[bank] the suggestion').toContain(invoice.id);
      const line = {
        key,
        day: paidOn,
        amount,
        currency,
        company_id: match.company_id,
        statement_ids: match.statement_ids,
      };
      await actTwice(day, `records ${amount} from the bank for ${invoice.number}`, { lines: [line] });
      const made = await newPayments(day);
      expect(made, '[bank] its payments').toMatchObject([{ amount }]);
      await notePayment(day, invoice.record, made[0]);
    },
  },

  'mark the payment list as paid': {
    route: 'POST /payment_lists/paid',
    async play(day, dice) {
      const payslip = await findStatement(day, dice, ({ user_id, balance }) => user_id && balance > 0);
      if (!payslip) return;
      const [{ drivers }] = await day.server.admin.get('/payment_lists');
      const { payslips, amount } = drivers.find(({ user_id }) => user_id === payslip.user_id);
      await actTwice(day, `marks ${amount} as paid to ${payslip.record.name}`, { payslips });
      const made = await newPayments(day);
      expect(made, '[pay] its payments').toMatchObject([{ amount, unallocated: 0 }]);
      await notePayment(day, payslip.record, made[0]);
    },
  },
};
