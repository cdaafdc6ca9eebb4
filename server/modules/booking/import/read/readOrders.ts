import type { Cells } from '../../../../../domain/booking/import.ts';
import type { ImportField } from '../../../../../domain/booking/importFile.ts';
import type { OrderInput } from '../../../../../domain/orders/input.ts';
import { pastWindowsOf } from '../../../../../domain/orders/times.ts';
import { addDays, dayStart, localDay } from '../../../../../domain/time/localTime.ts';
import { Refusal } from '../../../platform/refusals/refusal.ts';
import { orNothing } from '../../../platform/tables/BadCell.ts';
import type { Dates } from './dates.ts';
import { lookOf } from './guessColumns.ts';
import type { Faults, Row } from './Row.ts';
import { readRow } from './readRow.ts';
import { type FileTable, readTable } from './readTable.ts';
import {
  fileOf,
  hasFaults,
  outcomesFor,
  type ReadFile,
  type ReadOptions,
  type ReadRow,
  type Sheet,
  sheetOf,
} from './sheet.ts';

export interface OrderRow extends ReadRow {
  /** Null if it has faults, or is held or skipped. */
  order: OrderInput | null;
  /** How a row that is held was read. */
  asRead?: OrderInput;
  /** Faults that count only if its order has not been made yet. */
  passed?: Faults;
}
export type OrdersFile = ReadFile<OrderRow>;

const ADDRESS = ['address_line_1', 'postal_code'] as const;
/** Of the whole order, though an export may give each line its own. */
const OF_ORDER: readonly ImportField[] = [
  'weight',
  'weight_g',
  'weight_lb',
  'cash_due',
  'parcels',
  'barcodes',
  'day',
  'window',
];

function join(first: Row, line: Row): void {
  for (const field of OF_ORDER)
    if (
      line.own[field] &&
      first.own[field] &&
      line.own[field] !== first.own[field] &&
      first.cells[field] === first.own[field]
    )
      first.doubts[field] = ['lines_differ', { row: line.number }];
  const joined = (field: 'note' | 'extra'): string | undefined => {
    const [ours, theirs] = [first.cells[field], line.cells[field]];
    return ours && theirs && ours.length < 10_000 && !ours.includes(theirs)
      ? `${ours}\n${theirs}`
      : (ours ?? theirs);
  };
  const [note, extra] = [joined('note'), joined('extra')];
  first.lines.push(line.cells);
  first.source.push(...line.source);
  first.cells = { ...line.cells, ...first.cells, ...(note && { note }), ...(extra && { extra }) };
  Object.assign(first.faults, line.faults);
  Object.assign(first.doubts, line.doubts);
}

/** A shop's export has a row for each item, in any order. Any other repeat of an id is a mistake. */
function gather(rows: readonly Row[]): Row[] {
  const firsts = new Map<string, Row>();
  let latest: Row | undefined;
  return rows.filter((row) => {
    const { external_id: id, item_name } = row.cells;
    // Some exports fill in nothing but the item on an order's later rows.
    const isOnlyItem = item_name && Object.keys(row.cells).every((field) => /^item_|^extra$/.test(field));
    const first = id ? firsts.get(id) : isOnlyItem ? latest : undefined;
    latest = first ?? row;
    if (id && !first) firsts.set(id, row);
    if (!first) return true;
    const agrees = ADDRESS.every((field) => {
      const [own, other] = [row.cells[field], first.cells[field]];
      return !own || !other || own === other || first.own[field] === own;
    });
    if (item_name && agrees) join(first, row);
    else row.faults.external_id = ['id_in_row', { row: first.number }];
    return !item_name || !agrees;
  });
}

/** With no clock, as on the command line, yesterday's file may be looked at, but a slip of the year is still caught. */
const DAYS_BACK_WITHOUT_CLOCK = 180;
const DAYS_AHEAD = 300;

