const PLAIN = /^-?(\d+[.,]?\d*|[.,]\d+)$/;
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
 * not expect and makes 450 of `4,50`. NaN for what is no number, or may have a mark for thousands.
 */
export function typedNumber(typed: string, language: string): number {
  const text = typed.trim();
  const mark = MAY_BE_THOUSANDS.exec(text)?.[1];
  const isDoubtful = mark && !numberToType(0.5, language, 1).includes(mark);
  return PLAIN.test(text) && !isDoubtful ? Number(text.replace(',', '.')) : Number.NaN;
}
