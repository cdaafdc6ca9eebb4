import type { Instant } from '../time/instants.ts';

export const PARTIES = ['company', 'driver'] as const;
export type Party = (typeof PARTIES)[number];

/** An amount for one order and reason, or with no order a day's clocked time. */
export interface StatementLine {
  order_id: number | null;
  day: string;
  number: string | null;
  external_id: string | null;
  reference: string | null;
  metadata: Record<string, unknown> | null;
  /** A money line's reason, or `cash` or `hours`. */
  reason: string;
  amount: number;
  seconds: number;
  /** It puts right what an earlier statement said. */
  is_correction: boolean;
}

export interface StatementTotals {
  order_count: number;
  net: number;
  tax: number;
  cash: number;
  /** What the company owes, or what the driver is owed. */
  due: number;
  clocked_seconds: number;
}

export interface StatementHead extends StatementTotals {
  party: Party;
  company_id: number | null;
  user_id: number | null;
  city_id: number;
  name: string;
  address: string | null;
  first_day: string;
  last_day: string;
  currency: string;
  tax_percent: number;
  /** By a driver, during the period. */
  handed_in: number;
}

export interface Statement extends StatementHead {
  id: number;
  number: string;
  /** The firm's own name and details, as they were when it was issued. */
  letterhead: string | null;
  issuer_name: string | null;
  created_at: Instant;
}

export interface StatementPreview extends StatementHead {
  prices: [reason: string, amount: number][];
  corrections: number;
  /** Orders of the period that have not ended, and so go on a later statement. */
  unfinished: number;
}

export const isPrice = ({ reason }: StatementLine): boolean => reason !== 'cash';

export const amountOf = (lines: readonly StatementLine[]): number =>
  lines.reduce((sum, { amount }) => sum + amount, 0);

export function pricesOf(lines: readonly StatementLine[]): StatementPreview['prices'] {
  const prices = new Map<string, number>();
  for (const { reason, amount } of lines.filter(isPrice))
    prices.set(reason, (prices.get(reason) ?? 0) + amount);
  return [...prices].filter(([, amount]) => amount !== 0);
}

/** Tax is rounded once, and alike for a credit. A driver's cash is settled at cash-up, and not out of their pay. */
export function totalsOf(party: Party, lines: readonly StatementLine[], taxPercent: number): StatementTotals {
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
