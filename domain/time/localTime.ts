import { DateTime } from 'luxon';
import { type Instant, instantAt } from './instants.ts';

const inZone = (text: string, zone: string): DateTime => DateTime.fromISO(text.replace(' ', 'T'), { zone });

/** Reads an ISO date and time. Without an offset it is wall-clock time in `zone`. */
export function readInstant(text: string, zone: string): Instant | null {
  // Looking up a zone is slow, and a time in UTC needs none.
  const time = inZone(text, text.endsWith('Z') ? 'UTC' : zone);
  return time.isValid ? instantAt(time.toMillis()) : null;
}

/** Wall-clock time in `zone`, as a date and time input holds it. */
export const wallClock = (instant: Instant, zone: string): string =>
  inZone(instant, zone).toFormat("yyyy-MM-dd'T'HH:mm");

export const localDay = (instant: Instant, zone: string): string =>
  inZone(instant, zone).toFormat('yyyy-MM-dd');

export const localHour = (instant: Instant, zone: string): number => inZone(instant, zone).hour;

export const utcOffsetSeconds = (instant: Instant, zone: string): number => inZone(instant, zone).offset * 60;

/** Keeps the wall-clock time across a clock change, as a rota does. */
export const addLocalDays = (instant: Instant, days: number, zone: string): Instant =>
  instantAt(inZone(instant, zone).plus({ days }).toMillis());

/** When a local day, written `2027-03-28`, begins. */
export const dayStart = (day: string, zone: string): Instant => instantAt(inZone(day, zone).toMillis());

/** By the clock on the wall, which on two days a year is not so many hours after midnight. */
export const hourOn = (day: string, hour: number, zone: string): Instant =>
  instantAt(inZone(day, zone).set({ hour }).toMillis());

export const addDays = (day: string, days: number): string =>
  inZone(day, 'UTC').plus({ days }).toFormat('yyyy-MM-dd');

export const mondayOf = (day: string): string => inZone(day, 'UTC').startOf('week').toFormat('yyyy-MM-dd');

export const daysBetween = (from: string, to: string): number =>
  Math.round((Date.parse(to) - Date.parse(from)) / 86_400_000);
