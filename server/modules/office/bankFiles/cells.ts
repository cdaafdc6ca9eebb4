import type { DateOrder } from '../../../../domain/booking/import.ts';
import { DATE_ORDERS } from '../../../../domain/booking/import.ts';
import { BadCell, orNothing } from '../../platform/tables/BadCell.ts';
import { fromCount, splitDay } from '../../platform/tables/days.ts';
import type { DecimalMark } from '../../platform/tables/numbers.ts';
import { readNumber } from '../../platform/tables/numbers.ts';
import { directionOf } from './headings.ts';

const LONGEST = 40;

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
