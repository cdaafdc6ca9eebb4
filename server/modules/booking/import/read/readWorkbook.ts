import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { inflateRawSync } from 'node:zlib';
import { zipSync } from 'fflate';
import readXlsx from 'read-excel-file/node';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { LARGEST_UNPACKED, MOST_CELLS, MOST_ROWS } from '../../../../../domain/booking/importFile.ts';
import { Refusal } from '../../../platform/refusals/refusal.ts';
import { best, refuseLargeTable, TOP_ROWS } from '../../../platform/tables/header.ts';
import { tooManyCells, tooManyRows, unpacksTooLarge } from '../../../platform/tables/tooLarge.ts';
import { isKnownHeading } from './columns.ts';

type Parts = Record<string, Buffer>;

/** A workbook has a handful, and one more for each picture. */
const MOST_PARTS = 5000;
const SHEET_PART = /worksheets\/[^/]+\.xml$/;

export const isWorkbook = (bytes: Buffer): boolean => bytes.toString('latin1', 0, 4) === 'PK\x03\x04';

function refuseAsNoTable(error: unknown): never {
  throw error instanceof Refusal ? error : new Refusal(422, 'import_not_a_table');
}

async function unpackPart(zip: ZipFile, entry: Entry): Promise<Buffer> {
  const open = promisify<Entry, yauzl.ZipFileOptions, NodeJS.ReadableStream>(zip.openReadStream.bind(zip));
  const packed = await buffer(await open(entry, { decodeFileData: false } as yauzl.ZipFileOptions));
  const size = entry.uncompressedSize;
  try {
    const part = entry.isCompressed()
      ? inflateRawSync(packed, { maxOutputLength: size + 1, chunkSize: size + 64 })
      : packed;
    if (part.length <= size) return part;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_BUFFER_TOO_LARGE') throw error;
  }
  throw unpacksTooLarge();
}

/** Goes by the sizes that the parts declare. None is later unpacked beyond its own. */
export async function refuseLargeZip(bytes: Buffer): Promise<{ zip: ZipFile; entries: Entry[] }> {
  const entries: Entry[] = [];
  const open = promisify<Buffer, yauzl.Options, ZipFile>(yauzl.fromBuffer);
  const zip = await open(bytes, { validateEntrySizes: false }).catch(refuseAsNoTable);
  if (zip.entryCount > MOST_PARTS) throw unpacksTooLarge();
  await once(
    zip.on('entry', (entry) => entries.push(entry)),
    'end',
  ).catch(refuseAsNoTable);
  if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > LARGEST_UNPACKED)
    throw unpacksTooLarge();
  return { zip, entries };
}

async function unpack(bytes: Buffer): Promise<Parts> {
  const { zip, entries } = await refuseLargeZip(bytes);
  const parts: Parts = {};
  for (const entry of entries)
    if (/\.(xml|rels)$/.test(entry.fileName)) parts[entry.fileName] = await unpackPart(zip, entry);
  return parts;
}

/** The library reads `#REF!` and its like as an empty cell, which would lose a weight or cash without a word. */
function errorsAsText(xml: Buffer): Buffer {
  if (!xml.includes(' t="e"')) return xml;
  return Buffer.from(xml.toString().replace(/(<(?:\w+:)?c(?: [^<>]*)?) t="e"/g, '$1 t="str"'));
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

interface Sheet {
  rows: string[][];
  /** The names of those that hold anything, and were not read. */
  otherSheets: string[];
}

/** Of several sheets, the one with the most headings that we know. */
async function bestSheet(parts: Parts): Promise<Sheet> {
  const zip = zipSync(parts, { level: 0 });
  const sheets = await readXlsx(Buffer.from(zip.buffer, zip.byteOffset, zip.length));
  const textsOf = (rows: unknown[][]): string[][] => rows.map((row) => row.map(cellText));
  const chosen = best(sheets, ({ data }) => textsOf(data.slice(0, TOP_ROWS)), isKnownHeading);
  return {
    rows: textsOf(chosen?.data ?? []),
    otherSheets: sheets.filter((each) => each !== chosen && each.data.length > 0).map(({ sheet }) => sheet),
  };
}

const columnNumber = (letters: string): number =>
  [...letters].reduce((number, letter) => 26 * number + letter.charCodeAt(0) - 64, 0);

/** The library fills in every cell up to the last row and column that hold a value, however few do. */
function measure(xml: string): { filledRows: number; cells: number } {
  let [filledRows, lastRow, lastColumn, isFilled] = [0, 0, '', false];
  const marks =
    /<(?:\w+:)?(?:row[ >]|c(?: (?:[^<>]{0,99}? )??r="([A-Z]{1,3})(\d+)"[^<>]{0,99}| [^<>]{0,99})?(?<!\/)>\s*<(?!\/))/g;
  for (const [mark, column = '', row = 0] of xml.matchAll(marks)) {
    const isCell = mark.endsWith('<');
    if (isCell && !isFilled && ++filledRows > MOST_ROWS + TOP_ROWS) throw tooManyRows();
    isFilled = isCell;
    lastRow = Math.max(lastRow, Number(row));
    if (column.length > lastColumn.length || (column.length === lastColumn.length && column > lastColumn))
      lastColumn = column;
  }
  return { filledRows, cells: lastRow * columnNumber(lastColumn) };
}

/** A sheet with only its first `rows` rows. */
function cutShort(sheet: Buffer, rows: number): Buffer {
  const xml = sheet.toString('latin1');
  let count = 0;
  for (const { index } of xml.matchAll(/<(?:\w+:)?row[ >]/g))
    if (count++ === rows)
      return Buffer.concat([
        sheet.subarray(0, index),
        sheet.subarray(xml.lastIndexOf('<', xml.lastIndexOf('sheetData>'))),
      ]);
  return sheet;
}

async function refuseLargeSheets(parts: Parts): Promise<void> {
  const sheets = Object.entries(parts).filter(([name]) => SHEET_PART.test(name));
  let allCells = 0;
  for (const [name, sheet] of sheets) {
    const { filledRows, cells } = measure(sheet.toString('latin1'));
    allCells += cells;
    if (allCells > MOST_CELLS) throw tooManyCells();
    if (filledRows <= MOST_ROWS + 1) continue;

    // So near the limit, it depends on where the header is.
    const tops = sheets.map(([other, xml]) => [other, cutShort(xml, other === name ? TOP_ROWS : 0)]);
    const { rows } = await bestSheet({ ...parts, ...Object.fromEntries(tops) });
    refuseLargeTable(rows, filledRows, isKnownHeading);
  }
}

export async function readWorkbook(bytes: Buffer): Promise<Sheet> {
  try {
    const parts = await unpack(bytes);
    await refuseLargeSheets(parts);
    for (const [name, part] of Object.entries(parts)) parts[name] = errorsAsText(part);
    return await bestSheet(parts);
  } catch (error) {
    return refuseAsNoTable(error);
  }
}