function dateChecker({ now, day, time_zone }: ReadOptions): (row: Row, order: OrderInput) => void {
  const today = now ? localDay(now, time_zone) : day;
  const [begins, oldest, furthest] = [0, now ? 0 : -DAYS_BACK_WITHOUT_CLOCK, DAYS_AHEAD].map((days) =>
    dayStart(addDays(today, days), time_zone),
  ) as [string, string, string];
  return (row, { window_end_at, window_start_at, job_at, deadline_at }) => {
    const last = window_end_at ?? window_start_at ?? deadline_at ?? job_at;
    if (!last || (last >= begins && last <= furthest)) return;
    const field = (['day', 'window', 'window_end_at', 'window_start_at', 'deadline_at'] as const).find(
      (each) => row.cells[each],
    );
    const remarks = last < oldest ? row.doubts : row.guesses;
    remarks[field ?? 'job_at'] = [last < begins ? 'day_gone' : 'day_far', { day: localDay(last, time_zone) }];
  };
}

const namesDay = (cells: Cells, dates: Dates): boolean =>
  [cells.day, cells.window, cells.window_start_at, cells.window_end_at, cells.job_at, cells.deadline_at].some(
    (text) => orNothing(() => dates.dayIn(text)),
  );

/** A row with neither an id nor a date of its own is a new order on another day. */
function dayOfPrint({ own }: Row, { conventions: { dates } }: Sheet, day: string): string | undefined {
  if (own.external_id || namesDay(own, dates)) return undefined;
  return orNothing(() => own.day && dates.day(own.day).day) || day;
}

/** Under "Round of Thursday 14 January", rows with no day are for that one. A day gone by is only when it was printed. */
function takeDayFromTitle(
  { titles }: FileTable,
  { rows, conventions: { dates } }: Sheet,
  today: string,
): void {
  const text = titles
    .flatMap(({ values }) => values)
    .join(' ')
    .trim()
    .slice(0, 200);
  const words = text.split(/\s+/);
  const days = words.flatMap((word, at) => {
    const tail = words.slice(at, at + 5).join(' ');
    // "Round 3-4" and "Week 45000" name no day.
    const isDay =
      lookOf([word]) === 'day' ||
      [2, 3, 5].some((count) => lookOf([words.slice(at, at + count).join(' ')]) === 'day');
    return (isDay && orNothing(() => dates.day(tail).day)) || [];
  });
  const [day] = days;
  if (!day || day <= today || new Set(days).size > 1) return;
  for (const row of rows) {
    if (row.cells.day || namesDay(row.cells, dates)) continue;
    row.cells.day = day;
    row.guesses.day = ['day_taken', { text: text.slice(0, 80), day }];
  }
}

/** Scales there may well show pounds. */
function remarkOnWeights({ conventions, rows, remarks }: Sheet): void {
  const heading = conventions.layout.get('weight')?.[0]?.heading ?? 'kg';
  if (
    conventions.country === 'US' &&
    !/kg/i.test(heading) &&
    rows.some(({ cells }) => /\d$/.test(cells.weight ?? ''))
  )
    remarks.push({ kind: 'guessed', row: null, field: 'weight', text: ['kilograms', { heading }] });
}

/** The one reader, for the console, the API and the command line. It needs no store. */
export const readOrders = async (bytes: Buffer, options: ReadOptions): Promise<OrdersFile> =>
  ordersIn(await readTable(bytes), options);

export function ordersIn(table: FileTable, options: ReadOptions): OrdersFile {
  const sheet = sheetOf(table, 'orders', options);
  const [outcomeOf, checkDate] = [outcomesFor(options), dateChecker(options)];
  remarkOnWeights(sheet);
  const gathered = gather(sheet.rows);
  takeDayFromTitle(table, { ...sheet, rows: gathered }, options.day);
  const rows = gathered.map((row): OrderRow => {
    const order = readRow(row, sheet.conventions);
    const passed = order && options.now ? pastWindowsOf(order, options.now, options.time_zone) : {};
    const hasPassed = hasFaults({ faults: passed });
    if (order && !hasPassed) checkDate(row, order);
    const outcome = outcomeOf(row, dayOfPrint(row, sheet, options.day));
    if (!order || outcome.held) return { ...outcome, order: null, asRead: order ?? undefined };
    return {
      ...outcome,
      order,

      ...(hasPassed && { passed }),
    };
  });
  return fileOf(sheet, rows);
}

/** One message for the file, where each row would have the same one. */
export function demandAddressColumn({ columns }: ReadFile): void {
  if (columns.some(({ field }) => field === 'address_line_1')) return;
  const headings = columns.map(({ heading }) => heading).join(', ');
  throw new Refusal(422, 'import_no_address', { headings: headings.replace(/\s+/g, ' ').slice(0, 300) });
}
