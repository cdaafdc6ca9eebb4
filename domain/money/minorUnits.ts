const scales = new Map<string, number>();

/** 100 for pounds, 1 for yen. Remembered, as making an Intl formatter is slow. */
export function minorUnitsPerMajor(currency: string): number {
  const scale =
    scales.get(currency) ??
    10 **
      (new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits ??
        2);
  scales.set(currency, scale);
  return scale;
}
