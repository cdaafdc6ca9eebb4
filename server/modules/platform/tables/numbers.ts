import { BadCell } from './BadCell.ts';

export type DecimalMark = '.' | ',';

/** One mark with three digits after it: a thousand and a bit, or one and a bit. */
const EITHER_WAY = /^-?[1-9]\d{0,2}[.,]\d{3}$/;

const withoutCurrency = (text: string): string =>
  text
    .replace(/^[A-Z]{0,2}\p{Sc}|^[A-Z]{3}|\p{Sc}$|[A-Z]{3}$/gu, '')
    .replace(/[\s'’]/g, '')
    .replace('−', '-')
    // A dash stands for no cents.
    .replace(/(?<=\d[.,])[-–—]{1,2}$/, '00');

function markShownBy(digits: string): DecimalMark | undefined {
  const mark = /([.,])\d+$/.exec(digits)?.[1] as DecimalMark | undefined;
  if (!mark || EITHER_WAY.test(digits)) return undefined;
  const isRepeated = digits.indexOf(mark) !== digits.lastIndexOf(mark);
  return isRepeated ? ({ '.': ',', ',': '.' } as const)[mark] : mark;
}

/** The mark that the file's plain cases all use, which then settles `1,250`. */
export function decimalMarkIn(texts: readonly string[], hasDecimalPoint: boolean): DecimalMark | undefined {
  const [shown, contrary] = new Set(
    texts.flatMap((text) => markShownBy(text.replace(/m3$|[^\d.,]/gi, '')) ?? []),
  );
  return contrary ? undefined : (shown ?? (hasDecimalPoint ? '.' : undefined));
}

export function readNumber(text: string, usual: DecimalMark | undefined): number {
  const digits = withoutCurrency(text.slice(0, 40));
  if (/^-?\d(\.\d+)?e[+-]?\d\d?$/i.test(digits)) return Number(digits);
  if (EITHER_WAY.test(digits) && !usual) throw new BadCell(['number_either_way', { text }]);
  const isComma = (markShownBy(digits) ?? usual) === ',';
  const shape = isComma ? /^[+-]?(\d*|\d{1,3}(\.\d{3})+)(,\d+)?$/ : /^[+-]?(\d*|\d{1,3}(,\d{3})+)(\.\d+)?$/;
  if (!shape.test(digits) || !/\d/.test(digits)) throw new BadCell('number');
  return Number(isComma ? digits.replaceAll('.', '').replace(',', '.') : digits.replaceAll(',', ''));
}
