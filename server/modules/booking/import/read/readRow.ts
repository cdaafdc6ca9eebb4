import type { Cells } from '../../../../../domain/booking/import.ts';
import type { ImportField } from '../../../../../domain/booking/importFile.ts';
import { volume } from '../../../../../domain/entities/fields.ts';
import { MOST_PARCELS, type OrderInput, orderInput } from '../../../../../domain/orders/input.ts';
import { timeFaults } from '../../../../../domain/orders/times.ts';
import { readPhone } from '../../../../../domain/text/phones.ts';
import { type FieldFault, Refusal } from '../../../platform/refusals/refusal.ts';
import { parse } from '../../../platform/refusals/validation.ts';
import { BadCell } from '../../../platform/tables/BadCell.ts';
import type { DecimalMark } from '../../../platform/tables/numbers.ts';
import { readNumber } from '../../../platform/tables/numbers.ts';
import { contactFaults } from '../../orders/draftOrder.ts';
import { readAddress } from './addresses.ts';
import type { Dates } from './dates.ts';
import { readDegrees, readGrams, readParcelCount, readVolume } from './numbers.ts';

/** What holds for every row of a file. */
export interface Conventions {
  country: string;
  minorUnits: number;
  dates: Dates;
  mark: DecimalMark | undefined;
}

export type Faults = Record<string, FieldFault>;
type Fields = Record<string, unknown>;
/** Reads one cell, if it is filled in. A bad one is noted, and the rest of the row is still read. */
type Read = <T>(field: ImportField, reader: (text: string) => T) => T | undefined;

