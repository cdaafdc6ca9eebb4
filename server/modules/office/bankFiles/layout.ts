// Which rows of a bank's file are its lines, and what each column holds.

import type { BankColumn } from '../../../../domain/billing/bankFile.ts';
import { groupBy, nth, valueAt } from '../../../../domain/collections/lists.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { orNothing } from '../../platform/tables/BadCell.ts';
import { isCurrency } from '../../platform/tables/currencies.ts';
import { plain, TOP_ROWS } from '../../platform/tables/header.ts';
import { isAmount, isDay, signedAmount } from './cells.ts';
import { directionOf, isSumLabel, knownHeading } from './headings.ts';

export interface FileRow {
  /** As a spreadsheet numbers it. */
  row: number;
  values: string[];
}

export interface Layout {
  /** Blank in a file that has none. */
  headings: string[];
  rows: FileRow[];
  columns: BankColumn[];
}

/** Enough lines to tell what a column holds. */
const SAMPLE = 200;
const ONE_ONLY: BankColumn[] = ['date', 'amount', 'paid_in', 'paid_out', 'direction', 'currency', 'balance'];
export const MONEY: BankColumn[] = ['amount', 'paid_in', 'paid_out'];

const looksLikeLine = (values: readonly string[]): boolean =>
  values.some(isDay) && values.some((cell) => !isDay(cell) && isAmount(cell));

/** How many headings we know, if they include a date or an amount. */
function headerScore({ values }: FileRow): number {
  const known = values.flatMap((cell) => knownHeading(cell)?.holds ?? []);
  const isHeader = known.some((holds) => holds === 'date' || MONEY.includes(holds)) && !values.some(isDay);
  return isHeader ? known.length : 0;
}

/** With no heading that we know, the lines are the commonest shape of row, and a row of words above them is their header. */
function splitHeader(all: readonly FileRow[]): Omit<Layout, 'columns'> {
  const top = all.slice(0, TOP_ROWS);
  const scores = top.map(headerScore);
  let at = scores.indexOf(Math.max(2, ...scores));
  if (at < 0) {
    const shapes = groupBy(
      all.slice(0, SAMPLE).filter(({ values }) => looksLikeLine(values)),
      ({ values }) => values.findIndex(isDay),
    );
    const [lines] = [...shapes.values()].toSorted((a, b) => b.length - a.length);
    if (!lines) throw new Refusal(422, 'bank_no_lines');
    const widths = lines.map(({ values }) => values.length).toSorted((a, b) => a - b);
    const width = nth(widths, Math.floor(widths.length / 2));
    at = all.indexOf(lines.find(({ values }) => values.length >= Math.min(width, 3)) ?? lines[0]) - 1;
    const words =
      all[at]?.values.filter((cell) => /\p{L}/u.test(cell) && !isDay(cell) && !isAmount(cell)) ?? [];
    if (words.length < Math.max(2, width - 1))
      return { headings: Array(width).fill(''), rows: all.slice(at + 1) };
  }
  const headings = nth(all, at).values;
  return { headings, rows: all.slice(at + 1).filter(({ values }) => values.join() !== headings.join()) };
}

/** Whether one column moves by the amounts from line to line, with the newest first or last. */
function isRunningBalance(balances: readonly number[], amounts: readonly number[]): boolean {
  const movesBy = (change: (at: number) => number): boolean =>
    balances.slice(1).every((balance, at) => Math.abs(balance - nth(balances, at) - change(at)) < 0.001);
  return balances.length > 1 && (movesBy((at) => nth(amounts, at + 1)) || movesBy((at) => -nth(amounts, at)));
}

/** What columns of numbers hold, by their index, if only one reading fits. */
function moneyColumns(
  numbers: ReadonlyMap<number, number[]>,
  signs: readonly number[],
): Map<number, BankColumn> {
  const indexes = [...numbers.keys()];
  const of = (index: number): number[] => valueAt(numbers, index);
  if (indexes.length === 1) return new Map(indexes.map((index) => [index, 'amount']));
  if (indexes.length > 3) return new Map();
  const readings: [number, BankColumn][][] = [];
  for (const first of indexes)
    for (const second of indexes.filter((index) => index !== first)) {
      const third = indexes.find((index) => index !== first && index !== second);
      const signed = of(first).map((amount, at) => amount * nth(signs, at));
      if (third === undefined && isRunningBalance(of(second), signed))
        readings.push([
          [first, 'amount'],
          [second, 'balance'],
        ]);
      if (of(first).some((amount, at) => amount < 0 || (amount && of(second)[at]))) continue;
      const net = of(first).map((amount, at) => amount - Math.abs(nth(of(second), at)));
      const isShown =
        third === undefined ? of(second).every((amount) => amount <= 0) : isRunningBalance(of(third), net);
      if (isShown)
        readings.push([
          [first, 'paid_in'],
          [second, 'paid_out'],
          ...(third === undefined ? [] : [[third, 'balance'] as [number, BankColumn]]),
        ]);
    }
  return new Map(readings.length === 1 ? readings[0] : []);
}

