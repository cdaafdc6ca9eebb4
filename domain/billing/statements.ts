import * as z from 'zod';
import { freeForm, named } from '../api/shapes.ts';
import { groupBy, sum } from '../collections/lists.ts';
import { day, instant } from '../entities/fields.ts';
import { LANGUAGES } from '../text/languages.ts';
import type { TaxRow } from './tax.ts';
import { rateText, TAX_TREATMENTS, taxRowsOf } from './tax.ts';

export const PARTIES = ['company', 'driver'] as const;
export type Party = (typeof PARTIES)[number];

const taxRate = z.object({ tax_treatment: z.enum(TAX_TREATMENTS), tax_percent: z.number() });

/** An amount for one order and reason. With no order, it is a day's clocked time or a credit. */
const statementLineReply = taxRate.extend({
  order_id: z.int().nullable(),
  day: day(),
  number: z.string().nullable(),
  external_id: z.string().nullable(),
  reference: z.string().nullable(),
  metadata: z.record(z.string(), freeForm).nullable(),
  /** A money line's reason, or `cash`, `hours` or `credit`. */
  reason: z.string(),
  amount: z.int(),
  seconds: z.int(),
  /** It puts right what an earlier statement said. */
  is_correction: z.boolean(),
  /** The number of that statement. */
  corrects: z.string().nullable(),
});
export type StatementLine = z.output<typeof statementLineReply>;

/** What names a line's order is copied in the store, when the statement is issued. */
export type DraftLine = Omit<StatementLine, 'number' | 'external_id' | 'reference' | 'metadata'>;

const statementTotalsReply = z.object({
  order_count: z.int(),
  net: z.int(),
  tax: z.int(),
  taxes: z.array(named('TaxRow', taxRate.extend({ net: z.int(), tax: z.int() }))),
  total: z.int(),
  cash: z.int(),
  /** The part of a company's cash that is paid out to it, and so does not come off the total. */
  cash_held: z.int(),
  /** What the company owes, or what the driver is owed. */
  due: z.int(),
  clocked_seconds: z.int(),
});
export type StatementTotals = z.output<typeof statementTotalsReply>;

export const statementHeadReply = statementTotalsReply.extend({
  party: z.enum(PARTIES),
  company_id: z.int().nullable(),
  user_id: z.int().nullable(),
  city_id: z.int(),
  name: z.string(),
  address: z.string().nullable(),
  tax_id: z.string().nullable(),
  tax_exemption: z.string().nullable(),
  /** Null for a statement from before invoices, which prints in its reader's. */
  language: z.enum(LANGUAGES).nullable(),
  first_day: day(),
  last_day: day(),
  currency: z.string(),
  ...taxRate.shape,
  /** By a driver, during the period. */
  handed_in: z.int(),
});
export type StatementHead = z.output<typeof statementHeadReply>;

const senderReply = z.record(
  z.enum(['name', 'address', 'tax_id', 'email', 'bank_details']),
  z.string().nullable(),
);

/** `untracked` is for a statement from before payments were recorded. */
export const STATEMENT_STATES = [
  'open',
  'overdue',
  'settled',
  'cancelled',
  'written_off',
  'in_credit',
  'untracked',
] as const;

export const statementMailReply = named(
  'StatementMail',
  z.object({
    address: z.string(),
    is_reminder: z.boolean(),
    /** `unsure` was cut off while the mail server was taking it, so it may have arrived. */
    state: z.enum(['waiting', 'sending', 'sent', 'failed', 'unsure']),
    /** Why its last try failed. */
    cause: z.string().nullable(),
    updated_at: instant(),
  }),
);
export type StatementMail = z.output<typeof statementMailReply>;

export const statementReply = named(
  'Statement',
  statementHeadReply.extend({
    id: z.int(),
    number: z.string(),
    /** A `statement` is from before invoices. */
    kind: z.enum(['invoice', 'credit_note', 'payslip', 'statement']),
    /** The firm's own details, as they were when it was issued. */
    sender: senderReply.nullable(),
    letterhead: z.string().nullable(),
    /** Of a credit note: its invoice, why it was given, and whether the jobs are to be billed again. */
    credited_id: z.int().nullable(),
    note: z.string().nullable(),
    bills_again: z.boolean(),
    /** The credit that was set against it when it was issued. */
    credit_used: z.int(),
    issuer_name: z.string().nullable(),
    created_at: instant(),
    issued_on: day(),
    due_on: day().nullable(),
    // Only those below change.
    /** `due`, less payments, credits and write-offs. Below 0, it is credit that has not been used. */
    balance: z.int(),
    state: z.enum(STATEMENT_STATES),
    /** Where anyone can pay it by card, while it is open and Stripe is set up. */
    pay_url: z.string().nullable(),
    /** The state of its last email. Null to a merchant's staff. */
    mail_state: statementMailReply.shape.state.nullable(),
  }),
);
export type Statement = z.output<typeof statementReply>;

