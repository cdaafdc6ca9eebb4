import { memoize } from '../collections/memoize.ts';

/** 100 for pounds, 1 for yen. Remembered, as making an Intl formatter is slow. */
export const minorUnitsPerMajor = memoize((currency: string): number => {
  const format = new Intl.NumberFormat('en', { style: 'currency', currency });
  return 10 ** (format.resolvedOptions().maximumFractionDigits ?? 2);
});
