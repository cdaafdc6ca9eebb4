import type { OpeningTime } from '../../entities/openingTime.ts';
import type { Holidays } from '../../time/holidays.ts';
import type { Instant } from '../../time/instants.ts';
import { earlier } from '../../time/instants.ts';
import { addDays, readInstant } from '../../time/localTime.ts';
import { weekdayOf } from '../../time/weekdays.ts';
import type { TimeSpan } from './spans.ts';
import { byStart, sharedBy, spanOn } from './spans.ts';

export interface OpenSpan extends TimeSpan {
  /** Null if orders are taken for as long as it is open. */
  book_by: Instant | null;
}

/** A day's hours. With no spans it is closed, for the holiday if it has one. */
export interface OpenHours {
  spans: OpenSpan[];
  holiday?: string;
}

/** With no `times` at all, every day is open from midnight to midnight. */
export function hoursOn(
  day: string,
  times: readonly OpeningTime[],
  holidays: Holidays,
  zone: string,
): OpenHours {
  const holiday = holidays.get(day);
  if (holiday?.closed) return { spans: [], holiday: holiday.name };
  if (times.length === 0) return { spans: [{ ...spanOn(day, '00:00', '00:00', zone), book_by: null }] };
  const spans = times
    .filter(({ weekdays }) => weekdays.includes(weekdayOf(day)))
    .map(({ opens, closes, book_by, book_days_before }) => ({
      ...spanOn(day, opens, closes, zone),
      book_by: book_by ? readInstant(`${addDays(day, -book_days_before)}T${book_by}`, zone) : null,
    }));
  return { spans: spans.sort(byStart) };
}

/** When both are open. The earlier cutoff holds. */
export function sharedHours(
  day: string,
  firmHours: (day: string) => OpenHours,
  siteHours: (day: string) => OpenHours,
): OpenHours {
  const [firm, site] = [firmHours(day), siteHours(day)];
  const around = [-1, 0, 1].flatMap((days) => siteHours(addDays(day, days)).spans);
  const spans = firm.spans.flatMap((a) =>
    around.flatMap((b) => {
      const shared = sharedBy(a, b);
      const book_by = a.book_by && b.book_by ? earlier(a.book_by, b.book_by) : (a.book_by ?? b.book_by);
      return shared ? { ...shared, book_by } : [];
    }),
  );
  return { spans: spans.sort(byStart), holiday: firm.holiday ?? site.holiday };
}

export const isBookable = ({ book_by }: OpenSpan, now: Instant): boolean => !book_by || now <= book_by;
