import { useSearchParams } from 'react-router';
import { addDays, localDay, mondayOf } from '../../domain/time/localTime.ts';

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

export const todayIn = (zone: string): string => localDay(new Date().toISOString(), zone);

/** The page's address as its state. An empty value takes its name out. */
export function useAddress(): [Record<string, string | undefined>, (changes: object) => void] {
  const [params, setParams] = useSearchParams();
  const values = Object.fromEntries(params);
  const change = (changes: object): void =>
    setParams(
      Object.entries({ ...values, ...changes }).filter(([, value]) => value),
      { replace: true },
    );
  return [values, change];
}

/** The period in a page's address, or else last month. */
export function periodIn(address: Record<string, string | undefined>, zone: string): Period {
  const usual = PRESETS.last_month(todayIn(zone));
  return { from: address.from ?? usual.from, to: address.to ?? usual.to };
}
