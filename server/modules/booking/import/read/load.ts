// What is carried, and the money that goes with it.

import type { ImportField } from '../../../../../domain/booking/importFile.ts';
import { memoize } from '../../../../../domain/collections/memoize.ts';
import { volume } from '../../../../../domain/entities/fields.ts';
import { MOST_PARCELS } from '../../../../../domain/orders/input.ts';
import { currencyIn } from '../../../platform/tables/currencies.ts';
import { readNumber } from '../../../platform/tables/numbers.ts';
import { withAllDigits } from './door.ts';
import { readAmount, readCount, readGrams, readVolume } from './numbers.ts';
import { type Fields, type Row, refuse } from './Row.ts';
import type { Conventions } from './sheet.ts';

/** `£`, or the `$` that many currencies share. Remembered, as making an Intl formatter is slow. */
const signOf = memoize((currency: string) =>
  new Intl.NumberFormat('en', { style: 'currency', currency, currencyDisplay: 'narrowSymbol' }).format(1),
);

/** In minor units. */
export const moneyOf = (
  row: Row,
  field: ImportField,
  { mark, minorUnits }: Conventions,
): number | undefined => row.read(field, (text) => Math.round(readAmount(text, mark) * minorUnits));

/** Holds the row if the amount's cell, its heading or the row names another currency than the city's. */
export function checkCurrency(row: Row, field: ImportField, { currency, layout }: Conventions): void {
  if (!currency) return;
  const named = [row.cells[field], row.cells.currency?.toUpperCase(), layout.get(field)?.[0]?.heading]
    .map((text = '') => currencyIn(text) ?? /\p{Sc}/u.exec(text)?.[0])
    .find((each) => each && each !== currency && !signOf(currency).includes(each));
  if (named) row.doubts[field] = ['other_currency', { named, currency }];
}

export const weightOf = (row: Row, { mark }: Conventions): number | undefined =>
  row.read('weight', (text) => readGrams(text, 'kg', mark)) ??
  row.read('weight_g', (text) => readGrams(text, 'g', mark)) ??
  row.read('weight_lb', (text) => readGrams(text, 'lb', mark));

export const serviceSecondsOf = (row: Row, { mark }: Conventions): number | undefined =>
  row.read('service_minutes', (text) => Math.round(readNumber(text.replace(/min\w*$/i, ''), mark) * 60));

function readBarcodes(text: string): string[] {
  // Checked whole first, as `1,23E+12` would be cut at its comma.
  const barcodes = withAllDigits(text)
    .split(/[,;|\n]/)
    .map((each) => each.trim())
    .filter(Boolean);
  return barcodes.length > MOST_PARCELS
    ? refuse(['max_items', { limit: MOST_PARCELS }])
    : [...new Set(barcodes)];
}

export function volumeOf(row: Row, { mark }: Conventions): number | undefined {
  const inUnit = (unit: string) => (text: string) => {
    const amount = readVolume(text, unit, mark);
    if (amount < 0) refuse(['min_value', { limit: 0 }]);
    return volume().safeParse(amount).success ? amount : refuse(['max_value', { limit: '1000 m³' }]);
  };
  return row.read('volume_l', inUnit('l')) ?? row.read('volume_m3', inUnit('m3'));
}

/** Parcels beyond the barcodes that are given get ours. They share the row's volume evenly. */
export function parcelsOf(row: Row, conventions: Conventions): Fields[] | number | undefined {
  const count = row.read('parcels', (text) => {
    const count = readCount(text);
    return count > MOST_PARCELS ? refuse(['max_value', { limit: MOST_PARCELS }]) : count;
  });
  const barcodes = row.read('barcodes', readBarcodes) ?? [];
  const total = volumeOf(row, conventions);
  if (barcodes.length === 0 && !total) return count || undefined;
  const length = Math.max(count ?? 0, barcodes.length, 1);
  return Array.from({ length }, (_, at) => ({
    barcode: barcodes[at],
    volume: total ? Math.floor((total + at) / length) : undefined,
  }));
}
