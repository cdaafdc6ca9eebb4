import type { Point } from '../geo/points.ts';
import type { GeoWarning } from '../orders/placement.ts';
import type { Instant } from '../time/instants.ts';

/** What a column of an orders file can hold. */
export const IMPORT_FIELDS = [
  ...(['external_id', 'reference', 'name', 'first_name', 'last_name', 'phone', 'email'] as const),
  ...(['house_number', 'address_line_1', 'address_line_2', 'postal_code', 'country'] as const),
  ...(['lat', 'lng', 'location', 'day', 'window_start_at', 'window_end_at', 'window'] as const),
  ...(['job_at', 'deadline_at', 'service_minutes', 'weight', 'weight_g', 'weight_lb', 'cash_due'] as const),
  ...(['parcels', 'barcodes', 'note', 'item_name', 'item_quantity', 'item_price', 'assign_policy'] as const),
  ...(['pickup_address', 'pickup_name', 'pickup_phone', 'pickup_note', 'pickup_window'] as const),
  ...(['status', 'cancelled_at', 'task_type'] as const),
] as const;
export type ImportField = (typeof IMPORT_FIELDS)[number];

export const DATE_ORDERS = ['day_first', 'month_first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export const LARGEST_FILE = 25 * 1024 * 1024;
export const LARGEST_UNPACKED = 100 * 1024 * 1024;
export const MOST_ROWS = 50_000;
export const MOST_COLUMNS = 500;

/** One order's text, as it stands in the file. */
export type Cells = Partial<Record<ImportField, string>>;

/** What a person says of a file, where the reader's guess will not do. */
export interface ImportChoices {
  /** By heading. Null leaves a column out. */
  mapping?: Record<string, ImportField | null>;
  /** By row number: text that replaces the file's. */
  fixes?: Record<string, Cells>;
  date_order?: DateOrder;
  /** For times that have no date. */
  day?: string;
}

export interface Column {
  heading: string;
  field: ImportField | null;
  example: string;
}

export interface DateReading {
  /** Null if there is no way to tell. */
  order: DateOrder | null;
  /** The first date that could be read either way, and the day that it was taken for. */
  example: { text: string; day: string | null } | null;
  /** The day given to times with no date, if there are any. */
  assumed_day: string | null;
  time_zone: string;
}

export interface RowError {
  /** As a spreadsheet numbers it. */
  row: number;
  field: string;
  message: string;
}

export interface PreviewRow {
  row: number;
  cells: Cells;
  errors: RowError[];
  /** Its order has been made before, so it will be skipped. */
  known: boolean;
  location: Point | null;
  warnings: GeoWarning[];
  /** The geocoder will be asked once the order is made. */
  can_ask: boolean;
  window_start_at: Instant | null;
  window_end_at: Instant | null;
}

export interface Preview {
  columns: Column[];
  dates: DateReading;
  /** Where the site is. */
  origin: Point;
  rows: PreviewRow[];
  /** New parcels for a warehouse that nothing gives a deadline but the setting, and its minutes. */
  untimed: { count: number; minutes: number } | null;
}

/** One file's way into the store. It is `stopped` by a cancel, or by a server that went down. */
export interface ImportRun {
  id: number;
  place_id: number;
  file_name: string | null;
  user_name: string | null;
  state: 'running' | 'done' | 'stopped' | 'undone';
  total: number;
  created: number;
  skipped: number;
  failed: number;
  undone: number;
  created_at: Instant;
}

export interface ImportResult extends Pick<ImportRun, 'id' | 'state' | 'created' | 'skipped'> {
  errors: RowError[];
}
