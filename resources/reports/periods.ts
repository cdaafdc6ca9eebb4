import { addDays, mondayOf } from '../../domain/time/localTime.ts';
import { todayIn } from '../common/dates/todayIn.ts';

export interface Period {
  from: string;
  to: string;
}

const firstOfMonth = (day: string): string => `${day.slice(0, 8)}01`;

export const PRESETS = {
  today: (today) => ({ from: today, to: today }),
  yesterday: (today) => ({ from: addDays(today, -1), to: addDays(today, -1) }),
  seven_days: (today) => ({ from: addDays(today, -6), to: today }),
  last_week: (today) => ({ from: addDays(mondayOf(today), -7), to: addDays(mondayOf(today), -1) }),
  thirty_days: (today) => ({ from: addDays(today, -29), to: today }),
  last_month: (today) => ({
    from: firstOfMonth(addDays(firstOfMonth(today), -1)),
    to: addDays(firstOfMonth(today), -1),
  }),
} satisfies Record<string, (today: string) => Period>;

/** The period in a page's address, or else last month. */
export function periodIn(address: Record<string, string | undefined>, zone: string): Period {
  const usual = PRESETS.last_month(todayIn(zone));
  return { from: address.from ?? usual.from, to: address.to ?? usual.to };
}
