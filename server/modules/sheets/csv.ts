import { stringify } from 'csv-stringify/sync';
import { type Sheet, WallClock } from './sheet.ts';

const OPTIONS: Parameters<typeof stringify>[1] = {
  record_delimiter: 'windows',
  quoted_match: /[\r\n;\t]/,
  escape_formulas: true,
  cast: {
    // A negative number is no formula.
    number: (value) => ({ value: String(value), escape_formulas: false }),
    // A spreadsheet would drop the noughts that a postcode or a code begins with.
    string: (value) => (/^0\d+$/.test(value) ? `'${value}` : value),
    object: (value) =>
      value instanceof WallClock
        ? new Date(value.milliseconds).toISOString().slice(0, 16).replace('T', ' ')
        : '',
  },
};

export async function* asCsv({ headings, batches }: Sheet): AsyncGenerator<string> {
  yield stringify([headings], { ...OPTIONS, bom: true });
  for await (const rows of batches) yield stringify(rows, OPTIONS);
}
