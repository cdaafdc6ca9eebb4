import { buffer } from 'node:stream/consumers';
import { strFromU8, unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { WallClock } from '../../../server/modules/platform/sheets/sheet.ts';
import { asXlsx } from '../../../server/modules/platform/sheets/xlsx.ts';

test('text stays text, whatever it looks like', async () => {
  const texts = ['=1+1', '+447700900123', '007', '<b>&"', 'Zoë 🚚', 'two\nlines'];
  const row = [...texts, 'bell\u0007', -2.5, new WallClock(Date.UTC(2027, 0, 12, 18))];
  const file = await buffer(asXlsx({ headings: ['A'], batches: [[row]] }));
  const [{ data }] = await readWorkbook(file);
  expect(data[1]).toEqual([...texts, 'bell', -2.5, new Date('2027-01-12T18:00Z')]);
  expect(strFromU8(unzipSync(file)['xl/worksheets/sheet1.xml'])).not.toContain('<f>');
});

test('rows past a sheet’s end go on in another, under the same headings', async () => {
  const file = await buffer(
    asXlsx(
      {
        headings: ['N'],
        batches: [
          [[1], [2], [3]],
          [[4], [5]],
        ],
      },
      3,
    ),
  );
  const sheets = await readWorkbook(file);
  expect(sheets.map(({ data }) => data.flat())).toEqual([
    ['N', 1, 2],
    ['N', 3, 4],
    ['N', 5],
  ]);
});

test('a long sheet starts to go out before its rows have been read', async () => {
  let read = 0;
  function* batches() {
    for (; read < 100_000; read++) yield [[`Row ${read}`]];
  }
  const chunks = asXlsx({ headings: ['A'], batches: batches() });
  await chunks.next();
  await chunks.return();
  expect(read).toBeLessThan(5000);
});
