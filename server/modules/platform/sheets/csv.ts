import { stringify } from 'csv-stringify/sync';
import { type Cell, type Sheet, WallClock } from './sheet.ts';

const OPTIONS = { record_delimiter: 'windows', quoted_match: /[\r\n;\t]/ } as const;

/** What a spreadsheet would run as a formula, or read as a number and strip of its leading noughts. */
const MISREAD = /^([=+\-@\t\r＝＋－＠]|0\d+$)/;

/** The library's own escaping takes a negative number for a formula, and excepting each one doubles an export's time. */
function textOf(cell: Cell): string {
  if (typeof cell === 'string') return MISREAD.test(cell) ? `'${cell}` : cell;
  if (cell instanceof WallClock)
    return new Date(cell.milliseconds).toISOString().slice(0, 16).replace('T', ' ');
  return String(cell ?? '');
}

export async function* asCsv({ headings, batches }: Sheet): AsyncGenerator<string> {
  yield stringify([headings], { ...OPTIONS, bom: true });
  for await (const rows of batches)
    yield stringify(
      rows.map((cells) => cells.map(textOf)),
      OPTIONS,
    );
}
