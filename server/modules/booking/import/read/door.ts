// Whom to ask for, and where. Orders and records read these cells alike.

import type { ImportField } from '../../../../../domain/booking/importFile.ts';
import { readPhone } from '../../../../../domain/text/phones.ts';
import { countryNamed, keyOf } from './addresses/countryForms.ts';
import type { MapNames } from './addresses/mapNames.ts';
import { readAddress } from './addresses.ts';
import { readDegrees } from './numbers.ts';
import { type Fields, type Row, refuse } from './Row.ts';

/** A spreadsheet shows a long number as `4.47701E+11`, and saves it so. */
export const withAllDigits = (text: string): string =>
  /^\d([.,]\d+)?E\+\d+$/i.test(text) ? refuse('digits_lost') : text.replace(/^(\d{6,})\.0$/, '$1');

/** The row's own country, or else the city's. */
export function countryOf({ cells: { country } }: Row, usual: string): string {
  if (!country) return usual;
  if (/^[A-Z]{2}$/.test(country) && country !== 'UK') return country;
  return countryNamed(keyOf(country)) ?? usual;
}

export const phoneOf = (row: Row, country: string, field: ImportField = 'phone'): string | undefined =>
  row.read(field, (text) => readPhone(withAllDigits(text), country) ?? refuse('phone'));

/** "Mrs" is nobody's first name, so it stays with the word after it, unless that is the surname. */
const AFTER_WORD = /(?<!^(?:mrs?|ms|miss|dr|herr|frau|fam|mme|m|sra?|sig|dhr|mevr)\.?)\s+/i;

export function nameOf(row: Row): { first_name?: string; last_name?: string } {
  const { name, first_name, last_name } = row.cells;
  // Beside "Vorname" or "Prénom", "Name" and "Nom" are the family's.
  if (name && first_name && !last_name && !name.includes(first_name)) return { first_name, last_name: name };
  if (!name || (first_name && last_name)) return { first_name, last_name };
  if (last_name) return { first_name: name, last_name };
  const [family, given] = name.split(/, */);
  const [first, ...rest] = name.split(/\s\S+\s/.test(name) ? AFTER_WORD : /\s+/);
  return given && rest.length === 1
    ? { first_name: given, last_name: family }
    : { first_name: first, last_name: rest.join(' ') || undefined };
}

export function locationOf(row: Row): Fields | undefined {
  const pair = row.read(
    'location',
    (text) =>
      /^[[(]?(-?\d+(?:[.,]\d+)?)(?:[;,]? +|;|(?<=\.\d+),|(?<=^0),)(-?\d+(?:[.,]\d+)?)[\])]?$/
        .exec(text)
        ?.slice(1)
        .map(readDegrees) ?? refuse('point'),
  );
  const [lat, lng] = [row.read('lat', readDegrees) ?? pair?.[0], row.read('lng', readDegrees) ?? pair?.[1]];
  // Exports write 0, 0 for an address that they could not place.
  return (!lat && !lng) || row.faults.lat || row.faults.lng ? undefined : { lat, lng };
}

const WITH_TOWN = /^(\d{4,5}(?:-\d{3}| ?[A-Z]{2})?) +(\p{L}{3}.*)$/u;

/** `firm` is a name that goes at the start of the second line. */
export function addressOf(row: Row, country: string, names: MapNames | undefined, firm?: string): Fields {
  // "PLZ Ort" is one column in many a sheet.
  const [, postal_code = row.cells.postal_code, beside] = WITH_TOWN.exec(row.cells.postal_code ?? '') ?? [];
  const town = [row.text('town'), beside].filter(Boolean).join(', ') || undefined;
  const address_line_2 = [firm, row.text('address_line_2')].filter(Boolean).join(', ') || undefined;
  const onGuess = (): void => {
    row.guesses.postal_code = 'address_split';
  };
  return { ...readAddress({ ...row.cells, address_line_2, town, postal_code }, country, { names, onGuess }) };
}

export const noteOf = ({ cells: { note, attributes, extra } }: Row): string | undefined =>
  [note, attributes, extra].filter(Boolean).join('\n') || undefined;
