import chardet from 'chardet';
import { CsvError, parse } from 'csv-parse/sync';
import { type Unzipped, unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import readWorkbook from 'read-excel-file/node';
import {
  LARGEST_FILE,
  LARGEST_UNPACKED,
  MOST_COLUMNS,
  MOST_ROWS,
} from '../../../../../domain/booking/import.ts';
import { Refusal } from '../../../platform/refusals/refusal.ts';
import { isKnownHeading } from './columns.ts';

export interface FileTable {
  headings: string[];
  /** Without the empty ones. `row` is the number that a spreadsheet shows. */
  rows: { row: number; values: string[] }[];
  /** In a workbook, or where commas part the columns, `1.250` is not a thousand. */
  hasDecimalPoint: boolean;
}

const SEPARATORS = [',', ';', '\t', '|'];
/** How far down the header may be. */
const TOP_ROWS = 50;
const MEGABYTE = 1024 * 1024;

export const fileTooLarge = (): Refusal =>
  new Refusal(413, 'import_too_large', { limit: LARGEST_FILE / MEGABYTE });
export const unpacksTooLarge = (): Refusal =>
  new Refusal(413, 'import_unpacks_too_large', { limit: LARGEST_UNPACKED / MEGABYTE });

/** The header is the row with the most headings that we know, or else the first of the fullest. */
function findHeader(rows: readonly string[][]): { index: number; score: number } {
  const scores = rows.slice(0, TOP_ROWS).map((values) => {
    const filled = values.slice(0, MOST_COLUMNS).filter((value) => value.trim());
    const known = filled.filter(isKnownHeading).length;
    return (known > 1 ? known * MOST_COLUMNS : known / 2) + filled.length;
  });
  const score = Math.max(0, ...scores);
  return { index: scores.indexOf(score), score };
}

const best = <T>(candidates: readonly T[], rowsOf: (candidate: T) => string[][]): T | undefined =>
  candidates
    .map((candidate) => ({ candidate, ...findHeader(rowsOf(candidate)) }))
    .sort((a, b) => b.score - a.score)[0]?.candidate;

const CSV = {
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  record_delimiter: ['\r\n', '\n', '\r'],
};

function readText(bytes: Buffer): { rows: string[][]; hasDecimalPoint: boolean } {
  const encoding = chardet.detect(bytes) ?? '';
  if (!iconv.encodingExists(encoding)) throw new Refusal(422, 'import_not_a_table');
  const text = iconv.decode(bytes, encoding);
  if (text.includes('\0')) throw new Refusal(422, 'import_not_a_table');
  const top = text.slice(0, 100_000);
  const delimiter = best(SEPARATORS, (each) =>
    parse(top, { ...CSV, delimiter: each, to: TOP_ROWS, skip_records_with_error: true }),
  );
  try {
    // Twice the limit leaves room for a file with an empty line after each row.
    const to = 2 * (MOST_ROWS + TOP_ROWS);
    const rows: string[][] = parse(text, { ...CSV, delimiter, to, skip_empty_lines: false });
    if (rows.length === to) throw new Refusal(413, 'import_too_many_rows', { limit: MOST_ROWS });
    return { rows, hasDecimalPoint: delimiter === ',' };
  } catch (error) {
    throw error instanceof CsvError
      ? new Refusal(422, 'import_bad_quote', { row: Number(error.records) + 1 })
      : error;
  }
}

/** A workbook's dates are wall-clock times, which the library gives as UTC. A bare time falls in 1899. */
function cellText(value: unknown): string {
  if (!(value instanceof Date)) return String(value ?? '');
  const [day = '', time = ''] = new Date(Math.round(value.getTime() / 1000) * 1000)
    .toISOString()
    .split(/[T.]/);
  if (day < '1905') return time;
  return time === '00:00:00' ? day : `${day} ${time}`;
}

/** Unpacked here, where no part can grow past the size that it declares. */
function unpack(bytes: Buffer): Unzipped {
  let total = 0;
  return unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      total += originalSize;
      if (total > LARGEST_UNPACKED) throw unpacksTooLarge();
      return /\.(xml|rels)$/.test(name);
    },
  });
}

/** The library reads `#REF!` and its like as an empty cell, which would lose a weight or cash without a word. */
function errorsAsText(part: Uint8Array): Uint8Array {
  const xml = Buffer.from(part.buffer, part.byteOffset, part.length);
  if (!xml.includes(' t="e"')) return part;
  return Buffer.from(xml.toString().replace(/(<(?:\w+:)?c(?: [^<>]*)?) t="e"/g, '$1 t="str"'));
}

function checkedWorkbook(bytes: Buffer): Buffer {
  const parts = Object.entries(unpack(bytes)).map(([name, part]) => [name, errorsAsText(part)]);
  return Buffer.from(zipSync(Object.fromEntries(parts), { level: 0 }));
}

/** Of several sheets, the one that looks most like orders. */
async function readSheet(bytes: Buffer): Promise<{ rows: string[][]; hasDecimalPoint: boolean }> {
  try {
    const sheets = await readWorkbook(checkedWorkbook(bytes));
    const texts = sheets.map(({ data }) => data.map((row) => row.map(cellText)));
    return { rows: best(texts, (rows) => rows) ?? [], hasDecimalPoint: true };
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(422, 'import_not_a_table');
  }
}

const tidy = (value: string): string =>
  value.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ').trim().normalize();

export const isWorkbook = (bytes: Buffer): boolean => bytes.toString('latin1', 0, 4) === 'PK\x03\x04';

export async function readTable(bytes: Buffer): Promise<FileTable> {
  if (bytes.length > LARGEST_FILE) throw fileTooLarge();
  if (!/\S/.test(bytes.toString('latin1'))) throw new Refusal(422, 'import_empty');
  const { rows: all, hasDecimalPoint } = isWorkbook(bytes) ? await readSheet(bytes) : readText(bytes);
  const { index } = findHeader(all);
  const headings = (all[index] ?? []).map(tidy);
  if (headings.length > MOST_COLUMNS)
    throw new Refusal(413, 'import_too_many_columns', { limit: MOST_COLUMNS });

  const isHeaderAgain = (values: string[]): boolean =>
    headings.every((heading, at) => heading === values[at]);
  const rows = all
    .map((values, at) => ({ row: at + 1, values: values.map(tidy) }))
    .filter(({ row, values }) => row > index + 1 && values.some(Boolean) && !isHeaderAgain(values));
  if (rows.length > MOST_ROWS) throw new Refusal(413, 'import_too_many_rows', { limit: MOST_ROWS });
  if (!headings.some(Boolean)) throw new Refusal(422, 'import_empty');
  return { headings, rows, hasDecimalPoint };
}
