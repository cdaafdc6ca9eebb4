import type { Cells, DateOrder, DateReading } from '../../../../../domain/booking/import.ts';
import type { Instant } from '../../../../../domain/time/instants.ts';
import { readInstant } from '../../../../../domain/time/localTime.ts';
import { BadCell } from '../../../platform/tables/BadCell.ts';
import { dateOrderOf, fromCount, splitDay, two } from '../../../platform/tables/days.ts';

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

const TIME =
  /^(\d{1,2})(?:[:.h]?(\d\d)(?::(\d\d)(?:[.,]\d+)?)?|h)? ?(?:([ap])\.?m\.?)? ?(z|utc|gmt)? ?([+-]\d\d(?::?\d\d)?)?$/i;

function isoTime(text: string): string {
  const [, hours, minutes, seconds, half, utc, offset] = TIME.exec(text) ?? [];
  if (!hours || (half && Number(hours) > 12)) throw new BadCell('instant');
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : hours;
  return `${two(hour)}:${two(minutes)}:${two(seconds)}${offset ?? (utc ? 'Z' : '')}`;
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

/** Reads the dates of one file. */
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
    this.reading = { ...dateOrderOf([...texts], country, date_order), assumed_day: null, time_zone };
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
