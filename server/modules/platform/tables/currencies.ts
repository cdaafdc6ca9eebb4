const CURRENCIES = new Set(Intl.supportedValuesOf('currency'));
/** `$` is left to the city, as so many currencies have it. */
const SIGNS = { '€': 'EUR', EURO: 'EUR', '£': 'GBP', R$: 'BRL' };

export const isCurrency = (cell: string): boolean => CURRENCIES.has(cell.toUpperCase());

/** The currency that a cell or a heading names. */
export function currencyIn(text: string): string | undefined {
  const signed = Object.entries(SIGNS).find(([sign]) => text.toUpperCase().includes(sign));
  return signed?.[1] ?? text.match(/(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])/g)?.find(isCurrency);
}
