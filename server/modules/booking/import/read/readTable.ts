import { LARGEST_FILE, MOST_COLUMNS, MOST_ROWS } from '../../../../../domain/booking/importFile.ts';
import { Refusal } from '../../../platform/refusals/refusal.ts';
import { findHeader, tidy } from '../../../platform/tables/header.ts';
import { fileTooLarge, tooManyColumns, tooManyRows } from '../../../platform/tables/tooLarge.ts';
import { isKnownHeading } from './columns.ts';
import { isWorkbook, readWorkbook } from './readWorkbook.ts';

export interface FileTable {
  headings: string[];
  /** Without the empty ones. `row` is the number that a spreadsheet shows. */
  rows: { row: number; values: string[] }[];
  /** In a workbook, or where commas part the columns, `1.250` is not a thousand. */
  hasDecimalPoint: boolean;
}

export async function readTable(bytes: Buffer): Promise<FileTable> {
  if (bytes.length > LARGEST_FILE) throw fileTooLarge();
  if (!/\S/.test(bytes.toString('latin1'))) throw new Refusal(422, 'import_empty');
  const { rows: all, hasDecimalPoint } = isWorkbook(bytes)
    ? await readWorkbook(bytes)
    : (await import('../../../platform/tables/readText.ts')).readText(bytes, isKnownHeading);
  const { index } = findHeader(all, isKnownHeading);
  const headings = (all[index] ?? []).map(tidy);
  if (headings.length > MOST_COLUMNS) throw tooManyColumns();

  const isHeaderAgain = (values: string[]): boolean =>
    headings.every((heading, at) => heading === values[at]);
  for (const [at, values] of all.entries()) all[at] = values.map(tidy);
  const rows = all
    .map((values, at) => ({ row: at + 1, values }))
    .filter(({ row, values }) => row > index + 1 && values.some(Boolean) && !isHeaderAgain(values));
  if (rows.length > MOST_ROWS) throw tooManyRows();
  if (!headings.some(Boolean)) throw new Refusal(422, 'import_empty');
  return { headings, rows, hasDecimalPoint };
}
