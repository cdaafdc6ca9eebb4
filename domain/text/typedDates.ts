import { createFormat } from './format.ts';
import type { Language } from './languages.ts';

/** Their values are `2027-03-28`, `14:30` and `2027-03-28T14:30`. */
export type DateKind = 'date' | 'time' | 'datetime';

export interface Typist {
  language: Language;
  /** Gives a date that has no year its year. */
  today: string;
  /** Gives a time that has no date its day. Today unless set. */
  day?: string;
  /** In digits, as in the United States. */
  putsMonthFirst?: boolean;
}

const TIME = /^(\d{1,2})(?:[:.h]?(\d\d))?(?::\d\d)?\s*(?:([ap])\.?m?\.?|h|uhr)?$/;
const DATE_AND_TIME =
  /^(?:(.+?)(?:[\s,]+|(?<=\d)t))?(\d{1,2}(?:[:h]\d\d.*|\s*(?:[ap]m|h|uhr))|(?<=\s)\d{1,2}\.\d\d(?:\s*uhr)?)$/;

const padded = (number: number): string => String(number).padStart(2, '0');

/** The month is a word, so that a date shows how its digits were taken. */
export function dateToType(value: string, kind: DateKind, language: Language): string {
  if (!value || kind === 'time') return value.slice(0, 5);
  const day = createFormat([language, 'km']).plainDate(value.slice(0, 10)).replaceAll(' de ', ' ');
  return kind === 'date' ? day : `${day}, ${value.slice(11, 16)}`;
}

function typedTime(text: string): string | undefined {
  const [, hours, minutes = '00', half] = TIME.exec(text) ?? [];
  const hour = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  return Number(hours) < (half ? 13 : 24) && Number(minutes) < 60 ? `${padded(hour)}:${minutes}` : undefined;
}

/** From 1, or 0 for a word that begins no month's name, or more than one's. */
function monthNamed(word: string, language: Language): number {
  const names = new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' });
  const months = Array.from({ length: 12 }, (_, index) => index + 1).filter((month) =>
    names
      .format(Date.UTC(2000, month - 1))
      .toLowerCase()
      .startsWith(word),
  );
  return months.length === 1 ? (months[0] ?? 0) : 0;
}

/** The day, the month and the year. */
function partsOf(text: string, { language, putsMonthFirst }: Typist): (string | number | undefined)[] {
  const [first, second, third, tooMany] = text.match(/\d+/g) ?? [];
  const word = /\p{L}{3,}/u.exec(text)?.[0];
  if (word ? third : tooMany) return [];
  if (word) return [first, monthNamed(word, language), second];
  if (first?.length === 4) return [third, second, first];
  return putsMonthFirst ? [second, first, third] : [first, second, third];
}

function typedDay(text: string, typist: Typist): string | undefined {
  const [day, month, year = typist.today.slice(0, 4)] = partsOf(text, typist);
  const value = `${String(year).replace(/^\d\d$/, '20$&')}-${padded(Number(month))}-${padded(Number(day))}`;
  // The 31st of April would else become the 1st of May.
  return /^[12]\d{3}-/.test(value) && new Date(value).toJSON()?.startsWith(value) ? value : undefined;
}

/** Reads digits or the language's month names, and the value's own form. Undefined for what it cannot read. */
export function typedDate(typed: string, kind: DateKind, typist: Typist): string | undefined {
  const text = typed.trim().toLowerCase();
  if (!text) return '';
  if (kind === 'time') return typedTime(text);
  if (kind === 'date') return typedDay(text, typist);
  const [, date = typist.day || typist.today, clock = ''] = DATE_AND_TIME.exec(text) ?? [];
  const [day, time] = [typedDay(date, typist), typedTime(clock)];
  return day && time && `${day}T${time}`;
}
