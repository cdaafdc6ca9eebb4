// The words of a time of day, or of a span of them, as people type it. No dates and no zones.
import { BadCell } from '../../../platform/tables/BadCell.ts';

const HOUR = 3600;
const NOON = 12 * HOUR;
export const WHOLE_DAY = 24 * HOUR;

/** "2:00" is the afternoon there as often as not. */
const TWELVE_HOURS = ['US', 'CA', 'GB', 'IE', 'AU', 'NZ', 'IN', 'PH', 'MX', 'CO'];

const anyOf = (list: string): string => `(?:${list.split(/,\s*/).join('|')})`;
const UNTIL = new RegExp(
  `^${anyOf(`before, by, until, till?, pre, no later than, bis(?: spatestens)?, vor, avant, jusqu.?a, antes d(?:e las?|as?),
    hasta(?: las?)?, entro(?: le)?, prima delle, fino alle, ate(?: as)?, voor, tot, uiterlijk, <`)} ?(?=\\d|noon|mid|mittag|medio|mezzo|meio)`,
);
const FROM = new RegExp(
  `^${anyOf(`after, from, ab, nach, apres, des, a partir d(?:e(?: las?)?|as?), desde(?: las?)?, despues de las?, dopo le,
    dalle, depois das?, apos(?: as)?, na, vanaf, >`)} ?(?=\\d|noon|mid)`,
);
const OPENING = new RegExp(
  `^${anyOf('between, von, zwischen, de, entre, das, tra le, tussen, van')} (?:las? |as )?`,
);
const TO = new RegExp(
  ` ?[-–—~] ?| ${anyOf('to, till?, until, and, &, bis, und, a, et, y, hasta, alle, e, as, ate, tot, en')} (?:las? |le |as )?`,
);
const ANY_TIME = new RegExp(
  `^${anyOf(`any ?time, any, all day, flexible, flexibel, ganztags, ganztagig, jederzeit, egal, todo el dia, cualquier hora,
    toute la journee, journee, indifferent, tutto il giorno, qualsiasi, (?:o )?dia todo, qualquer hora(?:rio)?, hele dag`)}$`,
);
const PARTS_OF_DAY: [RegExp, string, string][] = [
  [
    /^(a\.?m\.?|morning|vormittags?|morgens|(por la )?manana|matin(ee)?|mattin[ao]|manha|ochtend)$/,
    '08:00',
    '12:00',
  ],
  [/^(p\.?m\.?|afternoon|nachmittags?|(por la )?tarde|apres.midi|pomeriggio|middag)$/, '12:00', '18:00'],
  [/^(evening|abends?|(por la )?noche|soir(ee)?|sera|noite|avond)$/, '18:00', '21:00'],
];

const CLOCK = new RegExp(
  String.raw`^(?:(?:at|um|a|as|alle|om|a las?) )?(?:ore )?(?<hours>\d\d?)` +
    String.raw`(?:(?<mark>[:.,]| ?(?:h|u|uhr) ?)?(?<minutes>\d\d)(?::(?<seconds>\d\d)(?:[.,]\d+)?)?)?` +
    ` ?(?<word>h|hs|hrs?|horas?|heures?|uhr|uur|u|min)?(?:o.?clock)? ?(?:(?<half>[ap])\\.? ?(?:m\\.?)?)?` +
    String.raw` ?(?<utc>z|utc|gmt)? ?(?<offset>[+-]\d\d(?::?\d\d)?)?$`,
);
const NOON_WORD = /^(12 ?)?(noon|midday|mittag|midi|mediodia|mezzogiorno|meio.dia)$/;
const MIDNIGHT_WORD = /^(12 ?)?(midnight|mitternacht|minuit|medianoche|mezzanotte|meia.noite|middernacht)$/;

const simple = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/(meio|meia)-/g, '$1 ')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(
      /^(ca|circa|approx|about|around|gegen|vers|verso le|sobre las|hacia las|por volta das|rond)\.? ?(?=\d)/,
      '',
    );

export interface Span {
  /** Undefined is an open end. */
  start?: string;
  end?: string;
  /** The words named a part of the day, and the hours are ours. */
  isRough?: boolean;
}

/** Whether a cell begins with "before" or "after", which must be heeded before any date in it is. */
export const isBound = (text: string): boolean => [UNTIL, FROM].some((words) => words.test(simple(text)));

/** The two ends of `1-3pm`, `de 9h à 12h` or `before noon`. Undefined for a single time. */
export function splitSpan(cell: string): Span | undefined {
  // "Morning (9-12)"
  const text = simple(/^[\p{L} -]*\((.*\d.*)\)$/u.exec(cell)?.[1] ?? cell);
  if (ANY_TIME.test(text)) return {};
  const part = PARTS_OF_DAY.find(([words]) => words.test(text));
  if (part) return { start: part[1], end: part[2], isRough: true };
  if (UNTIL.test(text)) return { end: text.replace(UNTIL, '') };
  // A stroke parts two times, as in `9.30/12.30`, but is more often a date's.
  const rest = text
    .replace(FROM, '')
    .replace(OPENING, '')
    .replace(/^(\d\d?[:.h]\d\d) ?\/ ?(?=\d\d?[:.h]\d\d$)/, '$1-');
  // A date's own hyphens part nothing.
  const to = TO.exec(rest.replace(/\d{4}-\d\d-\d\d|\d\d?-\w+-\d{4}(?!\d)/g, (day) => 'x'.repeat(day.length)));
  if (to) return { start: rest.slice(0, to.index), end: rest.slice(to.index + to[0].length) };
  return FROM.test(text) ? { start: rest } : undefined;
}

