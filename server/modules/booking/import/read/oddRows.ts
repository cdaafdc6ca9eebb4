// Rows of a sheet that are no orders, and rows whose cells have slipped.

import type { Cells } from '../../../../../domain/booking/import.ts';
import type { ImportField } from '../../../../../domain/booking/importFile.ts';
import { TOTAL } from './guessColumns.ts';
import type { TableRow } from './readTable.ts';

const AMOUNTS: readonly string[] = [
  'weight',
  'weight_g',
  'weight_lb',
  'volume_l',
  'volume_m3',
  'cash_due',
  'parcels',
  'total',
];
const UNIT =
  /^[([]?(in |en |em )?(kg|g|lbs?|l|litres?|m[3³]|min|mins|minutes|pcs|stk|stück|uds|pz|un|qty|no|nr|text|number|date|time|R?\p{Sc}|eur|euros?|gbp|usd|cad|brl|chf|uhr|[dmyjtagh]{1,4}([/.:-][dmyjtags]{2,4}){1,2}( hh:mm)?|optional|required|pflicht(feld)?|obligatoire|facultatif|obligatorio|opcional|obbligatorio|obrigatório)\.?[)\]]?$/iu;

export const isUnits = ({ values }: TableRow): boolean =>
  values.every((text) => /^[-–]?$/.test(text) || UNIT.test(text));

/** It has nobody to call on, and either says "Total" or is the last row and holds only amounts. */
export function isTotals(values: readonly string[], cells: Cells, isLast: boolean): boolean {
  const { address_line_1: address = '', email = '', phone = '', postal_code, item_name } = cells;
  if (email.includes('@') || /\d{5}/.test(phone.replace(/\D/g, '')) || /\d{2}/.test(postal_code ?? ''))
    return false;
  if (cells.plate && !TOTAL.test(cells.plate)) return false;
  if (address && !TOTAL.test(address)) return false;
  if (values.some((text) => TOTAL.test(text) && (text !== cells.company || !cells.contact)))
    return !item_name || TOTAL.test(item_name) || !cells.external_id;
  const fields = Object.keys(cells);
  return isLast && fields.length > 0 && fields.every((field) => AMOUNTS.includes(field));
}

const MAY_BE_CUT: readonly (ImportField | null)[] = [
  'cash_due',
  'total',
  'outstanding',
  'weight',
  'volume_l',
  'volume_m3',
  'delivery_fee',
  'capacity',
];
const WORDY: readonly (ImportField | null)[] = [
  'note',
  'extra',
  'name',
  'first_name',
  'last_name',
  'phone',
  'email',
  'address_line_1',
  'payment_method',
  'item_name',
];
const CENTS = /^(0\d|[2-9][05]|[49]9)$/;

export interface Slip {
  /** With a number that was cut at its comma put together again, where the row's length shows that it was. */
  values: string[];
  cut?: { field: ImportField; text: string };
  /** Cells lie beyond the last heading. */
  overflows: boolean;
  /** It has more cells than the others, though its last are empty. */
  isLong: boolean;
}

/** Makes the judge of a file's rows. `fields` has what each of its columns holds. */
export function slipsIn(
  rows: readonly TableRow[],
  fields: readonly (ImportField | null)[],
  hasCommas: boolean,
): (values: string[]) => Slip {
  const width = fields.length;
  // Some programs end every row with a separator.
  const usual = Math.max(
    width,
    rows.reduce((least, { values }) => Math.min(least, values.length), Infinity),
  );
  const amounts = hasCommas ? [...fields.keys()].filter((at) => MAY_BE_CUT.includes(fields[at] ?? null)) : [];

  function isCutAt(values: string[], at: number): boolean {
    const [whole = '', fraction = ''] = [values[at], values[at + 1]];
    if (
      !/^(R?\p{Sc}|[A-Z]{3})? ?\d+$/u.test(whole) ||
      !/^(\d{1,3}|-)( ?(\p{Sc}|kg|[A-Z]{3}))?$/u.test(fraction)
    )
      return false;
    const next = fields[at + 1] ?? null;
    if (values.length > usual || values.slice(width).some(Boolean) || WORDY.includes(next)) return true;
    return CENTS.test(fraction) && (next === 'parcels' || values.length > width);
  }

  return (given) => {
    const values = [...given];
    let cut: Slip['cut'];
    for (const at of amounts) {
      if ((cut && values.length <= width) || !isCutAt(values, at)) continue;
      cut = { field: fields[at] as ImportField, text: `${values[at]},${values[at + 1]}` };
      if (values.length > width) values.splice(at, 2, cut.text);
    }
    return { values, cut, overflows: values.slice(width).some(Boolean), isLong: values.length > usual };
  };
}
