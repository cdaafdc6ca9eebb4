import * as z from 'zod';
import { freeForm, named } from '../api/shapes.ts';
import { day, instant } from '../entities/fields.ts';

export const PARTIES = ['company', 'driver'] as const;
export type Party = (typeof PARTIES)[number];

/** An amount for one order and reason, or with no order a day's clocked time. */
const statementLineReply = z.object({
  order_id: z.int().nullable(),
  day: day(),
  number: z.string().nullable(),
  external_id: z.string().nullable(),
  reference: z.string().nullable(),
  metadata: z.record(z.string(), freeForm).nullable(),
  /** A money line's reason, or `cash` or `hours`. */
  reason: z.string(),
  amount: z.int(),
  seconds: z.int(),
  /** It puts right what an earlier statement said. */
  is_correction: z.boolean(),
});
export type StatementLine = z.output<typeof statementLineReply>;
type Amount = Pick<StatementLine, 'order_id' | 'reason' | 'amount' | 'seconds'>;

const statementTotalsReply = z.object({
  order_count: z.int(),
  net: z.int(),
  tax: z.int(),
  cash: z.int(),
  /** What the company owes, or what the driver is owed. */
  due: z.int(),
  clocked_seconds: z.int(),
});
export type StatementTotals = z.output<typeof statementTotalsReply>;

const statementHeadReply = statementTotalsReply.extend({
  party: z.enum(PARTIES),
  company_id: z.int().nullable(),
  user_id: z.int().nullable(),
  city_id: z.int(),
  name: z.string(),
  address: z.string().nullable(),
  first_day: day(),
  last_day: day(),
  currency: z.string(),
  tax_percent: z.number(),
  /** By a driver, during the period. */
  handed_in: z.int(),
});
export type StatementHead = z.output<typeof statementHeadReply>;

export const statementReply = named(
  'Statement',
  statementHeadReply.extend({
    id: z.int(),
    number: z.string(),
    /** The firm's own name and details, as they were when it was issued. */
    letterhead: z.string().nullable(),
    issuer_name: z.string().nullable(),
    created_at: instant(),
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
  }),
);
export type StatementPreview = z.output<typeof statementPreviewReply>;

export const statementWithLinesReply = named(
  'StatementWithLines',
  statementReply.extend({
    lines: z.array(statementLineReply.extend({ id: z.int(), statement_id: z.int() })),
  }),
);

export const isPrice = ({ reason }: Amount): boolean => reason !== 'cash';

export const amountOf = (lines: readonly Amount[]): number =>
  lines.reduce((sum, { amount }) => sum + amount, 0);

export function pricesOf(lines: readonly Amount[]): StatementPreview['prices'] {
  const prices = new Map<string, number>();
  for (const { reason, amount } of lines.filter(isPrice))
    prices.set(reason, (prices.get(reason) ?? 0) + amount);
  return [...prices].filter(([, amount]) => amount !== 0);
}

/** Tax is rounded once, and alike for a credit. A driver's cash is settled at cash-up, and not out of their pay. */
export function totalsOf(party: Party, lines: readonly Amount[], taxPercent: number): StatementTotals {
  const net = amountOf(lines.filter(isPrice));
  const cash = amountOf(lines) - net;
  const tax = Math.sign(net) * Math.round((Math.abs(net) * Math.round(taxPercent * 1000)) / 100_000) || 0;
  return {
    order_count: new Set(lines.flatMap(({ order_id }) => order_id ?? [])).size,
    net,
    tax,
    cash,
    due: net + tax - (party === 'company' ? cash : 0),
    clocked_seconds: lines.reduce((sum, { seconds }) => sum + seconds, 0),
  };
}

/** The foot of a statement, as the keys of its texts with their amounts. */
export function footOf({
  party,
  net,
  tax,
  cash,
  due,
  handed_in,
}: StatementHead): [key: string, amount: number][] {
  const sum: [string, number][] = [
    ['statements.net', net],
    ['statements.tax', tax],
  ];
  return party === 'company'
    ? [...sum, ['statements.less_cash', -cash || 0], ['statements.due', due]]
    : [...sum, ['statements.due', due], ['statements.cash', cash], ['cash.handed_in', handed_in]];
}
