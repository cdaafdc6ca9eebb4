const PLAIN = /^-?(\d+[.,]?\d*|[.,]\d+)$/;
/** Groups of three under one mark, and then perhaps decimals under another. */
const GROUPED = /^(-?[1-9]\d{0,2}([.,'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/;
const MAY_BE_THOUSANDS = /^-?[1-9]\d{0,2}([.,])\d{3}$/;

/** A number as an input shows it: with the language's decimal mark, and no marks for thousands. */
export const numberToType = (value: number, language: string, least: number, most = least): string =>
  value.toLocaleString(language, {
    useGrouping: false,
    minimumFractionDigits: least,
    maximumFractionDigits: most,
  });

/**
 * Takes a comma or a point as the decimal mark, where a browser's number input drops the one that it does
 * not expect and makes 450 of `4,50`. Thousands may be marked, as in `1,200.50`. NaN for what is no number,
 * and for `1,200` alone where the comma is not the language's decimal mark, as it may be meant either way.
 */
export function typedNumber(typed: string, language: string): number {
  const text = typed.trim();
  const mark = MAY_BE_THOUSANDS.exec(text)?.[1];
  if (mark && !numberToType(0.5, language, 1).includes(mark)) return Number.NaN;
  if (PLAIN.test(text)) return Number(text.replace(',', '.'));
  const [, whole, , decimals = ''] = GROUPED.exec(text) ?? [];
  return whole ? Number(`${whole.replace(/[^-\d]/g, '')}.${decimals}`) : Number.NaN;
}