/** The best heading of each kind wins. A mark of credit or debit is told by its cells, whatever its heading. */
function byHeadings(
  headings: readonly string[],
  cellsOf: (index: number) => string[],
): (BankColumn | undefined)[] {
  const known = headings.map((heading, index) => {
    const cells = cellsOf(index);
    const found = knownHeading(heading);
    const isMark = cells.some((cell) => /\p{L}|\+/u.test(cell)) && cells.every(directionOf);
    if (isMark) return { holds: 'direction' as const, rank: found?.holds === 'direction' ? 0 : 1 };
    // In Italy "Valuta" is the currency, or the value date.
    return !found && cells.length > 0 && cells.every(isCurrency) && /^(valuta)?$/.test(plain(heading))
      ? { holds: 'currency' as const, rank: 99 }
      : found;
  });
  return known.map((own, index) => {
    if (!own || !ONE_ONLY.includes(own.holds)) return own?.holds;
    const isBeaten = known.some(
      (other, at) => other?.holds === own.holds && (other.rank - own.rank || at - index) < 0,
    );
    return isBeaten ? 'unused' : own.holds;
  });
}

function columnsOf(headings: readonly string[], rows: readonly FileRow[]): BankColumn[] {
  const lines = rows
    .slice(0, SAMPLE)
    .map(({ values }) => values)
    .filter((values) => looksLikeLine(values) && !values.some(isSumLabel));
  const cellsOf = (index: number): string[] =>
    lines.map((values) => values[index] ?? '').filter((cell) => cell && cell !== '-');
  const columns = byHeadings(headings, (index) => lines.map((values) => values[index] ?? '').filter(Boolean));
  const unknown = (fits: (cells: string[]) => boolean): number[] =>
    [...columns.keys()].filter(
      (index) => !columns[index] && cellsOf(index).length > 0 && fits(cellsOf(index)),
    );

  for (const index of unknown((cells) => cells.filter(isDay).length > lines.length / 2))
    columns[index] = columns.includes('date') ? 'unused' : 'date';
  if (!columns.some((holds) => holds && MONEY.includes(holds))) {
    // Whole numbers beside sums with pence are the numbers of cheques and accounts.
    const all = unknown((cells) => cells.every(isAmount));
    const withPence = all.filter((index) => cellsOf(index).some((cell) => /[.,]\d\d?(?!\d)/.test(cell)));
    const numbersOf = (index: number): number[] =>
      lines.map((values) => orNothing(() => signedAmount(values[index] ?? '', '.')) ?? 0);
    const signs = lines.map((values) => directionOf(values[columns.indexOf('direction')] ?? '') ?? 1);
    const numbers = new Map(
      (withPence.length > 0 ? withPence : all).map((index) => [index, numbersOf(index)]),
    );
    for (const [index, holds] of moneyColumns(numbers, signs)) columns[index] = holds;
  }
  if (!columns.includes('text'))
    for (const index of unknown((cells) => cells.some((cell) => /\p{L}/u.test(cell) && !isAmount(cell))))
      columns[index] = 'text';
  return columns.map((holds) => holds ?? 'unused');
}

/** `all` are the rows that hold anything. */
export function bankLayout(all: readonly FileRow[], chosen?: readonly BankColumn[]): Layout {
  const { headings, rows } = splitHeader(all);
  return {
    headings,
    rows,
    columns: chosen ? headings.map((_, index) => chosen[index] ?? 'unused') : columnsOf(headings, rows),
  };
}

/** The balance goes both up and down by amounts that have no sign, so some of them went out. */
function hidesOutgoings({ columns, rows }: Layout): boolean {
  if (!columns.includes('balance') || columns.includes('direction') || columns.includes('paid_in'))
    return false;
  const lines = rows.slice(0, SAMPLE).filter(({ values }) => looksLikeLine(values));
  const numbers = (holds: BankColumn): number[] =>
    lines.map(({ values }) => orNothing(() => signedAmount(values[columns.indexOf(holds)] ?? '', '.')) ?? 0);
  const [amounts, balances] = [numbers('amount'), numbers('balance')];
  const moves = balances.slice(1).map((balance, at) => balance - nth(balances, at));
  const fits = (shift: number): boolean =>
    moves.every((move, at) => Math.abs(Math.abs(move) - nth(amounts, at + shift)) < 0.001);
  return (
    amounts.every((amount) => amount > 0) &&
    moves.length > 0 &&
    (fits(0) || fits(1)) &&
    !isRunningBalance(balances, amounts)
  );
}

/** Why these columns cannot be read, as the end of a text's key. */
export function columnDoubt(layout: Layout): string | undefined {
  const { columns } = layout;
  if (!columns.includes('date')) return 'no_date';
  if (!columns.includes('amount') && !columns.includes('paid_in')) return 'no_amount';
  if (hidesOutgoings(layout)) return 'unsigned';
  return ONE_ONLY.some((holds) => columns.indexOf(holds) !== columns.lastIndexOf(holds))
    ? 'twice'
    : undefined;
}
