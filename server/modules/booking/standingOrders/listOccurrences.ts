import { daysFrom } from '../../../../domain/booking/repeats.ts';
import type { ListedOccurrence } from '../../../../domain/booking/standingOrders.ts';
import { occurrenceOn, occurrencesIn, timesOn } from '../../../../domain/booking/standingOrders.ts';
import { type StandingOrder, standingOrder } from '../../../../domain/entities/standingOrder.ts';
import { later } from '../../../../domain/time/instants.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import type { Reading } from '../../platform/work/work.ts';
import { type Calendar, calendarOf } from './calendar.ts';

/** Eight rounds, or a year if that is sooner. */
const daysListed = ({ repeats, every_weeks }: StandingOrder): number =>
  repeats === 'weekly' ? Math.min(56 * every_weeks, 366) : 366;

/** With every coming date that has been changed, however far off. */
function comingOf(standing: StandingOrder, { today, holidays }: Calendar): ReturnType<typeof occurrencesIn> {
  const days = daysFrom(later(today, standing.starts_on ?? today), daysListed(standing));
  const near = occurrencesIn(standing, holidays, days);
  const far = standing.changed_dates
    .filter(({ day }) => near.every((each) => each.day !== day))
    .flatMap(({ day }) => occurrenceOn(standing, holidays, day) ?? [])
    .filter(({ day, due_on }) => later(day, due_on) >= today);
  return [...near, ...far].sort((a, b) => a.day.localeCompare(b.day));
}

export async function listOccurrences(from: Reading, id: number): Promise<ListedOccurrence[]> {
  const standing = await readRecord<StandingOrder>(from, tableSource(standingOrder), id);
  const calendar = await calendarOf(from, standing);
  const coming = comingOf(standing, calendar);
  const booked = await from.db
    .selectFrom('standing_occurrences')
    .innerJoin('orders', 'orders.id', 'order_id')
    .select(['standing_occurrences.day', 'orders.id', 'number', 'status', 'job_at'])
    .where('standing_order_id', '=', id)
    .where(
      isAnyOf(
        'standing_occurrences.day',
        coming.map(({ day }) => day),
      ),
    )
    .execute();
  const orders = new Map(booked.map(({ day, ...order }) => [day, order]));
  return coming
    .map((each) => ({
      ...each,
      ...timesOn(standing, each, calendar.zone),
      skipped: each.state === 'skipped',
      order: orders.get(each.day) ?? null,
    }))
    .filter(({ order, job_at }) => order || job_at >= from.now);
}
