import { firstWeekday } from '../../../../domain/booking/repeats.ts';
import { carriedChanges, clockFaults } from '../../../../domain/booking/standingOrders.ts';
import { type StandingOrder, standingOrder } from '../../../../domain/entities/standingOrder.ts';
import { addDays } from '../../../../domain/time/localTime.ts';
import { WEEKDAYS } from '../../../../domain/time/weekdays.ts';
import { json } from '../../../db/expressions.ts';
import { findCompany } from '../../firm/network/findCompany.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { invalid, refuseFaults } from '../../platform/refusals/refusal.ts';
import { checkScope, draftAtAnyHour } from '../orders/draftOrder.ts';
import { bookDue, describeRefused, noteError, orderOf } from './bookOccurrences.ts';
import { type Calendar, calendarOf } from './calendar.ts';
import { followChanges, withdrawAll } from './followChanges.ts';

const isBackwards = ({ starts_on, ends_on }: Pick<StandingOrder, 'starts_on' | 'ends_on'>): boolean =>
  Boolean(starts_on && ends_on && ends_on < starts_on);

function refuseBadRule(draft: StandingOrder): void {
  const { repeats } = draft;
  refuseFaults({
    ...(repeats !== 'monthly_by_day' && draft.weekdays.length === 0 && { weekdays: 'required' }),
    ...(repeats === 'monthly_by_day' && !draft.day_of_month && { day_of_month: 'required' }),
    ...(repeats === 'monthly_by_weekday' && !draft.week_of_month && { week_of_month: 'required' }),
    ...(isBackwards(draft) && { ends_on: 'backwards' }),
    ...(draft.pauses.some(isBackwards) && { pauses: 'backwards' }),
    ...clockFaults(draft),
  });
}

/** Weeks are counted from the first date. That is fixed when it is set, so that a later change of weekdays keeps the weeks. */
function firstDay(draft: StandingOrder, before: StandingOrder | null, calendar: Calendar): string | null {
  const { repeats, every_weeks, starts_on, ends_on, job_time } = draft;
  const wasCounted = before?.every_weeks === every_weeks && starts_on && before.starts_on === starts_on;
  if (repeats !== 'weekly' || every_weeks === 1 || wasCounted) return starts_on;
  const { today, localNow } = calendar;
  const first = firstWeekday(
    draft,
    starts_on ?? (`${today}T${job_time}` > localNow ? today : addDays(today, 1)),
  );
  return ends_on && first > ends_on ? (starts_on ?? ends_on) : first;
}

/** Without what its way of repeating does not read. */
function tidyRule(draft: StandingOrder): Partial<StandingOrder> {
  const { repeats } = draft;
  return {
    every_weeks: repeats === 'weekly' ? draft.every_weeks : 1,
    weekdays: WEEKDAYS.filter((weekday) => repeats !== 'monthly_by_day' && draft.weekdays.includes(weekday)),
    week_of_month: repeats === 'monthly_by_weekday' ? draft.week_of_month : null,
    day_of_month: repeats === 'monthly_by_day' ? draft.day_of_month : null,
  };
}

export const standingOrders: RecordRules<StandingOrder> = {
  entity: standingOrder,
  cityOf: async (work, draft) => (await findCompany(work, draft.company_id)).city_id,
  async derive(work, draft, before) {
    refuseBadRule(draft);
    // Whatever would refuse its orders is said now, and not on the morning.
    checkScope(work, await draftAtAnyHour(work, draft.company_id, orderOf(draft)));
    const calendar = await calendarOf(work, draft);
    const rule = { ...tidyRule(draft), starts_on: firstDay(draft, before, calendar) };
    return {
      ...rule,
      skipped_dates: [...new Set(draft.skipped_dates)].sort(),
      changed_dates: json(before ? carriedChanges(before, { ...draft, ...rule }, calendar.today) : []),
      last_error: null,
    };
  },
  async afterSave(work, saved, before) {
    const calendar = await calendarOf(work, saved);
    if (before) await followChanges(work, saved, calendar, before);
    const refused = await bookDue(work, saved, calendar);
    // An edit is not refused for a fault that it did not cause.
    const lasting = refused.find(({ refusal }) => refusal.isLasting && !before?.last_error);
    if (lasting) throw invalid({ job_time: lasting.refusal.fault });
    if (refused.length > 0) await noteError(work, saved, describeRefused(refused));
  },
  beforeRemove: withdrawAll,
};