export interface Clock {
  /** Since midnight. */
  seconds: number;
  offset: string;
  /** It said am or pm. */
  hasHalf: boolean;
  /** It could be meant twelve hours later, if something else says so. */
  mayTurn: boolean;
  /** Nothing at all shows a 24-hour clock: no leading zero, no "h", no seconds. */
  isLoose: boolean;
  isHourAlone: boolean;
}

export function readClock(cell: string): Clock {
  const text = simple(cell).replace(NOON_WORD, '12pm').replace(MIDNIGHT_WORD, '00:00');
  const fixed = { offset: '', hasHalf: false, mayTurn: false, isLoose: false, isHourAlone: false };
  // A spreadsheet that loses a time's format shows a share of the day.
  if (/^0[.,]\d+$/.test(text) && !/^0[.,][03]0$/.test(text))
    return { ...fixed, seconds: 60 * Math.round(Number(text.replace(',', '.')) * 1440) };
  const { hours, mark, minutes, seconds, word, half, utc, offset } = CLOCK.exec(text)?.groups ?? {};
  const hour = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  const total = hour * HOUR + Number(minutes ?? 0) * 60 + Number(seconds ?? 0);
  const isOver = Number(minutes) > 59 || Number(seconds) > 59 || total > WHOLE_DAY;
  if (!hours || isOver || (half && Number(hours) > 12)) throw new BadCell('instant');
  const mayTurn = !half && !word && !/[hu]/.test(mark ?? '') && hour >= 1 && hour <= 12;
  return {
    seconds: total,
    offset: offset ?? (utc ? 'Z' : ''),
    hasHalf: Boolean(half),
    mayTurn,
    isLoose: mayTurn && !hours.startsWith('0') && !seconds && Boolean(mark || !minutes),
    isHourAlone: !minutes,
  };
}

export interface Hours {
  /** Seconds since midnight. An end may lie in the next day. */
  start?: number;
  end?: number;
  /** A guess is the only sensible reading. A doubt is the likelier of two. */
  certainty?: 'guess' | 'doubt';
}

/** An hour at which nobody expects a parcel. */
function isLikelyAfternoon(clock: Clock, country: string): boolean {
  const hour = Math.floor(clock.seconds / HOUR);
  if (!TWELVE_HOURS.includes(country)) return clock.isLoose && clock.isHourAlone && hour <= 4;
  return clock.isLoose && hour <= (clock.isHourAlone ? 6 : 5);
}

function alone(clock: Clock, country: string): { at: number; certainty?: 'doubt' } {
  return isLikelyAfternoon(clock, country)
    ? { at: clock.seconds + NOON, certainty: 'doubt' }
    : { at: clock.seconds };
}

/** In `1-3pm` the start is in the end's half of the day, unless it would then come after it. */
function startBefore(start: Clock, end: number): number {
  const [morning, afternoon] = [start.seconds % NOON, (start.seconds % NOON) + NOON];
  return afternoon < end || morning > end ? afternoon : morning;
}

function bothEnds(first: Clock, last: Clock, country: string): Hours {
  // Few mean "10-12am" to end at midnight.
  if (last.hasHalf && last.seconds === 0 && first.seconds >= 7 * HOUR && first.seconds < NOON)
    return { start: first.seconds, end: NOON, certainty: 'doubt' };
  const end = last.seconds || WHOLE_DAY;
  const isOpenToDoubt = last.isLoose && !last.hasHalf;
  const { at: start, certainty } =
    first.mayTurn && last.hasHalf
      ? { at: startBefore(first, end), certainty: undefined }
      : alone({ ...first, isLoose: first.isLoose && isOpenToDoubt && end !== NOON }, country);
  if (end >= start) return { start, end, certainty };
  const mayTurn = last.isLoose || (last.mayTurn && first.hasHalf);
  if (mayTurn && end + NOON > start) return { start, end: end + NOON, certainty: certainty ?? 'guess' };
  const isOvernight = start >= 18 * HOUR && end <= 7 * HOUR;
  return isOvernight ? { start, end: end + WHOLE_DAY, certainty: 'guess' } : { start, end };
}

/** Each end of a day's span says how the other is meant. */
export function hoursOf(first: Clock | undefined, last: Clock | undefined, country: string): Hours {
  if (first && last && first !== last) return bothEnds(first, last, country);
  const only = first ?? last;
  if (!only) return {};
  const { at, certainty } = alone(only, country);
  return { start: first && at, end: last && (first ? at : at || WHOLE_DAY), certainty };
}
