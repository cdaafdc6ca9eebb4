// The fields of drivers, companies and the like, as far as they can be read with no store.
import type { RecordKind } from '../../../../../domain/booking/importFile.ts';
import { wallClock } from '../../../../../domain/time/localTime.ts';
import { addressOf, countryOf, locationOf, nameOf, noteOf, phoneOf, withAllDigits } from './door.ts';
import { checkCurrency, moneyOf, serviceSecondsOf, volumeOf, weightOf } from './load.ts';
import { readCount, readGrams } from './numbers.ts';
import { type Fields, type Row, refuse } from './Row.ts';
import type { FileTable } from './readTable.ts';
import { NO, YES } from './sale.ts';
import {
  type Conventions,
  fileOf,
  outcomesFor,
  type ReadFile,
  type ReadOptions,
  type ReadRow,
  sheetOf,
} from './sheet.ts';
import { dayOf, instantOf, windowOf } from './times.ts';
import { readEveryWeeks, readLanguage, readPaymentKind, readTransport, readWeekdays } from './words.ts';

export interface RecordRow extends ReadRow {
  /** By the entity's own names. What it refers to is still only named, in its cells. */
  values: Fields;
}

const HAS_LEFT =
  /^(inactive|disabled|left|former|terminated|suspended|inaktiv|deaktiviert|gesperrt|inactiv[oa]|baja|inactif|désactivé|inattiv[oa]|disattivato|inativ[oa]|desativado|inactief)$/i;
/** A day on which no clock changes, for times that belong to none. */
const ANY_DAY = '2027-01-13';

const capacityOf = (row: Row, { mark }: Conventions): number | undefined =>
  row.read('capacity', (text) => readGrams(text, 'kg', mark));

function priceOf(row: Row, field: 'cash_due' | 'delivery_fee', conventions: Conventions): number | undefined {
  const amount = moneyOf(row, field, conventions);
  if (amount) checkCurrency(row, field, conventions);
  return amount;
}

function withPreset<T>(
  row: Row,
  field: 'transport_type' | 'payment_method',
  reader: (text: string) => T,
  preset: T,
  text: string,
): T {
  if (!row.text(field)) row.guesses[field] = text;
  return row.read(field, reader) ?? preset;
}

/** A single time is when it goes out. With only a window, it goes out when that opens. */
function clockOf(row: Row, conventions: Conventions): Fields {
  const { window_start_at: start, window_end_at: end } = windowOf(row, conventions, ANY_DAY);
  const job = instantOf(row, 'job_at', 'start', conventions, ANY_DAY);
  const time = (at: string | undefined): string | undefined =>
    at && wallClock(at, conventions.time_zone).slice(11);
  if (!job && start === end) return { job_time: time(start) };
  if (!job && start) row.guesses.job_at = 'job_at_window';
  return {
    job_time: time(job ?? start),
    window_start_time: time(start),
    window_end_time: time(end)?.replace('00:00', '23:59'),
  };
}

function ruleOf(row: Row, conventions: Conventions): Fields {
  const day_of_month = row.read('day_of_month', (text) => readCount(text.replace(/(st|nd|rd|th|\.)$/, '')));
  const every_weeks = row.read('every_weeks', readEveryWeeks);
  const isMonthly =
    day_of_month !== undefined || (row.text('every_weeks') && !every_weeks && !row.faults.every_weeks);
  return {
    repeats: isMonthly ? 'monthly_by_day' : 'weekly',
    weekdays: row.read('weekdays', (text) => readWeekdays(text, conventions.country)),
    ...{ day_of_month, every_weeks },
    starts_on: dayOf(row, 'starts_on', conventions)?.day,
    ends_on: dayOf(row, 'ends_on', conventions)?.day,
  };
}

const READERS: Record<RecordKind, (row: Row, country: string, conventions: Conventions) => Fields> = {
  drivers(row, country, conventions) {
    if (HAS_LEFT.test(row.cells.status ?? '')) row.skip = 'has_left';
    return {
      ...nameOf(row),
      email: row.text('email'),
      mobile: phoneOf(row, country),
      transport_type: row.read('transport_type', readTransport),
      capacity: capacityOf(row, conventions),
      language: row.read('language', readLanguage),
      bank_account: row.read('bank_account', withAllDigits),
      bank_code: row.text('bank_code'),
      tax_id: row.read('tax_id', withAllDigits),
    };
  },
  companies: (row, country, conventions) => ({
    name: row.text('company'),
    contact: row.text('contact'),
    contact_email: row.text('email'),
    phone: phoneOf(row, country),
    ...addressOf(row, country, conventions.mapNames),
    delivery_fee: priceOf(row, 'delivery_fee', conventions),
    billing_email: row.text('billing_email'),
    tax_id: row.read('tax_id', withAllDigits),
    payment_terms_days: row.read('payment_terms_days', (text) => readCount(text.replace(/^net ?/i, ''))),
    language: row.read('language', readLanguage),
  }),
  places: (row, country, conventions) => ({
    name: row.text('site'),
    external_id: row.read('external_id', withAllDigits),
    contact: row.text('contact'),
    email: row.text('email'),
    phone: phoneOf(row, country),
    ...addressOf(row, country, conventions.mapNames),
    location: locationOf(row),
    warehouse: row.read(
      'warehouse',
      (text) => YES.test(text) || text === '1' || (!NO.test(text) && text !== '0' && refuse('yes_or_no')),
    ),
  }),
  customers: (row, country, conventions) => ({
    ...nameOf(row),
    email: row.text('email'),
    mobile: phoneOf(row, country),
    ...addressOf(row, country, conventions.mapNames),
    country,
    location: locationOf(row),
    payment_mode: withPreset(row, 'payment_method', readPaymentKind, 'account', 'on_account'),
    friendly_order_reference: row.read('reference', withAllDigits),
    service_seconds: serviceSecondsOf(row, conventions),
  }),
  vehicles: (row, _country, conventions) => ({
    plate: row.text('plate'),
    name: row.text('title'),
    transport_type: withPreset(row, 'transport_type', readTransport, 'van', 'a_van'),
    capacity: capacityOf(row, conventions),
    volume_capacity: volumeOf(row, conventions),
    parcel_capacity: row.read('parcels', readCount),
  }),
  standing_orders(row, country, conventions) {
    const person = nameOf(row);
    return {
      name:
        row.text('title') ??
        ([person.first_name, person.last_name].filter(Boolean).join(' ') || row.cells.address_line_1),
      ...person,
      email: row.text('email'),
      phone: phoneOf(row, country),
      ...addressOf(row, country, conventions.mapNames),
      location: locationOf(row),
      ...ruleOf(row, conventions),
      ...clockOf(row, conventions),
      service_seconds: serviceSecondsOf(row, conventions),
      parcels: row.read('parcels', readCount),
      weight: weightOf(row, conventions),
      cash_due: priceOf(row, 'cash_due', conventions),
      reference: row.read('reference', withAllDigits),
      note: noteOf(row),
    };
  },
};

export function recordsIn(table: FileTable, kind: RecordKind, options: ReadOptions): ReadFile<RecordRow> {
  const sheet = sheetOf(table, kind, options);
  const outcomeOf = outcomesFor(options);
  const rows = sheet.rows.map((row) => {
    const fields = READERS[kind](row, countryOf(row, options.country), sheet.conventions);
    const values = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
    return { ...outcomeOf(row), values };
  });
  return fileOf(sheet, rows);
}
