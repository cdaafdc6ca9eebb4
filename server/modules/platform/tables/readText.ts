import chardet from 'chardet';
import { CsvError, parse } from 'csv-parse/sync';
import iconv from 'iconv-lite';
import { MOST_CELLS, MOST_ROWS } from '../../../../domain/booking/importFile.ts';
import { Refusal } from '../refusals/refusal.ts';
import type { IsKnown } from './header.ts';
import { best, refuseLargeTable, TOP_ROWS } from './header.ts';
import { tooManyCells, tooManyRows } from './tooLarge.ts';

const SEPARATORS = [',', ';', '\t', '|'];
const CSV = {
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  record_delimiter: ['\r\n', '\n', '\r'],
};
const TOP_CHARACTERS = 100_000;
/** Telling an encoding takes a third of a second for each megabyte. */
const SAMPLE_BYTES = 512 * 1024;
const [LINE_FEED, RETURN, SPACE, QUOTE] = Buffer.from('\n\r "');
/** Twice the limit leaves room for a file with an empty line after each row. */
const MOST_LINES = 2 * (MOST_ROWS + TOP_ROWS);

const topRows = (text: string, delimiter?: string): string[][] =>
  parse(text.slice(0, TOP_CHARACTERS), { ...CSV, delimiter, to: TOP_ROWS, skip_records_with_error: true });

/** Rows with no headings may have more commas in their addresses than they have columns. */
function separatorOf(text: string, isKnown: IsKnown): string {
  const lines = text
    .slice(0, TOP_CHARACTERS)
    .split(/[\r\n]+/, TOP_ROWS)
    .filter((line) => line.trim());
  const inEveryLine = ['\t', ';'].find((each) => lines.every((line) => line.includes(each)));
  const hasNoHeadings = (each: string): boolean =>
    !topRows(text, each).some((row) => row.filter(isKnown).length > 1);
  const likeliest = best(SEPARATORS, (each) => topRows(text, each), isKnown) ?? ',';
  return inEveryLine && inEveryLine !== likeliest && hasNoHeadings(likeliest) ? inEveryLine : likeliest;
}

/** A fiftieth of the time that parsing takes. The signs that it looks for are the same bytes in any encoding. */
function measure(bytes: Buffer, separator: number): { filledRows: number; cells: number } {
  let [filledRows, cells] = [0, 0];
  let [isQuoted, mayOpen, isFilled] = [false, true, false];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE && (isQuoted || mayOpen)) [isQuoted, mayOpen] = [!isQuoted, true];
    else if (byte === 0 || byte === SPACE) continue;
    else if (isQuoted || (byte !== separator && byte !== LINE_FEED && byte !== RETURN)) {
      if (!isFilled) filledRows++;
      isFilled = true;
      mayOpen = false;
    } else {
      mayOpen = true;
      if (byte === separator) cells++;
      else isFilled = false;
    }
  }
  return { filledRows, cells: cells + filledRows };
}

/** Quick enough to come before a thread is started. */
export function refuseLargeText(bytes: Buffer, isKnown: IsKnown): void {
  const top = bytes.toString('utf8', 0, TOP_CHARACTERS).replaceAll('\0', '');
  const separator = separatorOf(top, isKnown);
  const { filledRows, cells } = measure(bytes, separator.charCodeAt(0));
  refuseLargeTable(topRows(top, separator), filledRows, isKnown);
  if (cells > MOST_CELLS) throw tooManyCells();
}

/** Encodings differ only beyond ASCII, so a long file is judged from where that begins. */
function sampleOf(bytes: Buffer): Buffer {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - SAMPLE_BYTES / 2);
  return bytes.length <= SAMPLE_BYTES ? bytes : bytes.subarray(start, start + SAMPLE_BYTES);
}

export function readText(bytes: Buffer, isKnown: IsKnown): { rows: string[][]; hasDecimalPoint: boolean } {
  const encoding = chardet.detect(sampleOf(bytes)) ?? '';
  if (!iconv.encodingExists(encoding)) throw new Refusal(422, 'import_not_a_table');
  const text = iconv.decode(bytes, encoding);
  if (text.includes('\0')) throw new Refusal(422, 'import_not_a_table');

  refuseLargeText(bytes, isKnown);
  const delimiter = separatorOf(text, isKnown);
  try {
    const rows: string[][] = parse(text, { ...CSV, delimiter, to: MOST_LINES, skip_empty_lines: false });
    if (rows.length === MOST_LINES) throw tooManyRows();
    return { rows, hasDecimalPoint: delimiter === ',' };
  } catch (error) {
    throw error instanceof CsvError
      ? new Refusal(422, 'import_bad_quote', { row: Number(error.records) + 1 })
      : error;
  }
}
