// Apart from the shapes, so that a reader's thread can refuse a file before it has loaded them.
export const LARGEST_FILE = 25 * 1024 * 1024;
export const LARGEST_UNPACKED = 50 * 1024 * 1024;
export const MOST_ROWS = 50_000;
export const MOST_COLUMNS = 500;
/** The most rows, of a shop's widest export. */
export const MOST_CELLS = 4_000_000;

/** Each is the path of its list in the console, and of its import in the API. */
export const RECORD_KINDS = [
  'drivers',
  'companies',
  'places',
  'customers',
  'vehicles',
  'standing_orders',
] as const;
export type RecordKind = (typeof RECORD_KINDS)[number];
export type ImportKind = 'orders' | RecordKind;

/** The policy's subject. */
export const subjectOf = <K extends ImportKind>(kind: K): Exclude<K, 'drivers'> | 'users' =>
  kind === 'drivers' ? 'users' : (kind as Exclude<K, 'drivers'>);

const PERSON = ['name', 'first_name', 'last_name', 'phone', 'email'] as const;
const ADDRESS = [
  'house_number',
  'address_line_1',
  'address_line_2',
  'town',
  'postal_code',
  'country',
] as const;
const PIN = ['lat', 'lng', 'location'] as const;
const WINDOW = ['window_start_at', 'window_end_at', 'window', 'job_at', 'service_minutes'] as const;
const LOAD = ['weight', 'weight_g', 'weight_lb', 'cash_due', 'parcels'] as const;

/** What a column of each kind of file can hold. `extra` goes into the note under its heading. */
const FIELDS_OF = {
  orders: [
    ...(['external_id', 'reference', ...PERSON, 'company', ...ADDRESS, ...PIN, 'day', 'end_day'] as const),
    ...([...WINDOW, 'deadline_at', ...LOAD, 'barcodes', 'note', 'extra', 'attributes'] as const),
    ...(['item_name', 'item_quantity', 'item_price', 'item_status', 'item_ships', 'assign_policy'] as const),
    ...(['pickup_address', 'pickup_name', 'pickup_phone', 'pickup_note', 'pickup_window'] as const),
    ...(['pickup_window_start_at', 'pickup_window_end_at', 'ready_at', 'volume_l', 'volume_m3'] as const),
    ...(['status', 'cancelled_at', 'shipped_at', 'task_type', 'shipping_method', 'payment_status'] as const),
    ...(['payment_method', 'total', 'outstanding', 'refunded', 'currency'] as const),
  ],
  drivers: [
    ...PERSON,
    'transport_type',
    'capacity',
    'language',
    'bank_account',
    'bank_code',
    'tax_id',
    'status',
  ],
  companies: [
    ...(['company', 'contact', 'phone', 'email', ...ADDRESS] as const),
    ...(['delivery_fee', 'billing_email', 'tax_id', 'payment_terms_days', 'language'] as const),
  ],
  places: ['site', 'company', 'external_id', 'contact', 'phone', 'email', ...ADDRESS, ...PIN, 'warehouse'],
  customers: [...PERSON, 'company', ...ADDRESS, ...PIN, 'payment_method', 'reference', 'service_minutes'],
  vehicles: ['plate', 'title', 'transport_type', 'driver', 'capacity', 'volume_l', 'volume_m3', 'parcels'],
  standing_orders: [
    ...(['title', 'company', 'site', ...PERSON, ...ADDRESS, ...PIN, 'weekdays', 'every_weeks'] as const),
    ...(['day_of_month', 'starts_on', 'ends_on', ...WINDOW, ...LOAD, 'reference', 'note', 'extra'] as const),
  ],
} as const;
export type ImportField = (typeof FIELDS_OF)[ImportKind][number];

export const fieldsFor = (kind: ImportKind): readonly ImportField[] => FIELDS_OF[kind];
export const IMPORT_FIELDS = [...new Set(Object.values(FIELDS_OF).flat())];
