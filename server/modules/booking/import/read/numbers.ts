import type { Cells } from '../../../../../domain/booking/import.ts';
import { BadCell } from '../../../platform/tables/BadCell.ts';
import type { DecimalMark } from '../../../platform/tables/numbers.ts';
import { decimalMarkIn, readNumber } from '../../../platform/tables/numbers.ts';

const MEASURED = [
  'weight',
  'weight_g',
  'weight_lb',
  'volume_l',
  'volume_m3',
  'cash_due',
  'item_price',
  'total',
  'outstanding',
  'delivery_fee',
  'capacity',
  'lat',
  'lng',
] as const;
const GRAMS: Record<string, number> = {
  kg: 1000,
  kgs: 1000,
  kilo: 1000,
  kilos: 1000,
  t: 1e6,
  g: 1,
  gr: 1,
  lb: 453.59237,
  lbs: 453.59237,
  oz: 28.349523,
};

export const decimalMarkOf = (rows: readonly Cells[], hasDecimalPoint: boolean): DecimalMark | undefined =>
  decimalMarkIn(
    rows.flatMap((cells) => MEASURED.flatMap((field) => cells[field]?.slice(0, 40) ?? [])),
    hasDecimalPoint,
  );

/** A unit in the cell counts before the column's. */
export function readGrams(text: string, columnUnit: string, usual: DecimalMark | undefined): number {
  const unit = /(kgs?|kilos?|t|gr?|lbs?|oz)$/i.exec(text)?.[0] ?? '';
  const amount = text.slice(0, text.length - unit.length);
  // Nobody's parcel is written as "1,250" to mean a tonne and a quarter, whatever the other numbers do.
  const isDoubtful = usual === '.' && /^[1-9],\d{3}$/.test(amount.trim()) && (unit || columnUnit) === 'kg';
  return Math.round(
    readNumber(amount, isDoubtful ? undefined : usual) * (GRAMS[unit.toLowerCase() || columnUnit] ?? 1),
  );
}

const CUBIC_CENTIMETRES: Record<string, number> = { ml: 1, cm3: 1, l: 1000, m3: 1e6, cbm: 1e6 };

/** In cubic centimetres. A unit in the cell counts before the column's. */
export function readVolume(cell: string, columnUnit: string, usual: DecimalMark | undefined): number {
  const text = cell.replace('³', '3');
  const unit = /(ml|c?m3|cbm|l)$/i.exec(text)?.[0] ?? '';
  const amount = readNumber(text.slice(0, text.length - unit.length), usual);
  return Math.round(amount * (CUBIC_CENTIMETRES[unit.toLowerCase() || columnUnit] ?? 1));
}

/** No coordinate has thousands. */
export const readDegrees = (text: string): number => readNumber(text.replace(',', '.').replace('°', ''), '.');

/** A count, or CoopCycle's `crate=2 bag=1`. */
export function readCount(text: string): number {
  const counts = [...text.matchAll(/=(\d+)/g)].map(([, count]) => Number(count));
  const count =
    counts.length > 0 ? counts.reduce((a, b) => a + b) : readNumber(text.replace(/ \p{L}+$/u, ''), '.');
  if (!Number.isInteger(count) || count < 0) throw new BadCell('whole_number');
  return count;
}

/** In major units: `£12.50`, `12,- Euro`, `12€50` or `Fr. 12.50`. */
export const readAmount = (text: string, usual: DecimalMark | undefined): number =>
  readNumber(
    text
      .replace(/^(\d+) ?€ ?(\d\d)$/, '$1,$2')
      .replace(/^(eur|kr|s?fr)\.? ?(?=\d)| ?(euros?|eur|reais|kr|zł|kč|fr)\.?$/gi, '')
      .trim(),
    usual,
  );
