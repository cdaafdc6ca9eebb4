import { groupBy, sum } from '../collections/lists.ts';

export const TAX_TREATMENTS = ['standard', 'exempt', 'reverse_charge'] as const;

/** The percentage is 0 unless the treatment is `standard`. */
export interface TaxRate {
  tax_treatment: (typeof TAX_TREATMENTS)[number];
  tax_percent: number;
}

export interface TaxRow extends TaxRate {
  net: number;
  tax: number;
}

export const rateOf = ({ tax_treatment, tax_percent }: TaxRate): TaxRate => ({ tax_treatment, tax_percent });

export const keyOfRate = ({ tax_treatment, tax_percent }: TaxRate): string =>
  `${tax_treatment} ${tax_percent}`;

/** Half up, and alike for a credit. In whole numbers, as a large sum times a rate is past what a float holds exactly. */
export const taxOn = (net: number, percent: number): number =>
  Math.sign(net) *
    Number((BigInt(Math.abs(net)) * BigInt(Math.round(percent * 1000)) + 50_000n) / 100_000n) || 0;

/**
 * Tax is rounded once for each rate, on the sum of its prices. The highest rate comes first. `saleOf` names the sale of
 * a price that was taxed and paid apart, and so keeps its own rounding.
 */
export function taxRowsOf<Price extends TaxRate & { amount: number }>(
  prices: readonly Price[],
  saleOf: (price: Price) => number | null = () => null,
): TaxRow[] {
  return [...groupBy(prices, keyOfRate).values()]
    .map((group) => {
      const nets = [...groupBy(group, saleOf).values()].map((sale) => sum(sale.map(({ amount }) => amount)));
      return {
        ...rateOf(group[0]),
        net: sum(nets),
        tax: sum(nets.map((net) => taxOn(net, group[0].tax_percent))),
      };
    })
    .sort((a, b) => b.tax_percent - a.tax_percent);
}

/** The key of the text that names a rate, whose placeholder is `percent`. */
export const rateText = ({ tax_treatment }: TaxRate): string =>
  tax_treatment === 'standard' ? 'statements.tax' : `statements.treatments.${tax_treatment}`;
