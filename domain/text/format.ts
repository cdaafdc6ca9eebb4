import { memoize } from '../collections/memoize.ts';
import { METRES_PER_MILE } from '../geo/points.ts';
import { minorUnitsPerMajor } from '../money/minorUnits.ts';
import type { ClientConfig } from '../platform/clientConfig.ts';
import type { Instant } from '../time/instants.ts';
import type { Language } from './languages.ts';
import { localeOf } from './languages.ts';

export interface Format {
  money: (minorUnits: number, currency: string) => string;
  distance: (metres: number) => string;
  weight: (grams: number) => string;
  volume: (cubicCentimetres: number) => string;
  duration: (seconds: number) => string;
  /** As a visit's length is typed: "1.5 min". */
  minutes: (seconds: number) => string;
  /** Working time, which never turns into days: "37.5 hrs". */
  hours: (seconds: number) => string;
  /** A local day such as `2027-03-28`, with its weekday. */
  day: (day: string) => string;
  /** The same, with its year. */
  date: (day: string) => string;
  /** With neither weekday nor year: "28/03". */
  dayInDigits: (day: string) => string;
  /** With its year, and no weekday. */
  plainDate: (day: string) => string;
  /** In the city's zone, which is named when the browser's clock would show another time. */
  time: (instant: Instant, zone?: string) => string;
  dateTime: (instant: Instant, zone?: string) => string;
  /** The time alone if it is today, and otherwise with its date. */
  moment: (instant: Instant, zone?: string) => string;
}

/** Making an Intl formatter costs far more than using one, and a board uses thousands. */
const remembered = <O, F>(make: (options: O) => F): ((options: O) => F) =>
  memoize(make, (options) => JSON.stringify(options));

const CLOCK = { hour: '2-digit', minute: '2-digit' } as const;
const DATE = { day: 'numeric', month: 'short', year: 'numeric' } as const;

export const createFormat = remembered(
  ([language, distanceUnit]: [Language, ClientConfig['distance_unit']]): Format => {
    const locale = localeOf(language);
    const numbers = remembered((options: Intl.NumberFormatOptions) => new Intl.NumberFormat(locale, options));
    const dates = remembered(
      (options: Intl.DateTimeFormatOptions) => new Intl.DateTimeFormat(locale, options),
    );
    const inUnit = (value: number, unit: string, digits = 0): string =>
      numbers({ style: 'unit', unit, maximumFractionDigits: digits }).format(value);

    function inZone(
      instant: Instant,
      timeZone: string | undefined,
      parts: Intl.DateTimeFormatOptions,
    ): string {
      const date = new Date(instant);
      const differs = dates({ ...CLOCK, timeZone }).format(date) !== dates(CLOCK).format(date);
      return dates({ ...parts, timeZone, timeZoneName: differs ? 'short' : undefined }).format(date);
    }
    function isToday(instant: Instant, timeZone: string | undefined): boolean {
      const day = dates({ ...DATE, timeZone });
      return day.format(new Date(instant)) === day.format(new Date());
    }
    function duration(seconds: number): string {
      if (seconds < 59.5) return inUnit(seconds, 'second');
      const minutes = Math.round(seconds / 60);
      if (minutes < 60) return inUnit(minutes, 'minute');
      if (minutes >= 48 * 60) return inUnit(minutes / (24 * 60), 'day');
      return [inUnit(Math.floor(minutes / 60), 'hour'), minutes % 60 > 0 && inUnit(minutes % 60, 'minute')]
        .filter(Boolean)
        .join(' ');
    }

    return {
      money: (minorUnits, currency) =>
        numbers({ style: 'currency', currency }).format(minorUnits / minorUnitsPerMajor(currency)),
      distance: (metres) =>
        distanceUnit === 'km'
          ? inUnit(metres / 1000, 'kilometer', 1)
          : inUnit(metres / METRES_PER_MILE, 'mile', 1),
      weight: (grams) => inUnit(grams / 1000, 'kilogram', 3),
      volume: (amount) =>
        amount < 1e6
          ? inUnit(amount / 1000, 'liter', 1)
          : `${numbers({ maximumFractionDigits: 2 }).format(amount / 1e6)} m³`,
      duration,
      minutes: (seconds) => inUnit(seconds / 60, 'minute', 2),
      hours: (seconds) => inUnit(seconds / 3600, 'hour', 1),
      day: (day) =>
        dates({ weekday: 'short', day: 'numeric', month: 'short', timeZone: 'UTC' }).format(new Date(day)),
      date: (day) => dates({ weekday: 'short', ...DATE, timeZone: 'UTC' }).format(new Date(day)),
      dayInDigits: (day) =>
        dates({ day: 'numeric', month: 'numeric', timeZone: 'UTC' }).format(new Date(day)),
      plainDate: (day) => dates({ ...DATE, timeZone: 'UTC' }).format(new Date(day)),
      time: (instant, zone) => inZone(instant, zone, CLOCK),
      dateTime: (instant, zone) => inZone(instant, zone, { ...DATE, ...CLOCK }),
      moment: (instant, zone) =>
        inZone(instant, zone, isToday(instant, zone) ? CLOCK : { day: 'numeric', month: 'short', ...CLOCK }),
    };
  },
);

/** For a text that holds no distance. */
export const formatIn = (language: Language): Omit<Format, 'distance'> => createFormat([language, 'km']);
