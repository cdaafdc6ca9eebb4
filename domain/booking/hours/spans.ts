import type { Instant } from '../../time/instants.ts';
import { earlier, later, secondsBetween } from '../../time/instants.ts';
import { addDays, readInstant, wallClock } from '../../time/localTime.ts';

export interface TimeSpan {
  start_at: Instant;
  end_at: Instant;
}

/** Between two times on the city's clocks. An end that is not after the start is on the next day. */
export function spanOn(day: string, from: string, to: string, zone: string): TimeSpan {
  const at = (date: string, time: string): Instant => readInstant(`${date}T${time}`, zone) as Instant;
  return { start_at: at(day, from), end_at: at(to > from ? day : addDays(day, 1), to) };
}

export const holds = (outer: TimeSpan, inner: TimeSpan): boolean =>
  outer.start_at <= inner.start_at && inner.end_at <= outer.end_at;

export const momentOf = (time: Instant): TimeSpan => ({ start_at: time, end_at: time });

export const lengthOf = ({ start_at, end_at }: TimeSpan): number => secondsBetween(start_at, end_at);

/** Two spans that only touch share nothing, but a window of no length lies in the span around it. */
export function sharedBy(a: TimeSpan, b: TimeSpan): TimeSpan | undefined {
  const shared = { start_at: later(a.start_at, b.start_at), end_at: earlier(a.end_at, b.end_at) };
  return shared.start_at < shared.end_at || holds(a, b) || holds(b, a) ? shared : undefined;
}

export const byStart = (a: TimeSpan, b: TimeSpan): number => a.start_at.localeCompare(b.start_at);

/** Such as `08:00–12:00, 13:00–18:00`. */
export function spansInWords(spans: readonly TimeSpan[], zone: string): string {
  const time = (instant: Instant): string => wallClock(instant, zone).slice(11);
  return spans.map(({ start_at, end_at }) => `${time(start_at)}–${time(end_at)}`).join(', ');
}
