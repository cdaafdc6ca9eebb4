// What the previews of orders and of records have in common.
import { stringify } from 'csv-stringify/sync';
import type { Cells, ImportPreview, PreviewRow } from '../../../../domain/booking/import.ts';
import type { City } from '../../../../domain/entities/city.ts';
import { minorUnitsPerMajor } from '../../../../domain/money/minorUnits.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { translate } from '../../platform/texts/texts.ts';
import { paced } from '../../platform/work/stoppable.ts';
import { errorsOf, noticeOf, rowNotices } from './read/messages.ts';
import type { Fields } from './read/Row.ts';
import { hasFaults, type ReadFile, type ReadRow } from './read/sheet.ts';

export const previewRowOf = (read: ReadRow, language: Language): PreviewRow => ({
  row: read.row,
  cells: read.cells,
  read: {},
  errors: errorsOf(read, language),
  notices: read.known ? [] : rowNotices(read, language),
  held: Boolean(read.held),
  skipped: Boolean(read.skip),
  known: Boolean(read.known),
  ...{ location: null, warnings: [], can_ask: false, window_start_at: null, window_end_at: null },
});

export const aboutFile = (
  { columns, dates, remarks }: ReadFile,
  language: Language,
): Pick<ImportPreview, 'columns' | 'dates' | 'notices'> => ({
  columns,
  dates,
  notices: remarks.map((remark) => noticeOf(remark, language)),
});

const joined = (separator: string, ...parts: unknown[]): string | undefined =>
  parts.filter(Boolean).join(separator) || undefined;

/** Makes what puts the person, the address and the money of an order or a record into words. */
export function worderFor({ currency }: City, language: Language): (values: Fields) => Cells {
  const format = new Intl.NumberFormat(language, { style: 'currency', currency });
  const money = (amount: unknown): string | undefined =>
    typeof amount === 'number' && amount > 0
      ? format.format(amount / minorUnitsPerMajor(currency))
      : undefined;
  return (values) => ({
    name: joined(' ', values.first_name, values.last_name),
    address_line_1: joined(', ', values.address_line_1, values.address_line_2, values.postal_code),
    phone: joined('', values.phone ?? values.mobile),
    cash_due: money(values.cash_due) ?? '',
    delivery_fee: money(values.delivery_fee),
  });
}

const CSV = { record_delimiter: 'windows', quoted_match: /[\r\n;\t]/, escape_formulas: true } as const;

export const csvOf = (headings: string[], delimiter: string): string =>
  stringify([headings], { ...CSV, delimiter, bom: true });

/** The rows that have errors, as they were sent, after a column of reasons. Mended, it can be imported. */
export async function* badRowsCsv(
  { headings, rows }: ReadFile,
  language: Language,
  delimiter: string,
): AsyncGenerator<string> {
  yield csvOf([translate(language, 'import.problem'), ...headings], delimiter);
  for await (const row of paced(rows.filter(hasFaults))) {
    const reasons = errorsOf(row, language).map(({ field, message }) => `${field}: ${message}`);
    const source: string[][] = JSON.parse(row.source);
    yield stringify(
      source.map((values) => [reasons.join('; '), ...values]),
      { ...CSV, delimiter },
    );
  }
}
