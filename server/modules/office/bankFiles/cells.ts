import type { DateOrder } from '../../../../domain/booking/import.ts';
import { DATE_ORDERS } from '../../../../domain/booking/import.ts';
import { BadCell } from '../../platform/tables/BadCell.ts';
import { fromCount, splitDay } from '../../platform/tables/days.ts';
import type { DecimalMark } from '../../platform/tables/numbers.ts';
import { readNumber } from '../../platform/tables/numbers.ts';
import { directionOf } from './headings.ts';

const LONGEST = 40;
const CURRENCIES = new Set(Intl.supportedValuesOf('currency'));
/** `$` is left to the city, as so many currencies have it. */
const SIGNS = { '€': 'EUR', EURO: 'EUR', '£': 'GBP', R$: 'BRL' };

export const isCurrency = (cell: string): boolean => CURRENCIES.has(cell.toUpperCase());

/** The currency that a cell or a heading names. */
export function currencyIn(text: string): string | undefined {
  const signed = Object.entries(SIGNS).find(([sign]) => text.toUpperCase().includes(sign));
  return signed?.[1] ?? text.match(/(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])/g)?.find(isCurrency);
}

/** Banks write money going out as `-12.00`, `12.00-`, `(12.00)`, `12.00 DR` or `12,00 S`. */
export function signedAmount(cell: string, mark: DecimalMark | undefined): number {
  if (cell.length > LONGEST) throw new BadCell('number');
  const text = cell
    .replace(/[−–]/g, '-')
    .replace(/euros?$/i, '')
    .replace(/^'/, '')
    .trim();
  const marker = /(?<![A-Z])(CR|DR|DB|[CDHS])$/i.exec(text)?.[0] ?? '';
  const signed = text.slice(0, text.length - marker.length);
  const isOut = /^\D*[-(]|-\D*$/.test(signed) || directionOf(marker) === -1;
  const digits = signed.replace(/^\D+|\D+$/g, (edge) => edge.replace(/[-+()\s]/g, ''));
  return readNumber(digits, mark) * (isOut ? -1 : 1);
}

/** Undefined for a cell that `read` cannot read. */
export function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof BadCell) return undefined;
    throw error;
  }
}

export const isAmount = (cell: string): boolean =>
  /\d/.test(cell) && !/^[A-Z]{3} ?\d+$/.test(cell) && orNothing(() => signedAmount(cell, '.')) !== undefined;

export function dayIn(cell: string, order: DateOrder | null): string {
  const { day = '', rest } = splitDay(fromCount(cell.slice(0, LONGEST)), order);
  const isReal =
    /^20/.test(day) && !Number.isNaN(Date.parse(day)) && new Date(day).toISOString().startsWith(day);
  if (!isReal || !/^(- )?(\d\d?[:.h]\d\d.*)?$/.test(rest)) throw new BadCell('day');
  return day;
}

/** By its look alone, so a count of days is not one. */
export const isDay = (cell: string): boolean =>
  !/^\d{5,7}([.,]\d+)?$|^\d{9,}$/.test(cell) &&
  DATE_ORDERS.some((order) => orNothing(() => dayIn(cell, order)));