export const statementPreviewReply = named(
  'StatementPreview',
  statementHeadReply.extend({
    prices: z.array(z.tuple([z.string(), z.int()])),
    corrections: z.int(),
    /** Orders of the period that have not ended, and so go on a later statement. */
    unfinished: z.int(),
    /** Orders whose prices wait for the road router. It cannot be issued until there are none. */
    estimated: z.int(),
    /** Where it would be emailed. Null with no address, or with no mail server. */
    email: z.string().nullable(),
  }),
);
export type StatementPreview = z.output<typeof statementPreviewReply>;

export const statementWithLinesReply = named(
  'StatementWithLines',
  statementReply.extend({
    lines: z.array(statementLineReply.extend({ id: z.int(), statement_id: z.int() })),
  }),
);

export const isPrice = ({ reason }: { reason: string }): boolean => reason !== 'cash';

export const amountOf = (lines: readonly { amount: number }[]): number =>
  sum(lines.map(({ amount }) => amount));

/** The ledger pays a delivery at the usual rate, and then adds what the driver's plan changes. People are shown the sum. */
export const shownReason = (reason: string): string => (reason === 'pay_plan' ? 'delivery' : reason);

/** The lines as a payslip shows them, with one for what each delivery earned. */
export function asEarned(lines: readonly StatementLine[]): readonly StatementLine[] {
  if (lines.every(({ reason }) => reason === shownReason(reason))) return lines;
  const parts = groupBy(lines, (line) =>
    shownReason(line.reason) === 'delivery' ? `${line.order_id} ${line.day}` : line,
  );
  return [...parts.values()].map((same) => ({
    ...same[0],
    reason: shownReason(same[0].reason),
    amount: amountOf(same),
  }));
}

export const pricesOf = (lines: readonly { reason: string; amount: number }[]): StatementPreview['prices'] =>
  [...groupBy(lines.filter(isPrice), ({ reason }) => reason)]
    .map(([reason, group]): [string, number] => [reason, amountOf(group)])
    .filter(([, amount]) => amount !== 0);

export const shownPrices = (prices: StatementPreview['prices']): StatementPreview['prices'] =>
  pricesOf(prices.map(([reason, amount]) => ({ reason: shownReason(reason), amount })));

/** All of a company's cash comes off its total. A driver's is settled at cash-up, and not out of their pay. */
export function totalsOf(
  party: Party,
  lines: readonly DraftLine[],
  taxes = taxRowsOf(lines.filter(isPrice)),
): StatementTotals {
  const [net, tax] = [sum(taxes.map((row) => row.net)), sum(taxes.map((row) => row.tax))];
  const cash = amountOf(lines.filter((line) => !isPrice(line)));
  return {
    order_count: new Set(lines.flatMap(({ order_id }) => order_id ?? [])).size,
    ...{ net, tax, taxes, total: net + tax, cash, cash_held: 0 },
    due: net + tax - (party === 'company' ? cash : 0),
    clocked_seconds: sum(lines.map(({ seconds }) => seconds)),
  };
}

/** A row of a statement's foot: the key of its text, whose placeholders are `percent` and `net`, and its amount. */
export interface FootRow {
  key: string;
  amount: number;
  rate?: TaxRow;
  isSum?: boolean;
}

export function footOf(head: StatementHead & { credit_used?: number }): FootRow[] {
  const { party, net, taxes, total, cash, cash_held, due, credit_used = 0 } = head;
  const less = [
    { key: total < due ? 'statements.cash_back' : 'statements.less_cash', amount: total - due },
    { key: 'statements.less_credit', amount: credit_used },
  ].flatMap(({ key, amount }) => (amount ? { key, amount: -amount } : []));
  const left = due - credit_used;
  const beside =
    party === 'company'
      ? [{ key: 'statements.cash_held', amount: Math.min(cash_held, Math.max(0, cash)) }]
      : [
          { key: 'statements.cash', amount: cash },
          { key: 'cash.handed_in', amount: head.handed_in },
        ];
  return [
    { key: 'statements.net', amount: net },
    ...taxes
      .filter((rate) => party === 'company' || rate.tax !== 0)
      .map((rate) => ({ key: rateText(rate), amount: rate.tax, rate })),
    { key: 'statements.total', amount: total, isSum: true },
    ...less,
    ...(less.length > 0
      ? [
          {
            key: left < 0 ? 'statements.in_favour' : 'statements.to_pay',
            amount: Math.abs(left),
            isSum: true,
          },
        ]
      : []),
    ...beside.filter(({ amount }) => amount !== 0),
  ];
}