const NOTHING = /^(-+|–|n\/a|#n\/a|null|none)$/i;
const ENDED = /^(wc-)?(cancell?ed|refunded|failed|fulfilled|completed|delivered|restocked|trash)$/i;

const readerOf =
  (cells: Cells, faults: Faults): Read =>
  (field, reader) => {
    const text = cells[field];
    try {
      return text && !NOTHING.test(text) ? reader(text) : undefined;
    } catch (error) {
      if (!(error instanceof BadCell)) throw error;
      faults[field] ??= error.fault;
      return undefined;
    }
  };

function refuse(fault: FieldFault): never {
  throw new BadCell(fault);
}

/** A spreadsheet shows a long number as `4.47701E+11`, and saves it so. */
const withAllDigits = (text: string): string =>
  /^\d([.,]\d+)?E\+\d+$/i.test(text) ? refuse('digits_lost') : text.replace(/^(\d{6,})\.0$/, '$1');

const phoneIn = (country: string) => (text: string) =>
  readPhone(withAllDigits(text), country) ?? refuse('phone');

function nameOf({ name, first_name, last_name }: Cells): Fields {
  if (first_name || !name) return { first_name, last_name };
  if (last_name) return { first_name: name, last_name };
  const [family, given] = name.split(/, */);
  const [first, ...rest] = name.split(/\s+/);
  return given && rest.length === 1
    ? { first_name: given, last_name: family }
    : { first_name: first, last_name: rest.join(' ') || undefined };
}

function locationOf(read: Read, faults: Faults): Fields | undefined {
  const pair = read('location', (text) =>
    /^(-?\d+\.\d+)[,; ]+(-?\d+\.\d+)$/.exec(text)?.slice(1).map(Number),
  );
  const [lat, lng] = [read('lat', readDegrees) ?? pair?.[0], read('lng', readDegrees) ?? pair?.[1]];
  // Exports write 0, 0 for an address that they could not place.
  return (!lat && !lng) || faults.lat || faults.lng ? undefined : { lat, lng };
}

function windowOf(read: Read, field: ImportField, dates: Dates, day?: string): Fields | undefined {
  return read(field, (text) => ({ ...dates.slot(text, day) }));
}

const instantOf = (dates: Dates, text: string, edge: 'start' | 'end', day?: string): string | undefined =>
  dates.window({ [edge]: text }, day)[`window_${edge}_at`];

/** The day of the row's times that have no date. */
function dayOf(read: Read, dates: Dates): string | undefined {
  const dayIn = (text: string): string | undefined => dates.dayIn(text);
  const named = read('day', (text) => dayIn(text) ?? refuse('day'));
  return read('window_start_at', dayIn) ?? named ?? read('window_end_at', dayIn);
}

/** A pickup's time with no date is on the day of the delivery, wherever the row names that. */
const pickupDayOf = (read: Read, dates: Dates): string | undefined =>
  dayOf(read, dates) ??
  read('window', (text) => dates.dayIn(text)) ??
  read('job_at', (text) => dates.dayIn(text));

function timesOf(read: Read, dates: Dates): Fields {
  const day = dayOf(read, dates);
  const at = (field: ImportField, edge: 'start' | 'end'): string | undefined =>
    read(field, (text) => instantOf(dates, text, edge, day));
  const slot = windowOf(read, 'window', dates, day);
  const start = at('window_start_at', 'start') ?? slot?.window_start_at;
  const end = at('window_end_at', 'end') ?? slot?.window_end_at;
  const job_at = at('job_at', 'start');
  return {
    window_start_at: start ?? (job_at ? undefined : at('day', 'start')),
    window_end_at: end ?? (start || job_at ? undefined : at('day', 'end')),
    job_at,
    deadline_at: at('deadline_at', 'end'),
    ready_at: read('ready_at', (text) => instantOf(dates, text, 'start', pickupDayOf(read, dates))),
  };
}

function pickupWindowOf(cells: Cells, read: Read, dates: Dates): Fields | undefined {
  if (!cells.pickup_window && !cells.pickup_window_start_at && !cells.pickup_window_end_at) return undefined;
  const day = read('pickup_window_start_at', (text) => dates.dayIn(text)) ?? pickupDayOf(read, dates);
  const slot = windowOf(read, 'pickup_window', dates, day);
  const start = read('pickup_window_start_at', (text) => instantOf(dates, text, 'start', day));
  const end = read('pickup_window_end_at', (text) => instantOf(dates, text, 'end', day));
  const window = {
    window_start_at: start ?? slot?.window_start_at,
    window_end_at: end ?? slot?.window_end_at,
  };
  return window.window_start_at || window.window_end_at ? window : undefined;
}

/** With no address, it is at the site. */
function pickupOf(cells: Cells, read: Read, { country, dates }: Conventions): Fields | undefined {
  const window = pickupWindowOf(cells, read, dates);
  if (!cells.pickup_address) return window;
  return {
    ...readAddress({ address_line_1: cells.pickup_address }, country),
    first_name: cells.pickup_name,
    phone: read('pickup_phone', phoneIn(country)),
    note: cells.pickup_note,
    ...window,
  };
}

/** Plain names, or WooCommerce's `name:Tea|quantity:2|total:8.00`. */
function itemsOf(line: Cells, faults: Faults, { mark, minorUnits }: Conventions): Fields[] {
  const read = readerOf(line, faults);
  const quantity = read('item_quantity', (text) => readNumber(text, mark)) ?? 1;
  const price = read('item_price', (text) => Math.round(readNumber(text, mark) * minorUnits));
  return (line.item_name?.split('\n') ?? []).flatMap((text) => {
    const packed = (key: string): string | undefined => new RegExp(`(?:^|\\|)${key}:([^|]*)`).exec(text)?.[1];
    const item = { name: packed('name') ?? text, quantity: Number(packed('quantity')) || quantity };
    const prices =
      price === undefined ? {} : { final_price: price, total_price: Math.round(price * item.quantity) };
    return item.quantity === 0 || !item.name.trim() ? [] : [{ ...item, ...prices }];
  });
}

function readBarcodes(text: string): string[] {
  // Checked whole first, as `1,23E+12` would be cut at its comma.
  const barcodes = withAllDigits(text)
    .split(/[,;|\n]/)
    .map((each) => each.trim())
    .filter(Boolean);
  return barcodes.length > MOST_PARCELS
    ? refuse(['max_items', { limit: MOST_PARCELS }])
    : [...new Set(barcodes)];
}

function volumeOf(read: Read, mark: DecimalMark | undefined): number | undefined {
  const inUnit = (unit: string) => (text: string) => {
    const amount = readVolume(text, unit, mark);
    if (amount < 0) refuse(['min_value', { limit: 0 }]);
    return volume().safeParse(amount).success ? amount : refuse(['max_value', { limit: '1000 m³' }]);
  };
  return read('volume_l', inUnit('l')) ?? read('volume_m3', inUnit('m3'));
}

/** Parcels beyond the barcodes that are given get ours. They share the row's volume evenly. */
function parcelsOf(read: Read, mark: DecimalMark | undefined): Fields[] | number | undefined {
  const count = read('parcels', (text) => {
    const count = readParcelCount(text);
    return count > MOST_PARCELS ? refuse(['max_value', { limit: MOST_PARCELS }]) : count;
  });
  const barcodes = read('barcodes', readBarcodes) ?? [];
  const total = volumeOf(read, mark);
  if (barcodes.length === 0 && !total) return count || undefined;
  const length = Math.max(count ?? 0, barcodes.length, 1);
  return Array.from({ length }, (_, at) => ({
    barcode: barcodes[at],
    volume: total ? Math.floor((total + at) / length) : undefined,
  }));
}

function amountsOf(read: Read, { mark, minorUnits }: Conventions): Fields {
  return {
    weight:
      read('weight', (text) => readGrams(text, 'kg', mark)) ??
      read('weight_g', (text) => readGrams(text, 'g', mark)) ??
      read('weight_lb', (text) => readGrams(text, 'lb', mark)),
    cash_due: read('cash_due', (text) => Math.round(readNumber(text, mark) * minorUnits)),
    service_seconds: read('service_minutes', (text) =>
      Math.round(readNumber(text.replace(/min\w*$/i, ''), mark) * 60),
    ),
    parcels: parcelsOf(read, mark),
  };
}

function checkIsToDeliver(read: Read): void {
  read('status', (text) => ENDED.test(text) && refuse(['not_to_deliver', { text }]));
  read('cancelled_at', () => refuse('cancelled_in_shop'));
  read('task_type', (text) => /^(pickup|true|yes|1)$/i.test(text) && refuse('pickup_only'));
}

/** `lines` are the rows of one order: several where a shop gives each item a row. */
export function readRow(
  cells: Cells,
  lines: readonly Cells[],
  conventions: Conventions,
): { order: OrderInput | null; faults: Faults } {
  const faults: Faults = {};
  const read = readerOf(cells, faults);
  const country =
    /^[A-Z]{2}$/.test(cells.country ?? '') && cells.country !== 'UK' ? cells.country : undefined;
  const items = lines.flatMap((line) => itemsOf(line, faults, conventions));
  checkIsToDeliver(read);
  const fields = {
    external_id: read('external_id', withAllDigits),
    reference: cells.reference,
    ...nameOf(cells),
    phone: read('phone', phoneIn(country ?? conventions.country)),
    email: read('email', String),
    ...readAddress(cells, country ?? conventions.country),
    location: locationOf(read, faults),
    ...timesOf(read, conventions.dates),
    ...amountsOf(read, conventions),
    note: cells.note,
    items: items.length > 0 ? items : undefined,
    assign_policy: cells.assign_policy,
    pickup: pickupOf(cells, read, conventions),
  };
  const ruleFaults = {
    ...(!faults.phone && !fields.email && { phone: contactFaults(fields).phone }),
    ...timeFaults(fields as OrderInput),
  };
  for (const [field, fault] of Object.entries(ruleFaults)) if (fault) faults[field] ??= fault;
  try {
    const order = parse(orderInput, fields);
    return { order: Object.keys(faults).length === 0 ? order : null, faults };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { order: null, faults: { ...error.fields, ...faults } };
  }
}
