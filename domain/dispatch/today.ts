import { memoize } from '../collections/memoize.ts';
import type { Order } from '../entities/order.ts';
import type { Instant } from '../time/instants.ts';

/** So that the night shift sees what comes just after midnight. */
export const LOOK_AHEAD_MINUTES = 120;

type Timing = Pick<
  Order,
  'status' | 'awaits_release' | 'risks' | 'job_at' | 'ready_at' | 'deadline_at' | 'time_zone'
>;

/** The console starts with this, and Luxon would add too much to it. Swedish dates sort as text. */
const clockIn = memoize((timeZone: string) => new Intl.DateTimeFormat('sv', { timeZone }));
const dayOf = (milliseconds: number, timeZone: string): string => clockIn(timeZone).format(milliseconds);

/** Whether a live order is today's work: in hand, at risk, overdue, or due to begin by the end of its city's day. */
export function isTodays(order: Timing, now: Instant): boolean {
  const { status, risks, job_at, ready_at, deadline_at, time_zone } = order;
  if (order.awaits_release) return false;
  if ((status !== 'open' && status !== 'queued') || risks.length > 0) return true;
  const begins = Math.min(...[job_at, ready_at ?? job_at, deadline_at].map(Date.parse));
  const present = Date.parse(now);
  return (
    begins < present + LOOK_AHEAD_MINUTES * 60_000 || dayOf(begins, time_zone) <= dayOf(present, time_zone)
  );
}
