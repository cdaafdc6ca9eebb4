import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { day } from '../entities/fields.ts';

/** Debt is aged by the days since it fell due: not yet, up to each of these, and beyond the last. */
export const AGES = [30, 60, 90] as const;

/** A company's account in one currency. */
export const balanceReply = named(
  'Balance',
  z.object({
    company_id: z.int(),
    name: z.string(),
    currency: z.string(),
    /** Its invoices' balances, by `AGES`. */
    aged: z.array(z.int()),
    overdue: z.int(),
    /** Money paid over, credit notes and held cash that nothing has been set against. */
    credit: z.int(),
    balance: z.int(),
    credit_limit: z.int().nullable(),
  }),
);
export type Balance = z.output<typeof balanceReply>;

export const companyAccountReply = named(
  'CompanyAccount',
  balanceReply.extend({
    /** The prices of its orders that are on no invoice yet, before tax, and the cash that they brought in and was not paid out. */
    unbilled: z.int(),
    unbilled_cash: z.int(),
    /** Its customers' cash that has been neither paid out nor set against an invoice. */
    cash_owed: z.int(),
    /** What is open in other currencies, as after a move to another country. */
    other_balances: z.array(z.object({ currency: z.string(), balance: z.int() })),
  }),
);
export type CompanyAccount = z.output<typeof companyAccountReply>;

/** A line of an account. What the company owes is above 0. */
export const accountEntryReply = named(
  'AccountEntry',
  z.object({
    id: z.int(),
    day: day(),
    /** A statement's kind or a payment's. */
    kind: z.string(),
    is_reversal: z.boolean(),
    statement_id: z.int().nullable(),
    payment_id: z.int().nullable(),
    numbers: z.string().nullable(),
    amount: z.int(),
    balance: z.int(),
  }),
);
export type AccountEntry = z.output<typeof accountEntryReply>;

/** Something that was set against a statement, or that it was set against. */
export const settlementReply = accountEntryReply.pick({
  day: true,
  kind: true,
  statement_id: true,
  payment_id: true,
  numbers: true,
  amount: true,
});
export type Settlement = z.output<typeof settlementReply>;

export const creditCheckReply = named(
  'CreditCheck',
  z.object({
    is_over: z.boolean(),
    limit: z.int().nullable(),
    used: z.int().nullable(),
    currency: z.string(),
  }),
);
export type CreditCheck = z.output<typeof creditCheckReply>;
