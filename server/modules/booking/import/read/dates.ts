import { DateTime, Info } from 'luxon';
import type { Cells, DateOrder, DateReading } from '../../../../../domain/booking/import.ts';
import { LANGUAGES } from '../../../../../domain/text/languages.ts';
import { type Instant, instantAt } from '../../../../../domain/time/instants.ts';
import { readInstant } from '../../../../../domain/time/localTime.ts';
import { BadCell } from './BadCell.ts';
import { plain } from './columns.ts';

const DATED = [
  'day',
  'window_start_at',
  'window_end_at',
  'window',
  'job_at',
  'deadline_at',
  'pickup_window',
  'pickup_window_start_at',
  'pickup_window_end_at',
  'ready_at',
] as const;
const MONTH_FIRST = ['US', 'PR', 'GU', 'PH'];
/** Both orders are in daily use there, or neither is. */
const EITHER_WAY = ['CA', 'ZA', 'KE', 'PA', 'CN', 'JP', 'KR', 'TW', 'HU', 'LT'];

const YEAR_LAST = /(?<![\d/.:-])(\d{1,2})([/.-]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?![\d:])/;
const YEAR_FIRST = /^(\d{4})[/.-]?(\d{1,2})[/.-]?(\d{1,2})(?!\d)/;
const DAY_THEN_NAME =
  /^(\d{1,2})(?:st|nd|rd|th|er|\.)?[ /-]*(?:de |of )?(\p{L}{3,})\.?[ ,/-]*(?:de )?(\d{4}|\d{2})(?![\d:])/iu;
const NAME_THEN_DAY = /^(\p{L}{3,})\.? (\d{1,2})(?:st|nd|rd|th)?,? (\d{4})/iu;
const TIME =
  /^(\d{1,2})(?:[:.h]?(\d\d)(?::(\d\d)(?:[.,]\d+)?)?|h)? ?(?:([ap])\.?m\.?)? ?(z|utc|gmt)? ?([+-]\d\d(?::?\d\d)?)?$/i;

const MONTHS = LANGUAGES.flatMap((locale) =>
  Info.months('long', { locale }).map((name, index) => ({ name: plain(name), month: index + 1 })),
);
const monthNamed = (word = ''): number | undefined =>
  MONTHS.find(({ name }) => name.startsWith(plain(word)))?.month;

const two = (value: number | string = 0): string => String(value).padStart(2, '0');
const isoDay = (year = '', month?: number | string, day?: string): string =>
  `${year.padStart(4, '20')}-${two(month)}-${two(day)}`;

/** Undefined if the two numbers could stand either way round. */
function orderShownBy([, first, , second]: RegExpExecArray): DateOrder | undefined {
  if (Number(first) > 12) return 'day_first';
  return Number(second) > 12 ? 'month_first' : undefined;
}

/** Parts a cell into its day, if it has one, and what follows. */
function splitDay(cell: string, order: DateOrder | null): { day?: string; rest: string } {
  const [, word, afterWord = ''] = /^(\p{L}{2,})\.?,? (.*)/u.exec(cell) ?? [];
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
  if (match) return found(match, isoDay(match[3], monthNamed(match[2]), match[1]));
  match = NAME_THEN_DAY.exec(text);
  return match ? found(match, isoDay(match[3], monthNamed(match[1]), match[2])) : { rest: text };
}

function isoTime(text: string): string {
  const [, hours, minutes, seconds, half, utc, offset] = TIME.exec(text) ?? [];
  if (!hours || (half && Number(hours) > 12)) throw new BadCell('instant');
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : hours;
  return `${two(hour)}:${two(minutes)}:${two(seconds)}${offset ?? (utc ? 'Z' : '')}`;
}

/** A spreadsheet that loses a cell's format shows days since 1900. Onfleet counts from 1970. */
function fromCount(text: string): string {
  if (/^1\d{9}(\d{3})?$/.test(text)) return instantAt(Number(text.padEnd(13, '0')));
  if (!/^[4-6]\d{4}([.,]\d+)?$/.test(text)) return text;
  const minutes = Math.round(Number(text.replace(',', '.')) * 1440);
  return DateTime.utc(1899, 12, 30)
    .plus({ minutes })
    .toFormat(minutes % 1440 ? 'yyyy-MM-dd HH:mm' : 'yyyy-MM-dd');
}

/** The two ends of `09:00 - 10:30` or `03/04/2027 9h-10h30`. A single time is both. */
export function splitWindow(text: string): [string, string] {
  const [, start, end] =
    /^(.+?) (?:[-–—]|to) (.+)$/i.exec(text) ?? /^((?:.* )?[\d:.hapm]+)[-–—]([\d:.hapm ]+)$/i.exec(text) ?? [];
  return start && end ? [start, end] : [text, text];
}

interface Setting {
  country: string;
  time_zone: string;
  date_order?: DateOrder;
  day: string;
}

/** Reads the dates of one file, all the same way round: as chosen, or as the file shows, or as the country writes. */
export class Dates {
  readonly reading: DateReading;
  /** A file repeats a few times thousands of times over, and time zones are slow. */
  private readonly instants = new Map<string, Instant | null>();

  constructor(
    rows: readonly Cells[],
    private readonly setting: Setting,
  ) {
    const { country, time_zone, date_order } = setting;
    const texts = new Set(rows.flatMap((cells) => DATED.map((field) => cells[field]?.slice(0, 100) ?? '')));
    const dates = [...texts].map((text) => YEAR_LAST.exec(text)).filter((match) => match !== null);
    const [shown, contrary] = new Set(dates.flatMap((match) => orderShownBy(match) ?? []));
    const local = MONTH_FIRST.includes(country) ? 'month_first' : 'day_first';
    const order = date_order ?? (contrary ? null : (shown ?? (EITHER_WAY.includes(country) ? null : local)));
    const text = dates.find((match) => !orderShownBy(match) && Number(match[1]) !== Number(match[3]))?.[0];
    const example = text ? { text, day: (order && splitDay(text, order).day) ?? null } : null;
    this.reading = { order, example, assumed_day: null, time_zone };
  }

  /** The day that a cell names, if it names one. */
  dayIn(text: string | undefined): string | undefined {
    if (text && text.length > 100) throw new BadCell('instant');
    return text ? splitDay(fromCount(text), this.reading.order).day : undefined;
  }

  /** A time with no date falls on `day`. A date with no time is the whole day, of which `edge` picks one end. */
  instant(text: string, edge: 'start' | 'end', day?: string): Instant {
    const own = splitDay(fromCount(text.replace(/\s+/g, ' ')), this.reading.order);
    const time = own.rest ? isoTime(own.rest) : { start: '00:00', end: '23:59' }[edge];
    if (!own.day && !day) this.reading.assumed_day = this.setting.day;
    const iso = `${own.day ?? day ?? this.setting.day}T${time}`;
    const instant = this.instants.get(iso) ?? readInstant(iso, this.setting.time_zone);
    if (!instant) throw new BadCell('instant');
    this.instants.set(iso, instant);
    return instant;
  }
}
