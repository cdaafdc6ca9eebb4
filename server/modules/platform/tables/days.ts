import { DateTime, Info } from 'luxon';
import type { DateOrder, DateReading } from '../../../../domain/booking/import.ts';
import { LANGUAGES } from '../../../../domain/text/languages.ts';
import { instantAt } from '../../../../domain/time/instants.ts';
import { BadCell } from './BadCell.ts';
import { plain } from './header.ts';

const MONTH_FIRST = ['US', 'PR', 'GU', 'PH'];
/** Both orders are in daily use there, or neither is. */
const EITHER_WAY = ['CA', 'ZA', 'KE', 'PA', 'CN', 'JP', 'KR', 'TW', 'HU', 'LT'];

const YEAR_LAST = /(?<![\d/.:-])(\d{1,2})([/.-]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?![\d:])/;
const YEAR_FIRST = /^(\d{4})[/.-]?(\d{1,2})[/.-]?(\d{1,2})(?!\d)/;
const DAY_THEN_NAME =
  /^(\d{1,2})(?:st|nd|rd|th|er|\.)?[ /-]*(?:de |of )?(\p{L}{3,})\.?[ ,/-]*(?:de )?(\d{4}|\d{2}(?!\.\d|-\d| ?(?:[ap]m|h|uhr)))(?![\d:])/iu;
const NAME_THEN_DAY = /^(\p{L}{3,})\.? (\d{1,2})(?:st|nd|rd|th)?,? (\d{4})/iu;

const MONTHS = [...LANGUAGES, 'nl'].flatMap((locale) =>
  (['long', 'short'] as const).flatMap((length) =>
    Info.months(length, { locale }).map((name, index) => ({ name: plain(name), month: index + 1 })),
  ),
);
const monthNamed = (word = ''): number | undefined =>
  MONTHS.find(({ name }) => name.startsWith(plain(word)))?.month;

export const two = (value: number | string = 0): string => String(value).padStart(2, '0');
const isoDay = (year = '', month?: number | string, day?: string): string =>
  `${year.padStart(4, '20')}-${two(month)}-${two(day)}`;

/** Undefined if the two numbers could stand either way round. */
function orderShownBy([, first, , second]: RegExpExecArray): DateOrder | undefined {
  if (Number(first) > 12) return 'day_first';
  return Number(second) > 12 ? 'month_first' : undefined;
}

/** Parts a cell into its day, if it has one, and what follows. */
export function splitDay(cell: string, order: DateOrder | null): { day?: string; rest: string } {
  const [, word, afterWord = ''] = /^(\p{L}{2,})(?:-feira)?\.?,? (.*)/u.exec(cell) ?? [];
  const hasWeekday = word && !(NAME_THEN_DAY.test(cell) && monthNamed(word));
  const text = hasWeekday && afterWord.length > 7 ? afterWord : cell;
  const found = (match: RegExpExecArray, day: string): { day: string; rest: string } => ({
    day,
    rest: text
      .replace(match[0], '')
      .replace(/^(T|,? at |[ ,]+)/i, '')
      .trim(),
  });
  let match = YEAR_LAST.exec(text);
  if (match) {
    const [, first, , second, year] = match;
    const known = order ?? orderShownBy(match) ?? (Number(first) === Number(second) ? 'day_first' : null);
    if (!known) throw new BadCell(['date_either_way', { text: match[0] }]);
    return found(match, known === 'day_first' ? isoDay(year, second, first) : isoDay(year, first, second));
  }
  match = /^\d{3,4}-\d{3,4}$/.test(text) ? null : YEAR_FIRST.exec(text);
  if (match) return found(match, isoDay(match[1], match[2], match[3]));
  match = DAY_THEN_NAME.exec(text);
  // "9 bis 12" has the shape of a date.
  if (match && monthNamed(match[2])) return found(match, isoDay(match[3], monthNamed(match[2]), match[1]));
  match = NAME_THEN_DAY.exec(text);
  if (match && monthNamed(match[1])) return found(match, isoDay(match[3], monthNamed(match[1]), match[2]));
  return { rest: cell };
}

/** A spreadsheet that loses a cell's format shows days since 1900. Onfleet counts from 1970. */
export function fromCount(text: string): string {
  if (/^1\d{9}(\d{3})?$/.test(text)) return instantAt(Number(text.padEnd(13, '0')));
  if (!/^[4-6]\d{4}([.,]\d+)?$/.test(text)) return text;
  const minutes = Math.round(Number(text.replace(',', '.')) * 1440);
  return DateTime.utc(1899, 12, 30)
    .plus({ minutes })
    .toFormat(minutes % 1440 ? 'yyyy-MM-dd HH:mm' : 'yyyy-MM-dd');
}

/** A file's dates are all the same way round: as chosen, or as they show, or as the country writes. */
export function dateOrderOf(
  texts: readonly string[],
  country: string,
  date_order?: DateOrder,
): Pick<DateReading, 'order' | 'example'> {
  const dates = texts.map((text) => YEAR_LAST.exec(text)).filter((match) => match !== null);
  const [shown, contrary] = new Set(dates.flatMap((match) => orderShownBy(match) ?? []));
  const local = MONTH_FIRST.includes(country) ? 'month_first' : 'day_first';
  const order = date_order ?? (contrary ? null : (shown ?? (EITHER_WAY.includes(country) ? null : local)));
  const text = dates.find((match) => !orderShownBy(match) && Number(match[1]) !== Number(match[3]))?.[0];
  const example = text ? { text, day: (order && splitDay(text, order).day) ?? null } : null;
  return { order, example };
}
