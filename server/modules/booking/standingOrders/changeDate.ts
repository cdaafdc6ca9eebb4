import type { Occurrence } from '../../../../domain/booking/standingOrders.ts';
import {
  asOn,
  clockFaults,
  isInPause,
  localTimeOf,
  occurrenceOn,
} from '../../../../domain/booking/standingOrders.ts';
import type { OneOff, StandingOrder } from '../../../../domain/entities/standingOrder.ts';
import { MOST_CHANGED_DATES, standingOrder } from '../../../../domain/entities/standingOrder.ts';
import { later } from '../../../../domain/time/instants.ts';
import { addDays } from '../../../../domain/time/localTime.ts';
import { lockRecord } from '../../platform/records/readRecords.ts';
import { updateRecord } from '../../platform/records/saveRecord.ts';
import { conflict, invalid, refuseFaults } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { isUncollected, lockBooked } from './bookedOrders.ts';
import { type Calendar, calendarOf } from './calendar.ts';
import { standingOrders } from './rules.ts';

/** A holiday may have put a changed date off for some weeks. After that, the change is only history. */
const DAYS_KEPT = 60;

/** A date with any time of its own keeps all three, so that no later edit can make them disagree. */
function withAllTimes(standing: StandingOrder, change: OneOff): OneOff {
  const { job_time, window_start_time, window_end_time } = { ...standing, ...change };
  const hasTime = ['job_time', 'window_start_time', 'window_end_time'].some((name) => name in change);
  return hasTime ? { ...change, job_time, window_start_time, window_end_time } : change;
}

function refuseBadTime(
  before: StandingOrder,
  after: StandingOrder,
  was: Occurrence,
  calendar: Calendar,
): void {
  const is = occurrenceOn(after, calendar.holidays, was.day);
  if (!is) return;
  refuseFaults(clockFaults(asOn(after, is.day)));
  const time = localTimeOf(after, is);
  if (time === localTimeOf(before, was)) return;
  if (time < calendar.localNow && !is.change) throw conflict('usual_time_passed');
  if (time < calendar.localNow)
    throw invalid(is.due_on < calendar.today ? { moved_to: 'passed' } : { job_time: 'passed' });
  if (is.change?.moved_to && isInPause(after, is.due_on)) throw invalid({ moved_to: 'in_pause' });
}

/** Gives one date a change of its own, in place of any that it had. An empty one puts the date back as usual. */
export async function changeDate(
  work: Work,
  id: number,
  day: string,
  change: OneOff,
): Promise<StandingOrder> {
  const standing = await lockRecord<StandingOrder>(work, standingOrder, id);
  const calendar = await calendarOf(work, standing);
  const occurrence = occurrenceOn(standing, calendar.holidays, day);
  const isUndo = Object.keys(change).length === 0;
  if (isUndo && !standing.changed_dates.some((each) => each.day === day))
    return updateRecord(work, standingOrders, id, {});
  if (!isUndo && (!occurrence || later(day, occurrence.due_on) < calendar.today))
    throw conflict('not_a_coming_date');

  const { order } = (await lockBooked(work, standing, [day])).find((each) => each.day === day) ?? {};
  if (order && !isUncollected(order)) throw conflict('standing_date_gone', { number: order.number });

  const oldest = addDays(calendar.today, -DAYS_KEPT);
  const others = standing.changed_dates.filter(
    (each) => each.day !== day && later(each.day, each.moved_to ?? '') >= oldest,
  );
  const changed_dates = isUndo ? others : [...others, { day, ...withAllTimes(standing, change) }];
  if (changed_dates.length > MOST_CHANGED_DATES)
    throw conflict('too_many_changed_dates', { limit: MOST_CHANGED_DATES });
  if (occurrence) refuseBadTime(standing, { ...standing, changed_dates }, occurrence, calendar);
  return updateRecord(work, standingOrders, id, { changed_dates });
}
