import type { Cells, DateOrder, DateReading } from '../../../../../domain/booking/import.ts';
import type { Instant } from '../../../../../domain/time/instants.ts';
import { addDays, daysBetween, readInstant } from '../../../../../domain/time/localTime.ts';
import { BadCell } from '../../../platform/tables/BadCell.ts';
import { dateOrderOf, fromCount, splitDay, two } from '../../../platform/tables/days.ts';
import { plain } from '../../../platform/tables/header.ts';
import {
  type Clock,
  type Hours,
  hoursOf,
  isBound,
  readClock,
  type Span,
  splitSpan,
  WHOLE_DAY,
} from './slots.ts';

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
  'end_day',
  'starts_on',
  'ends_on',
] as const;

const LONGEST = 100;
/** As in `terça 13 de abril`. */
const LOOSE_WORDS = 4;
const DAYS_AHEAD = [
  /^(today|heute|hoy|aujourdhui|oggi|hoje|vandaag)$/,
  /^(tomorrow|morgen|manana|demain|domani|amanha)$/,
];
/** In `09:00:00-04:00` the hyphen parts no span. */
const HAS_OFFSET =
  /^[^ ]+(?: \d\d?:\d\d:\d\d(?:\.\d+)? ?-\d\d:?\d\d|T[\d:.]+-\d\d:?\d\d| \d\d?:\d\d -\d{4})$/;

const NO_YEAR = /^(?:\D{0,20} )?\d\d?([/.-])\d\d?\.?$/;

const withYear = (text: string, year: number | string): string =>
  `${text.replace(/\.$/, '')}${NO_YEAR.exec(text)?.[1] ?? ' '}${year}`;

interface Setting {
  country: string;
  time_zone: string;
  date_order?: DateOrder;
  /** For times with no date. Dates with no year, and "tomorrow", count from it. */
  day: string;
}

export interface Window {
  window_start_at?: Instant;
  window_end_at?: Instant;
  /** Set if the words left the hours open to more than one reading. */
  certainty?: Hours['certainty'];
}

export interface When extends Window {
  /** Set, in place of a window, if a day was named and no time. */
  day?: string;
}

/** One end of a window. */
interface Moment {
  day?: string;
  clock?: Clock;
}

/** Reads the dates of one file, or of one shop's order. Whatever it cannot read throws a `BadCell`. */
export class Dates {
  readonly reading: DateReading;
  /** A file repeats a few times thousands of times over, and time zones are slow. */
  private readonly instants = new Map<string, Instant | null>();

  constructor(
    rows: readonly Cells[],
    private readonly setting: Setting,
  ) {
    const { country, time_zone, date_order } = setting;
    const texts = new Set(
      rows.flatMap((cells) => DATED.map((field) => cells[field]?.slice(0, LONGEST) ?? '')),
    );
    // `13/04` shows the order too.
    for (const { day } of rows)
      if (day && NO_YEAR.test(day)) texts.add(withYear(day, setting.day.slice(0, 4)));
    this.reading = { ...dateOrderOf([...texts], country, date_order), assumed_day: null, time_zone };
  }

  private split(text: string): { day?: string; rest: string } {
    if (text.length > LONGEST) throw new BadCell('instant');
    return splitDay(fromCount(text.replace(/\s+/g, ' ')), this.reading.order);
  }

  /** The day that a cell names in full, if it names one. */
  dayIn(text: string | undefined): string | undefined {
    return text ? this.split(text).day : undefined;
  }

