// Apart from the shapes, so that a reader's thread can refuse a file before it has loaded them.
export const LARGEST_FILE = 25 * 1024 * 1024;
export const LARGEST_UNPACKED = 50 * 1024 * 1024;
export const MOST_ROWS = 50_000;
export const MOST_COLUMNS = 500;
/** The most rows, of a shop's widest export. */
export const MOST_CELLS = 4_000_000;

/** What a column of an orders file can hold. */
export const IMPORT_FIELDS = [
  ...(['external_id', 'reference', 'name', 'first_name', 'last_name', 'phone', 'email'] as const),
  ...(['house_number', 'address_line_1', 'address_line_2', 'postal_code', 'country'] as const),
  ...(['lat', 'lng', 'location', 'day', 'window_start_at', 'window_end_at', 'window'] as const),
  ...(['job_at', 'deadline_at', 'service_minutes', 'weight', 'weight_g', 'weight_lb', 'cash_due'] as const),
  ...(['parcels', 'barcodes', 'note', 'item_name', 'item_quantity', 'item_price', 'assign_policy'] as const),
  ...(['pickup_address', 'pickup_name', 'pickup_phone', 'pickup_note', 'pickup_window'] as const),
  ...(['pickup_window_start_at', 'pickup_window_end_at', 'ready_at', 'volume_l', 'volume_m3'] as const),
  ...(['status', 'cancelled_at', 'task_type'] as const),
] as const;
export type ImportField = (typeof IMPORT_FIELDS)[number];
