import { groupBy, sum } from '../collections/lists.ts';
import type { DraftLine } from './statements.ts';
import type { TaxRate, TaxRow } from './tax.ts';
import { keyOfRate, rateOf, taxOn, taxRowsOf } from './tax.ts';

/** What is left to credit of an invoice's rates, after its credit notes. */
export function leftToCredit(invoice: readonly TaxRow[], credited: readonly TaxRow[]): TaxRow[] {
  return [...groupBy([...invoice, ...credited], keyOfRate).values()].map((rows) => ({
    ...rateOf(rows[0]),
    net: sum(rows.map(({ net }) => net)),
    tax: sum(rows.map(({ tax }) => tax)),
  }));
}

/** A credit's tax is what the invoice's falls by, so that its parts add up to the whole, to the penny. */
export function creditTaxes(left: readonly TaxRow[], lines: readonly DraftLine[]): TaxRow[] {
  return taxRowsOf(lines).map((row) => {
    const before = left.find((each) => keyOfRate(each) === keyOfRate(row)) ?? { net: 0, tax: 0 };
    return { ...row, tax: taxOn(before.net + row.net, row.tax_percent) - before.tax };
  });
}

/** Shares `net` among the rates, in proportion to what is left of each. */
export function shareByRate(left: readonly TaxRow[], net: number): (TaxRate & { amount: number })[] {
  const rates = left.filter((row) => row.net > 0);
  let [rest, whole] = [net, sum(rates.map((row) => row.net))];
  return rates.map((row) => {
    const amount = Math.round((rest * row.net) / whole);
    [rest, whole] = [rest - amount, whole - row.net];
    return { ...rateOf(row), amount };
  });
}
