/** A moment as ISO 8601 in UTC with milliseconds, so that two compare correctly as text. */
export type Instant = string;

export const instantAt = (milliseconds: number): Instant => new Date(milliseconds).toISOString();

export const addSeconds = (instant: Instant, seconds: number): Instant =>
  instantAt(Date.parse(instant) + Math.round(seconds * 1000));

export const addMinutes = (instant: Instant, minutes: number): Instant => addSeconds(instant, minutes * 60);

/** Days of 24 hours. `addLocalDays` goes by the clock on the wall. */
export const daysBefore = (instant: Instant, days: number): Instant => addMinutes(instant, -days * 24 * 60);

export const secondsBetween = (from: Instant, to: Instant): number =>
  (Date.parse(to) - Date.parse(from)) / 1000;

export const earlier = (a: Instant, b: Instant): Instant => (a < b ? a : b);

export const later = (a: Instant, b: Instant): Instant => (a > b ? a : b);
