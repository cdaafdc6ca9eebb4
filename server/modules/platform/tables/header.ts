import { MOST_COLUMNS, MOST_ROWS } from '../../../../domain/booking/importFile.ts';
import { tooManyColumns, tooManyRows } from './tooLarge.ts';

/** Headings are compared without case, accents, spaces or punctuation. */
export const plain = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

export const tidy = (value: string): string =>
  value.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ').trim().normalize();

/** Whether a cell is one that this kind of file is known by. */
export type IsKnown = (cell: string) => boolean;

/** How far down the header may be. */
export const TOP_ROWS = 50;

/** The header is the row with the most headings that we know, or else the first of the fullest. */
export function findHeader(rows: readonly string[][], isKnown: IsKnown): { index: number; score: number } {
  const scores = rows.slice(0, TOP_ROWS).map((values) => {
    const filled = values.slice(0, MOST_COLUMNS).filter((value) => value.trim());
    const known = filled.filter(isKnown).length;
    return (known > 1 ? known * MOST_COLUMNS : known / 2) + filled.length;
  });
  const score = Math.max(0, ...scores);
  return { index: scores.indexOf(score), score };
}

export const best = <T>(
  candidates: readonly T[],
  rowsOf: (candidate: T) => string[][],
  isKnown: IsKnown,
): T | undefined =>
  candidates
    .map((candidate) => ({ candidate, ...findHeader(rowsOf(candidate), isKnown) }))
    .sort((a, b) => b.score - a.score)[0]?.candidate;

/** From a table's first rows and a count of all that hold anything, so that the rest need not be read. */
export function refuseLargeTable(top: readonly string[][], filledRows: number, isKnown: IsKnown): void {
  const { index } = findHeader(top, isKnown);
  if ((top[index]?.length ?? 0) > MOST_COLUMNS) throw tooManyColumns();
  const aboveData = top.slice(0, index + 1).filter((values) => values.some((value) => value.trim())).length;
  if (filledRows - aboveData > MOST_ROWS) throw tooManyRows();
}
