import { type OrderInput, orderInput } from '../../../../../domain/orders/input.ts';
import { timeFaults } from '../../../../../domain/orders/times.ts';
import { Refusal } from '../../../platform/refusals/refusal.ts';
import { parse } from '../../../platform/refusals/validation.ts';
import { contactFaults } from '../../orders/draftOrder.ts';
import { readAddress } from './addresses.ts';
import type { Window } from './dates.ts';
import { addressOf, countryOf, locationOf, nameOf, noteOf, phoneOf, withAllDigits } from './door.ts';
import { parcelsOf, serviceSecondsOf, weightOf } from './load.ts';
import type { Fields, Row } from './Row.ts';
import { saleOf } from './sale.ts';
import type { Conventions } from './sheet.ts';
import { timesOf } from './times.ts';

/** With no address, it is at the site. */
function pickupOf(
  row: Row,
  window: Window | undefined,
  { country, mapNames }: Conventions,
): Fields | Window | undefined {
  const { pickup_address, pickup_name, pickup_note } = row.cells;
  if (!pickup_address) return window;
  const onGuess = (): void => {
    row.guesses.pickup_address = 'address_split';
  };
  return {
    ...readAddress({ address_line_1: pickup_address }, country, { names: mapNames, onGuess }),
    first_name: pickup_name,
    phone: phoneOf(row, country, 'pickup_phone'),
    note: pickup_note,
    ...window,
  };
}

/** A firm's name stands for the recipient where no person is named. */
function recipientOf(row: Row, conventions: Conventions): Fields {
  const country = countryOf(row, conventions.country);
  const [name, company] = [nameOf(row), row.text('company')];
  const isNamed = name.first_name || name.last_name;
  return {
    ...(isNamed ? name : { first_name: company }),
    phone: phoneOf(row, country),
    email: row.text('email'),
    ...addressOf(
      row,
      country,
      conventions.mapNames,
      isNamed && company !== row.cells.name ? company : undefined,
    ),
    location: locationOf(row),
  };
}

/** Null if the row is skipped or has faults, which are noted on it. */
export function readRow(row: Row, conventions: Conventions): OrderInput | null {
  const sale = saleOf(row, conventions);
  if (!sale) return null;
  const { cells, faults } = row;
  const times = timesOf(row, conventions);
  const fields: Fields = {
    external_id: row.read('external_id', withAllDigits),
    reference: cells.reference,
    ...recipientOf(row, conventions),
    ...times.fields,
    ...sale,
    weight: weightOf(row, conventions),
    service_seconds: serviceSecondsOf(row, conventions),
    parcels: parcelsOf(row, conventions),
    note: noteOf(row),
    assign_policy: cells.assign_policy,
    pickup: pickupOf(row, times.pickup, conventions),
  };
  const ruleFaults = {
    phone: contactFaults(fields as OrderInput).phone,
    ...timeFaults(fields as OrderInput),
  };
  for (const [field, fault] of Object.entries(ruleFaults)) if (fault) faults[field] ??= fault;
  try {
    const order = parse(orderInput, fields);
    return Object.keys(faults).length === 0 ? order : null;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    for (const [field, fault] of Object.entries(error.fields)) faults[field] ??= fault;
    return null;
  }
}
