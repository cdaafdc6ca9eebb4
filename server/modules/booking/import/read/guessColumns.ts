// What a column holds, by its look alone, for rows that come with no headings.
import type { ImportField } from '../../../../../domain/booking/importFile.ts';
import { orNothing } from '../../../platform/tables/BadCell.ts';
import { splitDay } from '../../../platform/tables/days.ts';
import { readClock, splitSpan } from './slots.ts';

const TIME = String.raw`\d\d?(?:[:.h]\d\d){0,2} ?(?:[ap]m|h|uhr)?`;
const DATE = /^(\d{4}-\d\d-\d\d|20\d\d[/.]\d\d?[/.]\d\d?(?![\d/.])|\d\d?([/.-])\d\d?\2(\d\d){1,2})/;
export const TOTAL =
  /^(grand |sub ?-?)?(totals?|sum|summe|gesamt(summe)?|zwischensumme|insgesamt|totaux|somme|totales?|suma|totali|somma|totais|soma|totaal)(?!\p{L})/iu;
const FLAT = /^(flat|unit|apt|top)\b/i;
const EMAIL = /^[^\s@]+@[^\s@]+\.\w+$/;
const POSTCODE =
  /^([A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|\d{4} ?[A-Z]{2}|\d{5}(-\d{3,4})?|\d{4}-\d{3}|[A-Z]\d[A-Z] ?\d[A-Z]\d)$/i;

const isPhone = (text: string): boolean =>
  /^[+(]{0,2}\d[\d ()./-]+$/.test(text) &&
  /^\d{9,15}$/.test(text.replace(/\D/g, '')) &&
  !/\.\d{5}/.test(text);
/** A number, and a word of some length, either way round. "2 boxes" and "Stop 3" are too little. */
const isStreet = (text: string): boolean =>
  /(^|[\s,])\d{1,5}\p{L}?([\s,/-]|$)/u.test(text) &&
  !DATE.test(text) &&
  ((text.match(/\p{L}{2,}/gu) ?? []).length > 1 || /^\p{L}{7,}/u.test(text));
const isName = (text: string): boolean => /^\p{Lu}[\p{L}'’.-]*(,? [\p{L}'’.-]+){0,3}$/u.test(text);

/** `Thu 14/1`, `14.1.` or `14 January`, with a year or without. */
const isDayInWords = (text: string): boolean =>
  /^(\p{L}{2,10}\.?,? )?([0-3]?\d\/[0-3]?\d|[0-3]?\d\.[01]?\d\.)$/u.test(text.replace(FLAT, '#')) ||
  (/\p{L}{3}/u.test(text) &&
    [text, `${text} 2028`].some((each) => {
      const found = orNothing(() => splitDay(each, 'day_first'));
      return found?.day && /^(\d.*)?$/.test(found.rest) && (each === text || !found.rest);
    }));

/** `AM`, `after 2pm` or `de 9h à 12h`. */
function isSpanInWords(text: string): boolean {
  const span = /\p{L}/u.test(text) ? splitSpan(text) : undefined;
  const ends = [span?.start, span?.end].filter((end) => end !== undefined);
  return ends.length > 0 && ends.every((end) => orNothing(() => readClock(end)));
}

/** The first that fits most of a column's cells takes it. */
const LOOKS: [ImportField, (text: string) => boolean][] = [
  ['email', (text) => EMAIL.test(text)],
  [
    'window',
    (text) =>
      new RegExp(`(^|[ T])${TIME} ?[-–] ?${TIME}$`, 'i').test(text) && !isPhone(text) && !POSTCODE.test(text),
  ],
  ['day', (text) => DATE.test(text) && !/^\d\d\.\d\d\.\d\d\.\d/.test(text)],
  ['window', (text) => /^\d\d?(:\d\d ?([ap]m)?| ?[ap]m|h(\d\d)?| uhr)$/i.test(text)],
  ['window', isSpanInWords],
  ['day', isDayInWords],
  ['location', (text) => /^-?\d\d?\.\d{3,}, ?-?\d{1,3}\.\d{3,}$/.test(text)],
  ['lat', (text) => /^-?\d{1,3}[.,]\d{4,}$/.test(text)],
  ['phone', isPhone],
  ['postal_code', (text) => POSTCODE.test(text)],
  ['cash_due', (text) => /^(R?\p{Sc} ?\d[\d.,]*|\d[\d.,-]* ?\p{Sc})$/u.test(text)],
  ['weight', (text) => /^\d[\d.,]* ?(kg|g|lbs?)$/i.test(text)],
  ['external_id', (text) => /^(#|\p{Lu}{1,4}-?)\d{3,}$/u.test(text)],
  ['address_line_1', isStreet],
  ['name', isName],
];
/** A second column of the same look. */
const NEXT: Partial<Record<ImportField, ImportField>> = { lat: 'lng' };

const LONGEST = 200;

/** No heading reads like this. */
export const isContact = (text: string): boolean =>
  text.length <= LONGEST && (EMAIL.test(text) || isPhone(text));

export const isAddress = (text: string): boolean =>
  text.length <= LONGEST && isStreet(text) && /^\d|\d\p{L}?(,|$)/u.test(text);

/** `12`, `12a`, `12/3/7` or Spain's `s/n`. Some exports write `12.0`. */
export const isHouse = (text: string): boolean =>
  /^(\d{1,5}(\.0|[ /-]?\w{1,3}(\/\w{1,3}){0,2})?|s\/?n)$/i.test(text);

/** Nobody asks for a delivery at 10:12:41. That is when something was recorded. */
export const areStamps = (texts: readonly string[]): boolean =>
  texts.some((text) => DATE.test(text) && /[ T]\d\d?:(?!\d[05]:00|59:)\d\d:\d\d/.test(text));

export function lookOf(texts: readonly string[]): ImportField | undefined {
  const fits = (test: (text: string) => boolean): boolean =>
    2 * texts.filter((text) => text.length <= LONGEST && test(text)).length > texts.length;
  return LOOKS.find(([, test]) => fits(test))?.[0];
}

/** `columns` has some filled cells of each. A column that cannot be told, or comes second, has no field. */
export function guessColumns(columns: readonly (readonly string[])[]): (ImportField | undefined)[] {
  const looks = columns.map(lookOf);
  const street = looks.indexOf('address_line_1');
  const areWords = (at: number): boolean =>
    looks[at] === 'name' && !columns[at]?.some((text) => text.includes(' '));
  // Five digits before the street are an order's number, and a word after it is the town.
  const isMisplaced = (look: ImportField, at: number): boolean =>
    (look === 'postal_code' && at < street) ||
    (look === 'name' && street >= 0 && at > street && areWords(at));
  const isTown = (at: number): boolean =>
    street >= 0 &&
    areWords(at) &&
    (at === street + 1 || (at === street + 2 && looks[at - 1] === 'postal_code'));
  const fields: (ImportField | undefined)[] = [];
  for (const [at, look] of looks.entries()) {
    if (isTown(at)) fields.push('town');
    else if (!look || isMisplaced(look, at)) fields.push(undefined);
    else if (look === 'name' && fields[at - 1] === 'name' && areWords(at) && areWords(at - 1))
      fields.splice(-1, 1, 'first_name', 'last_name');
    else if (look === 'window' && fields[at - 1] === 'window')
      fields.splice(-1, 1, 'window_start_at', 'window_end_at');
    else if (look === 'name' && fields.includes('first_name')) fields.push(undefined);
    else fields.push([look, NEXT[look]].find((field) => !fields.includes(field)));
  }
  return fields;
}
