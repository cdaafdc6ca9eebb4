import * as z from 'zod';
import { named } from '../api/shapes.ts';
import * as field from '../entities/fields.ts';
import { statementReply } from './statements.ts';

export const owedPayslip = z.object({ statement_id: field.id(), amount: field.largeMoney(1) });
export type OwedPayslip = z.output<typeof owedPayslip>;

const payeeReply = z.object({
  user_id: z.int(),
  name: z.string(),
  bank_account: z.string().nullable(),
  bank_code: z.string().nullable(),
  /** If not, they are left out of the bank's file. */
  has_account: z.boolean(),
  reference: z.string(),
  amount: z.int(),
  payslips: z.array(owedPayslip),
});
export type Payee = z.output<typeof payeeReply>;

/** What drivers are owed in one currency. */
export const paymentListReply = named(
  'PaymentList',
  z.object({
    currency: z.string(),
    /** Changes with anything in the list. */
    version: z.string(),
    drivers: z.array(payeeReply),
  }),
);
export type PaymentList = z.output<typeof paymentListReply>;

/** As its driver sees it. */
export const payslipReply = named(
  'Payslip',
  statementReply.pick({
    id: true,
    number: true,
    first_day: true,
    last_day: true,
    currency: true,
    due: true,
    balance: true,
    state: true,
  }),
);
export type Payslip = z.output<typeof payslipReply>;

const worded = z.object({ label: z.string(), amount: z.int() });

/** Its words are in the caller's language, so that the app need not carry the office's. */
export const payslipLinesReply = named(
  'PayslipLines',
  payslipReply.extend({
    days: z.array(
      z.object({ day: field.day(), amount: z.int(), lines: z.array(worded.extend({ id: z.int() })) }),
    ),
    totals: z.array(worded.extend({ is_sum: z.boolean() })),
  }),
);
export type PayslipLines = z.output<typeof payslipLinesReply>;
