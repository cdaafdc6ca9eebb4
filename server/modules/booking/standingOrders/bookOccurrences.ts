import type { Occurrence, OccurrenceTimes } from '../../../../domain/booking/standingOrders.ts';
import { asOn, localTimeOf, occurrencesIn, timesOn } from '../../../../domain/booking/standingOrders.ts';
import { nth } from '../../../../domain/collections/lists.ts';
import { repeatedFields, type StandingOrder } from '../../../../domain/entities/standingOrder.ts';
import { type OrderInput, orderInput } from '../../../../domain/orders/input.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { orThrow } from '../../platform/refusals/outcomes.ts';
import { parse } from '../../platform/refusals/validation.ts';
import { describeFailure } from '../../platform/texts/texts.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { asSystem } from '../../platform/work/work.ts';
import { NoTimeFor } from '../hours/keepHours.ts';
import { createOrders } from '../orders/createOrders.ts';
import type { Calendar } from './calendar.ts';

export function orderOf(standing: StandingOrder, times: Partial<OccurrenceTimes> = {}): OrderInput {
  const repeated = Object.entries(standing).filter(([name]) => name in repeatedFields);
  const parcels = Array.from({ length: standing.parcels }, () => ({ volume: standing.volume }));
  return parse(orderInput, { ...Object.fromEntries(repeated), parcels, ...times });
}

/** A time that passed while the server was down is still booked that day. One that passed before the last edit is not. */
export function dueOf(
  standing: StandingOrder,
  calendar: Calendar,
  booked: ReadonlySet<string>,
): Occurrence[] {
  const { zone, holidays, bookedDays } = calendar;
  return occurrencesIn(standing, holidays, bookedDays)
    .filter(({ day, due_on, state }) => state === 'due' && !booked.has(day) && bookedDays.includes(due_on))
    .filter((each) => timesOn(standing, each, zone).job_at >= standing.updated_at);
}

/** Those of `days` that have an order. */
export async function bookedAmong(
  { db }: Reading,
  { id }: StandingOrder,
  days: readonly string[],
): Promise<Set<string>> {
  const rows = await db
    .selectFrom('standing_occurrences')
    .select('day')
    .where('standing_order_id', '=', id)
    .where(isAnyOf('day', days))
    .execute();
  return new Set(rows.map(({ day }) => day));
}

export interface RefusedDate {
  day: string;
  refusal: NoTimeFor;
}

export const describeRefused = ([first]: readonly RefusedDate[]): string | null =>
  first ? `${first.day}: ${describeFailure(first.refusal)}` : null;

export async function noteError(work: Work, { id }: StandingOrder, error: string | null): Promise<void> {
  await work.db.updateTable('standing_orders').set({ last_error: error }).where('id', '=', id).execute();
  work.announce('standing_orders', id);
}

/**
 * The caller holds the standing order's lock, so a second server waits and then finds the days booked.
 * A date that the hours or a full slot refuse holds up no other, and is tried again.
 */
export async function bookDue(
  work: Work,
  standing: StandingOrder,
  calendar: Calendar,
): Promise<RefusedDate[]> {
  const wanted = dueOf(standing, calendar, new Set());
  const booked = await bookedAmong(
    work,
    standing,
    wanted.map(({ day }) => day),
  );
  const due = wanted.filter(({ day }) => !booked.has(day));
  if (due.length === 0) return [];

  const requests = due.map((each) => {
    const times = timesOn(standing, each, calendar.zone);
    // No order can be booked for a window that has passed, and a late one is better than none.
    const hasPassed = times.window_end_at && times.window_end_at < work.now;
    const order = orderOf(asOn(standing, each.day), hasPassed ? { job_at: times.job_at } : times);
    return {
      company_id: standing.company_id,
      order: { ...order, metadata: { standing_order_id: standing.id } },
    };
  });
  const outcomes = await createOrders(asSystem(work), requests);
  const refused: RefusedDate[] = [];
  const rows = due.flatMap((each, index) => {
    const outcome = nth(outcomes, index);
    if (outcome instanceof NoTimeFor) {
      refused.push({ day: each.due_on, refusal: outcome });
      return [];
    }
    const booked_for = localTimeOf(standing, each);
    return { standing_order_id: standing.id, day: each.day, order_id: orThrow(outcome).id, booked_for };
  });
  if (rows.length > 0) await work.db.insertInto('standing_occurrences').values(rows).execute();
  return refused;
}