  /** `13/04` and `8 April` are in the year that puts them nearest. */
  private looseDay(text: string): string | undefined {
    const ahead = DAYS_AHEAD.findIndex((words) => words.test(plain(text)));
    if (ahead >= 0) return addDays(this.setting.day, ahead);
    const distance = (day: string): number => Math.abs(daysBetween(this.setting.day, day));
    return [0, 1, -1]
      .map((years) => Number(this.setting.day.slice(0, 4)) + years)
      .map((year) => this.split(withYear(text, year)))
      .flatMap(({ day, rest }) => (day && !rest && readInstant(day, 'UTC') ? day : []))
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  /** `Tue 13 April 2-4pm`: the longest beginning that is a day, and the rest. */
  private looseStart(text: string): { day: string; time?: string } | undefined {
    const words = text.split(/,? +/);
    for (let count = Math.min(words.length, LOOSE_WORDS); count > 0; count--) {
      const day = this.looseDay(words.slice(0, count).join(' '));
      if (day) return { day, time: words.slice(count).join(' ') || undefined };
    }
    return undefined;
  }

  /** A cell that is meant to hold a day, with the time that it may also hold. */
  day(text: string): { day: string; time?: string; isGuess?: boolean } {
    const { day, rest } = this.split(text);
    const loose = day ? undefined : this.looseStart(text);
    if (loose) return { ...loose, isGuess: true };
    if (!day || !readInstant(day, 'UTC')) throw new BadCell('day');
    // Exports write a bare date as its midnight.
    return { day, time: /^(0?0:00(:00(\.0+)?)?Z?|12:00(:00)? ?AM)?$/i.test(rest) ? undefined : text };
  }

  private moment(text: string | undefined): Moment | undefined {
    if (text === undefined) return undefined;
    const { day, rest } = this.split(text);
    const clock = rest ? readClock(rest) : undefined;
    // With no date, `09:00-10:30` is a span and no offset.
    if (!day && clock?.offset.startsWith('-')) throw new BadCell('instant');
    return { day, clock: clock && day ? { ...clock, isLoose: false } : clock };
  }

  private at(day: string | undefined, seconds: number, offset = ''): Instant {
    if (!day) this.reading.assumed_day = this.setting.day;
    const [first, rest] = [day ?? this.setting.day, seconds % WHOLE_DAY];
    const time = [rest / 3600, (rest / 60) % 60, rest % 60].map((part) => two(Math.floor(part))).join(':');
    const iso = `${seconds < WHOLE_DAY ? first : addDays(first, 1)}T${time}${offset}`;
    const instant = this.instants.get(iso) ?? readInstant(iso, this.setting.time_zone);
    if (!instant) throw new BadCell('instant');
    this.instants.set(iso, instant);
    return instant;
  }

  private between(first: Moment | undefined, last: Moment | undefined, day?: string): Window {
    const [startDay, endDay] = [first?.day ?? day ?? last?.day, last?.day ?? first?.day ?? day];
    const isOneDay = first ? startDay === endDay : !last?.day;
    const { start, end, certainty }: Hours = isOneDay
      ? hoursOf(first?.clock, last?.clock, this.setting.country)
      : { start: first?.clock?.seconds, end: last?.clock?.seconds };
    return {
      window_start_at: first && this.at(startDay, start ?? 0, first.clock?.offset),
      window_end_at: last && this.at(endDay, end ?? WHOLE_DAY - 60, last.clock?.offset),
      certainty,
    };
  }

  /** Throws unless the text is a date, a time, or both. */
  check(text: string): string {
    const { day } = this.moment(text) ?? {};
    if (day) this.at(day, 0);
    return text;
  }

  /** From two cells. A time with no date falls on `day`. A date with no time is all of that day. */
  window({ start, end }: Span, day?: string): Window {
    return this.between(this.moment(start), this.moment(end), day);
  }

  /** From one cell: `1-3pm`, `before noon` or `03/04/2027 9h-10h30`. A single time is both ends. */
  slot(text: string, day?: string): Window {
    const own = this.split(text);
    const words = isBound(text) ? text : own.rest;
    const span = words && !HAS_OFFSET.test(text) ? splitSpan(words) : undefined;
    if (!span) {
      const moment = this.moment(text);
      return this.between(moment, moment, day);
    }
    const isAnyTime = span.start === undefined && span.end === undefined;
    const window = this.window(isAnyTime && own.day ? { start: '', end: '' } : span, own.day ?? day);
    return span.isRough ? { ...window, certainty: 'guess' } : window;
  }
}

/** A delivery's date and slot, as a shop or a person words them. Either may be missing. */
export function readWhen(given: { date?: string | null; slot?: string | null }, setting: Setting): When {
  const [date, slot] = [given.date?.trim(), given.slot?.trim()];
  const dates = new Dates([{ day: date, window: slot }], setting);
  const named = date ? dates.day(date) : undefined;
  const words = slot || named?.time;
  const window = words ? dates.slot(words, named?.day) : {};
  return window.window_start_at || window.window_end_at ? window : { day: named?.day };
}
