// What every kind of file goes through: from a table to rows of cells, and back to what became of each.

import { createHash } from 'node:crypto';
import type {
  Cells,
  Column,
  DateOrder,
  DateReading,
  ImportChoices,
  Notice,
} from '../../../../../domain/booking/import.ts';
import type { ImportKind } from '../../../../../domain/booking/importFile.ts';
import { minorUnitsPerMajor } from '../../../../../domain/money/minorUnits.ts';
import type { Instant } from '../../../../../domain/time/instants.ts';
import type { FieldFault } from '../../../platform/refusals/refusal.ts';
import type { DecimalMark } from '../../../platform/tables/numbers.ts';
import type { MapNames } from './addresses/mapNames.ts';
import { cellsOf, goesToBillingAddress, passedOver } from './cells.ts';
import { chooseLayout } from './chooseLayout.ts';
import { fieldHeaded, type Layout } from './columns.ts';
import { Dates } from './dates.ts';
import { decimalMarkOf } from './numbers.ts';
import { isTotals, isUnits, slipsIn } from './oddRows.ts';
import { type Faults, Row } from './Row.ts';
import { type FileTable, isUnheaded, type TableRow } from './readTable.ts';

export interface ReadOptions extends ImportChoices {
  country: string;
  time_zone: string;
  /** Undefined if it is not known, and then no amount is held for being in another. */
  currency?: string;
  day: string;
  /** With it, rows whose windows have passed are marked. */
  now?: Instant;
  /** Of the city's map, if it has one. */
  mapNames?: MapNames;
}

/** What holds for every row of a file. */
export interface Conventions extends Pick<ReadOptions, 'country' | 'currency' | 'time_zone' | 'mapNames'> {
  minorUnits: number;
  dates: Dates;
  mark: DecimalMark | undefined;
  layout: Layout;
}

/** A notice that is still to be put in the reader's language. */
export type Remark = Omit<Notice, 'message'> & { text: FieldFault };

export interface ReadRow {
  row: number;
  cells: Cells;
  /** By which it is known when the file comes again, however it was edited or mapped. */
  print: string;
  /** The file's own rows, as JSON, which takes a tenth of the memory. */
  source: string;
  faults: Faults;
  /** Its faults are only doubts. */
  held?: boolean;
  guesses?: Faults;
  skip?: FieldFault;
  /** It has been imported before. */
  known?: boolean;
}

export interface ReadFile<R extends ReadRow = ReadRow> {
  headings: string[];
  columns: Column[];
  dates: DateReading;
  remarks: Remark[];
  rows: R[];
}

const SAMPLES = 20;

function samplesOf(rows: readonly TableRow[], index: number): string[] {
  const samples: string[] = [];
  for (const { values } of rows) if (values[index] && samples.push(values[index]) >= SAMPLES) break;
  return samples;
}

const excerpt = (values: readonly string[]): string =>
  values.filter(Boolean).join(' · ').replace(/\s+/g, ' ').slice(0, 80);
const skipped = (text: string, { row, values }: TableRow): Remark => ({
  kind: 'skipped',
  row,
  field: null,
  text: [text, { text: excerpt(values) }],
});

/** A row of units is read as a part of the headings, so `g` under "Weight" counts. */
function withUnits(headings: readonly string[], units: TableRow | undefined): string[] {
  return headings.map((heading, at) => {
    const whole = `${heading} (${units?.values[at]?.replace(/^\W?(in|en|em) |[()[\]]/g, '') ?? ''})`;
    return units?.values[at] && fieldHeaded(whole) ? whole : heading;
  });
}

function columnRemarks(
  table: FileTable,
  columns: Column[],
  layout: Layout,
  guessed: Record<string, unknown>,
): Remark[] {
  const about = (
    kind: Remark['kind'],
    text: string,
    { heading }: { heading: string },
    more = {},
  ): Remark => ({
    kind,
    row: null,
    field: heading,
    text: [text, { heading: heading.slice(0, 100), ...more }],
  });
  return [
    ...table.otherSheets.map((heading) => ({ ...about('unread', 'other_sheet', { heading }), field: null })),
    ...columns.flatMap((column) => {
      const { heading, field, example } = column;
      if (field)
        return guessed[heading] === field
          ? about('guessed', 'column_guessed', column, { field, example })
          : [];
      return example ? about('unread', 'column_unread', column, { example }) : [];
    }),
    ...passedOver(table.rows, layout).map((source) => about('unread', 'column_second', source)),
  ];
}

/** A template may spell it out: `Delivery before (MM/DD/YYYY)`. */
function orderInHeadings(columns: readonly Column[]): DateOrder | undefined {
  const headings = columns.flatMap(({ field, heading }) => (field ? heading : [])).join('\n');
  if (/\bmm[/.-]dd[/.-]yy/i.test(headings)) return 'month_first';
  return /\b(dd|tt|jj|gg)[/.-]mm[/.-](yy|jj|aa)/i.test(headings) ? 'day_first' : undefined;
}

export interface Sheet extends Pick<ReadFile, 'headings' | 'columns' | 'remarks'> {
  rows: Row[];
  conventions: Conventions;
}

