import type {
  Cells,
  Column,
  DateReading,
  ImportChoices,
  RowError,
} from '../../../../../domain/booking/import.ts';
import { minorUnitsPerMajor } from '../../../../../domain/money/minorUnits.ts';
import type { OrderInput } from '../../../../../domain/orders/input.ts';
import { pastWindowsOf } from '../../../../../domain/orders/times.ts';
import type { Language } from '../../../../../domain/text/languages.ts';
import type { Instant } from '../../../../../domain/time/instants.ts';
import { invalid, Refusal } from '../../../platform/refusals/refusal.ts';
import { describeRefusal } from '../../../platform/texts/texts.ts';
import { cellsOf, layoutOf } from './columns.ts';
import { Dates } from './dates.ts';
import { decimalMarkOf } from './numbers.ts';
import { type Faults, readRow } from './readRow.ts';
import type { FileTable } from './readTable.ts';
import { readTable } from './readTable.ts';

export interface ReadOptions extends ImportChoices {
  country: string;
  time_zone: string;
  currency: string;
  day: string;
  /** With it, rows whose windows have passed are marked. */
  now?: Instant;
}

export interface ReadRow {
  row: number;
  cells: Cells;
  /** Null if there are faults. */
  order: OrderInput | null;
  /** The file's own rows, kept only if there are faults. As JSON, which takes a tenth of the memory. */
  source: string;
  faults: Faults;
  /** Faults that count only if its order has not been made yet. */
  passed?: Faults;
}

export interface ReadFile {
  headings: string[];
  columns: Column[];
  dates: DateReading;
  rows: ReadRow[];
}

interface Entry {
  row: number;
  cells: Cells;
  lines: Cells[];
  source: string[][];
  faults: Faults;
}

const ADDRESS = ['address_line_1', 'postal_code'] as const;

/** A shop's export has a row for each item, in any order. Any other repeat of an id is a mistake. */
function gather(entries: readonly Entry[]): Entry[] {
  const firsts = new Map<string, Entry>();
  return entries.filter((entry) => {
    const { external_id: id, item_name } = entry.cells;
    const first = id ? firsts.get(id) : undefined;
    if (id && !first) firsts.set(id, entry);
    if (!first) return true;
    const agrees = ADDRESS.every((field) => {
      const [own, other] = [entry.cells[field], first.cells[field]];
      return !own || !other || own === other || first.lines[0]?.[field] === own;
    });
    if (!item_name || !agrees) {
      entry.faults.external_id = ['id_in_row', { row: first.row }];
      return true;
    }
    first.lines.push(...entry.lines);
    first.source.push(...entry.source);
    first.cells = { ...entry.cells, ...first.cells };
    return false;
  });
}

/** The one reader, for the console, the API and the command line. It needs no store. */
export const readOrders = async (bytes: Buffer, options: ReadOptions): Promise<ReadFile> =>
  ordersIn(await readTable(bytes), options);

export function ordersIn(table: FileTable, options: ReadOptions): ReadFile {
  const layout = layoutOf(table.headings, options.mapping);
  const entries = gather(
    table.rows.map(({ row, values }): Entry => {
      const [own, fix] = [cellsOf(values, layout), options.fixes?.[row]];
      // Every cell after a stray separator is in the wrong column.
      const hasSlipped = !fix && values.slice(table.headings.length).some(Boolean);
      const item = fix && {
        item_name: fix.item_name,
        item_quantity: fix.item_quantity,
        item_price: fix.item_price,
      };
      const line = {
        ...own,
        ...Object.fromEntries(Object.entries(item ?? {}).filter(([, text]) => text !== undefined)),
      };
      return {
        row,
        cells: { ...own, ...fix },
        lines: [line],
        source: [values],
        faults: hasSlipped ? { row: 'extra_cells' } : {},
      };
    }),
  );
  const allCells = entries.map(({ cells }) => cells);
  const conventions = {
    country: options.country,
    minorUnits: minorUnitsPerMajor(options.currency),
    dates: new Dates(allCells, options),
    mark: decimalMarkOf(allCells, table.hasDecimalPoint),
  };
  const rows = entries.map(({ row, cells, lines, source, faults }): ReadRow => {
    const read = readRow(cells, lines, conventions);
    const order = Object.keys(faults).length === 0 ? read.order : null;
    const passed = order && options.now ? pastWindowsOf(order, options.now, options.time_zone) : {};
    const hasPassed = Object.keys(passed).length > 0;
    return {
      row,
      cells,
      order,
      ...(hasPassed && { passed }),
      source: JSON.stringify(order && !hasPassed ? [] : source),
      faults: { ...faults, ...read.faults },
    };
  });
  const columns = table.headings.map((heading, index) => ({
    heading,
    field: [...layout].find(([, indexes]) => indexes.includes(index))?.[0] ?? null,
    example: table.rows.find(({ values }) => values[index])?.values[index]?.slice(0, 80) ?? '',
  }));
  return {
    headings: table.headings,
    columns: columns.filter(({ heading }) => heading),
    dates: conventions.dates.reading,
    rows,
  };
}

/** One message for the file, where each row would have the same one. */
export function demandAddressColumn({ columns }: ReadFile): void {
  if (columns.some(({ field }) => field === 'address_line_1')) return;
  const headings = columns.map(({ heading }) => heading).join(', ');
  throw new Refusal(422, 'import_no_address', { headings: headings.replace(/\s+/g, ' ').slice(0, 300) });
}

export function errorsOf({ row, faults }: Pick<ReadRow, 'row' | 'faults'>, language: Language): RowError[] {
  if (Object.keys(faults).length === 0) return [];
  const { errors } = describeRefusal(invalid(faults), language);
  return Object.entries(errors).map(([field, message]) => ({ row, field, message }));
}
