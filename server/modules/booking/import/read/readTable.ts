import { LARGEST_FILE, MOST_COLUMNS, MOST_ROWS } from '../../../../../domain/booking/importFile.ts';
import { Refusal } from '../../../platform/refusals/refusal.ts';
import { findHeader, tidy } from '../../../platform/tables/header.ts';
import { fileTooLarge, tooManyColumns, tooManyRows } from '../../../platform/tables/tooLarge.ts';
import { isKnownHeading } from './columns.ts';
import { isAddress, isContact } from './guessColumns.ts';
import { isWorkbook, readWorkbook } from './readWorkbook.ts';

export interface TableRow {
  /** The number that a spreadsheet shows. */
  row: number;
  values: string[];
}

export interface FileTable {
  /** A column that has none is `#3`, or whichever it is. */
  headings: string[];
  hasHeader: boolean;
  /** Without the empty ones. */
  rows: TableRow[];
  /** Those above the header. */
  titles: TableRow[];
  otherSheets: string[];
  /** In a workbook, or where commas part the columns, `1.250` is not a thousand. */
  hasDecimalPoint: boolean;
  hasCommas: boolean;
}

/** A line drawn across a sheet holds no more than an empty one. */
const RULE = /^[-=_*`]*$/;

export const isUnheaded = (heading: string): boolean => /^#\d+$/.test(heading);

async function readRows(
  bytes: Buffer,
): Promise<{ rows: string[][] } & Pick<FileTable, 'otherSheets' | 'hasDecimalPoint' | 'hasCommas'>> {
  if (isWorkbook(bytes)) return { ...(await readWorkbook(bytes)), hasDecimalPoint: true, hasCommas: false };
  const text = (await import('../../../platform/tables/readText.ts')).readText(bytes, isKnownHeading);
  return { ...text, otherSheets: [], hasCommas: text.hasDecimalPoint };
}

/** The fullest row stands in for a header that we cannot tell, unless it reads as somebody's details. */
function headerIn(rows: readonly string[][]): number | undefined {
  const { index } = findHeader(rows, isKnownHeading);
  const values = (rows[index] ?? []).slice(0, MOST_COLUMNS).map(tidy);
  const isDetails = values.some(isContact) || (values.some(isAddress) && !values.some(isKnownHeading));
  return isDetails ? undefined : index;
}

export async function readTable(bytes: Buffer): Promise<FileTable> {
  if (bytes.length > LARGEST_FILE) throw fileTooLarge();
  if (!/\S/.test(bytes.toString('latin1'))) throw new Refusal(422, 'import_empty');
  const { rows: all, ...file } = await readRows(bytes);
  const index = headerIn(all);
  const width = all[index ?? findHeader(all, isKnownHeading).index]?.length ?? 0;
  if (width > MOST_COLUMNS) throw tooManyColumns();

  for (const [at, values] of all.entries()) all[at] = values.map(tidy);
  const filled = all
    .map((values, at) => ({ row: at + 1, values }))
    .filter(({ values }) => values.some((text) => !RULE.test(text)));
  if (filled.length === 0) throw new Refusal(422, 'import_empty');
  const [header, headerRow] = index === undefined ? [[], 0] : [all[index] ?? [], index + 1];
  const isHeaderAgain = (values: string[]): boolean =>
    header.length > 0 && header.every((heading, at) => heading === values[at]);
  const rows = filled.filter(({ row, values }) => row > headerRow && !isHeaderAgain(values));
  if (rows.length > MOST_ROWS) throw tooManyRows();
  return {
    ...file,
    headings: Array.from({ length: width }, (_, at) => header[at] || `#${at + 1}`),
    hasHeader: index !== undefined,
    rows,
    titles: filled.filter(({ row }) => row < headerRow),
  };
}
