import { stringify } from 'csv-stringify/sync';
import { type CsvMarks, PLAIN_MARKS } from './csvMarks.ts';
import { type Cell, type Sheet, WallClock } from './sheet.ts';

const OPTIONS = { record_delimiter: 'windows', quoted_match: /[\r\n;\t]/ } as const;

/** What a spreadsheet would run as a formula. */
const FORMULA = /^[=+\-@\t\r＝＋－＠]/;
/** That, or what it would read as a number and strip of its leading noughts. */
const MISREAD = new RegExp(`${FORMULA.source}|^0\\d+$`);

/** The library's own escaping takes a negative number for a formula, and excepting each one doubles an export's time. */
function textOf(cell: Cell, misread: RegExp, decimal: string): string {
  if (typeof cell === 'string') return misread.test(cell) ? `'${cell}` : cell;
  if (cell instanceof WallClock)
    return new Date(cell.milliseconds).toISOString().slice(0, 16).replace('T', ' ');
  return String(cell ?? '').replace('.', decimal);
}

export async function* asCsv(
  { headings, batches, isForImport }: Sheet,
  readers: CsvMarks = PLAIN_MARKS,
): AsyncGenerator<string> {
  const misread = isForImport ? FORMULA : MISREAD;
  const { separator, decimal } = isForImport ? PLAIN_MARKS : readers;
  const options = { ...OPTIONS, delimiter: separator };
  yield stringify([headings], { ...options, bom: true });
  for await (const rows of batches)
    yield stringify(
      rows.map((cells) => cells.map((cell) => textOf(cell, misread, decimal))),
      options,
    );
}