export function sheetOf(table: FileTable, kind: ImportKind, options: ReadOptions): Sheet {
  const units = table.hasHeader ? table.rows.slice(0, 1).find(isUnits) : undefined;
  const body = table.rows.filter((each) => each !== units);
  const headings = withUnits(table.headings, units);
  const samples = headings.map((_, index) => samplesOf(body, index));
  const { layout, guesses, suspects } = chooseLayout(
    { headings, hasHeader: table.hasHeader, samples },
    kind,
    options,
  );
  const fieldAt = new Map(
    [...layout].flatMap(([field, sources]) => sources.map(({ index }) => [index, field] as const)),
  );
  const columns = headings.map((heading, index) => ({
    heading,
    field: fieldAt.get(index) ?? null,
    example: samples[index]?.[0]?.slice(0, 80) ?? '',
  }));
  const remarks = [
    ...columnRemarks({ ...table, rows: body }, columns, layout, guesses),
    ...table.titles.map((title) => skipped('title_row', title)),
    ...(units ? [skipped('units_row', units)] : []),
  ];

  const slipOf = slipsIn(
    body,
    columns.map(({ field }) => field),
    table.hasCommas,
  );
  const rows = body.flatMap((given, at) => {
    const { values, cut, overflows, isLong } = slipOf(given.values);
    const [own, fix] = [cellsOf(values, layout), options.fixes?.[given.row]];
    if (at > 0 && isTotals(values, own, at === body.length - 1)) {
      remarks.push(skipped('totals_row', given));
      return [];
    }
    const row = new Row(given.row, given.values, own, fix);
    // Shopify leaves the shipping address empty only where nothing is to be sent.
    if (!fix?.address_line_1 && goesToBillingAddress(values, layout))
      (layout.has('item_ships') ? row.doubts : row.guesses).address_line_1 = 'billing_address';
    // Whoever edits a row has seen all of its cells.
    if (fix) return row;
    for (const { heading, index, field } of suspects) {
      const text = values[index]?.slice(0, 40) ?? '';
      if (!own[field] && (field === 'cash_due' ? /[1-9]/ : /\w/).test(text))
        row.doubts[field] = ['column_suspect', { heading: heading.slice(0, 100), text }];
    }
    if (overflows) row.faults.row = 'extra_cells';
    else if (cut) row.doubts[cut.field] = ['cut_at_comma', { text: cut.text }];
    else if (isLong) row.doubts.row = 'extra_cells';
    return row;
  });

  const allCells = rows.map(({ cells }) => cells);
  const { country, currency, time_zone, mapNames } = options;
  return {
    headings: table.hasHeader ? headings : headings.map((heading, at) => columns[at]?.field ?? heading),
    columns: columns.filter(({ heading, example }) => example || !isUnheaded(heading)),
    remarks,
    rows,
    conventions: {
      ...{ country, currency, time_zone, mapNames, layout },
      minorUnits: currency ? minorUnitsPerMajor(currency) : 100,
      dates: new Dates(allCells, { ...options, date_order: options.date_order ?? orderInHeadings(columns) }),
      mark: decimalMarkOf(allCells, table.hasDecimalPoint),
    },
  };
}

const isEmpty = (faults: Faults): boolean => Object.keys(faults).length === 0;

/** Makes what turns each of a file's rows, once it is read, into its outcome. `day` tells apart rows that name none. */
export function outcomesFor({ accepted = [] }: ImportChoices): (row: Row, day?: string) => ReadRow {
  const [seen, looked] = [new Map<string, number>(), new Set(accepted)];
  return ({ number, cells, source, faults, doubts, guesses, skip }, day = '') => {
    const content = source.map((values) => values.join('\t').trimEnd().toLowerCase());
    const hash = createHash('sha256')
      .update(JSON.stringify([day, content]))
      .digest('base64url')
      .slice(0, 27);
    // Two rows that say the same are two orders, so each counts its occurrence.
    seen.set(hash, (seen.get(hash) ?? 0) + 1);
    const outcome = {
      row: number,
      cells,
      print: `${hash}.${seen.get(hash)}`,
      source: JSON.stringify(source),
    };
    if (skip) return { ...outcome, faults: {}, skip };
    const open = looked.has(number) ? {} : doubts;
    return {
      ...outcome,
      faults: { ...open, ...faults },
      ...(isEmpty(faults) && !isEmpty(open) && { held: true }),
      ...(!isEmpty(guesses) && { guesses }),
    };
  };
}

export const hasFaults = ({ faults }: Pick<ReadRow, 'faults'>): boolean => !isEmpty(faults);

export function fileOf<R extends ReadRow>(
  { headings, columns, remarks, conventions }: Sheet,
  rows: R[],
): ReadFile<R> {
  const dates = conventions.dates.reading;
  const { example, assumed_day } = dates;
  const ofDates = (text: FieldFault): Remark => ({ kind: 'guessed', row: null, field: 'day', text });
  return {
    ...{ headings, columns, dates, rows },
    remarks: [
      ...remarks,
      ...(example?.day ? [ofDates(['date_order', { text: example.text, day: example.day }])] : []),
      ...(assumed_day ? [ofDates(['day_assumed', { day: assumed_day }])] : []),
    ],
  };
}
