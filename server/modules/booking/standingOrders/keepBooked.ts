import { localTimeOf, occurrenceOn } from '../../../../domain/booking/standingOrders.ts';
import { groupBy } from '../../../../domain/collections/lists.ts';
import { memoize } from '../../../../domain/collections/memoize.ts';
import { type StandingOrder, standingOrder } from '../../../../domain/entities/standingOrder.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { daysBefore } from '../../../../domain/time/instants.ts';
import { log } from '../../../runtime/log.ts';
import { loadHolidays } from '../../firm/network/holidays.ts';
import { lockRecord } from '../../platform/records/readRecords.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { describeFailure } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { reading, transact } from '../../platform/work/work.ts';
import type { RefusedDate } from './bookOccurrences.ts';
import { bookDue, describeRefused, dueOf, noteError } from './bookOccurrences.ts';
import { type Calendar, calendarAt, calendarOf } from './calendar.ts';
import { followChanges } from './followChanges.ts';

export const BOOK_STANDING_ORDERS = 'book standing orders';

interface BookedDate {
  standing_order_id: number;
  day: string;
  booked_for: string;
  ended_at: Instant | null;
}

/** From the earliest day that is today anywhere. */
const recentlyBooked = ({ db, now }: Reading): Promise<BookedDate[]> =>
  db
    .selectFrom('standing_occurrences')
    .select(['standing_order_id', 'day', 'booked_for'])
    .select((row) =>
      row.selectFrom('orders').select('ended_at').whereRef('orders.id', '=', 'order_id').as('ended_at'),
    )
    .where('booked_for', '>=', daysBefore(now, 1).slice(0, 10))
    .execute();

/** Whether a holiday has come or gone since the order was booked. */
function isOutdated(standing: StandingOrder, calendar: Calendar, booked: BookedDate): boolean {
  if (booked.ended_at || booked.booked_for <= calendar.localNow) return false;
  const now = occurrenceOn(standing, calendar.holidays, booked.day);
  return now?.state !== 'due' || localTimeOf(standing, now) !== booked.booked_for;
}

type Step = (work: Work, standing: StandingOrder, calendar: Calendar) => Promise<RefusedDate[]>;

const followHolidays: Step = async (work, standing, calendar) => {
  await followChanges(work, standing, calendar);
  return [];
};

/** Gives why it failed, if it did. */
function attempt(app: App, id: number, step: Step): Promise<string | null> {
  return transact(app, null, async (work) => {
    const standing = await lockRecord<StandingOrder>(work, standingOrder, id);
    return describeRefused(await step(work, standing, await calendarOf(work, standing)));
  }).catch((error: unknown) => {
    if (!(error instanceof Refusal))
      log.error({ err: error }, 'A standing order failed and will be tried again');
    return describeFailure(error);
  });
}

/** Books the dates that have come into reach, and lets booked ones follow the holidays. Neither holds up the other. */
export async function bookStandingOrders(app: App): Promise<void> {
  const from = reading(app, null);
  const running = await app.db
    .selectFrom('standing_orders')
    .innerJoin('cities', 'cities.id', 'city_id')
    .selectAll('standing_orders')
    .select('time_zone')
    .where('paused', '=', false)
    .execute();
  if (running.length === 0) return;
  const bookedBy = groupBy(await recentlyBooked(from), ({ standing_order_id }) => standing_order_id);
  const holidaysOf = await loadHolidays(from);
  const calendarIn = memoize((cityId: number, placeId: number, zone: string) =>
    calendarAt(from.now, zone, holidaysOf(cityId, placeId)),
  );

  for (const each of running) {
    const calendar = calendarIn(each.city_id, each.place_id, each.time_zone);
    const booked = bookedBy.get(each.id) ?? [];
    const isBehind = booked.some((date) => isOutdated(each, calendar, date));
    const hasDue = dueOf(each, calendar, new Set(booked.map(({ day }) => day))).length > 0;
    const followError = isBehind ? await attempt(app, each.id, followHolidays) : null;
    const error = (hasDue ? await attempt(app, each.id, bookDue) : null) ?? followError;
    if (error !== each.last_error) await transact(app, null, (work) => noteError(work, each, error));
  }
}
