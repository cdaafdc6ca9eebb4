import { expect, test } from 'vitest';
import { LARGEST_UNPACKED, MOST_ROWS } from '../../../domain/booking/importFile.ts';
import { isKnownHeading } from '../../../server/modules/booking/import/read/columns.ts';
import { readTable } from '../../../server/modules/booking/import/read/readTable.ts';
import { refuseLargeText } from '../../../server/modules/platform/tables/readText.ts';
import { cellXml, claiming, rowsXml, workbookOf } from '../../support/workbooks.ts';

const TOP = [['Monday’s orders'], [], ['Address', 'Tel']];
const rows = (count) => [...TOP, ...Array(count).fill(['x'])];
const text = (table) => table.map((cells) => cells.join(',')).join('\r\n');

test.each([
  ['UTF-8', (count) => Buffer.from(text(rows(count)))],
  ['UTF-16', (count) => Buffer.from(`\ufeff${text(rows(count))}`, 'utf16le')],
  ['cells of several lines', (count) => Buffer.from(`Address,Tel\n${'"a\n""b""\nc", 1\n,\n'.repeat(count)}`)],
  ['stray quotes', (count) => Buffer.from(`Address,Tel\n${'12" pizza,1\n'.repeat(count)}`)],
])('rows are counted without being parsed, in a file with %s', (_name, fileOf) => {
  expect(() => refuseLargeText(fileOf(MOST_ROWS), isKnownHeading)).not.toThrow();
  expect(() => refuseLargeText(fileOf(MOST_ROWS + 1), isKnownHeading)).toThrow('import_too_many_rows');
});

test('a workbook of the most rows is read, below a title and above formatted empty rows', async () => {
  const empty = Array.from(
    { length: 99 },
    (_, n) => `<row r="${60_000 + n}"><c r="A${60_000 + n}" s="0"/></row>`,
  );
  expect((await readTable(workbookOf(rowsXml(rows(MOST_ROWS)) + empty.join('')))).rows).toHaveLength(
    MOST_ROWS,
  );
});

test.each([
  ['import_too_many_rows', 'one row too many', () => workbookOf(rowsXml(rows(MOST_ROWS + 1)))],
  ['import_too_many_columns', 'a wide header', () => Buffer.from(`Address${',x'.repeat(500)}\n1`)],
  [
    'import_too_many_cells',
    'wide rows',
    () => Buffer.from(`Address,Tel\n${`x${','.repeat(499)}\n`.repeat(8001)}`),
  ],
  [
    'import_too_many_cells',
    'a cell far away',
    () => workbookOf(`${rowsXml(rows(1))}<row r="1048576">${cellXml('XFD1048576', 'x')}</row>`),
  ],
  ['import_unpacks_too_large', 'a bomb', () => claiming(LARGEST_UNPACKED, workbookOf(rowsXml(rows(1))))],
  [
    'import_unpacks_too_large',
    'a bomb that hides its size',
    () => claiming(999, workbookOf(' '.repeat(1e6))),
  ],
])('%s refuses %s', (code, _name, file) => expect(readTable(file())).rejects.toMatchObject({ code }));

test('a long file whose first accent comes late is still read in its encoding', async () => {
  const late = 'Müllerstraße 4 bei Jürgen Schäfer,1\n'.repeat(20);
  const file = Buffer.from(
    `Address,Tel\n${'4 Mill Lane by the old bridge,1\n'.repeat(30_000)}${late}`,
    'latin1',
  );
  expect((await readTable(file)).rows.at(-1).values[0]).toBe('Müllerstraße 4 bei Jürgen Schäfer');
});
