import { useTranslate } from 'react-admin';
import type { StandingOrder } from '../../domain/entities/standingOrder.ts';
import { WEEKDAYS, type Weekday } from '../../domain/time/weekdays.ts';
import { useUi } from '../../src/ui/UiContext.ts';

/** The first of January 2024 was a Monday. */
const dateOn = (weekday: Weekday): number => Date.UTC(2024, 0, 1 + WEEKDAYS.indexOf(weekday));

/** "Every 2 weeks on Monday and Thursday", "Monthly on the last Friday". */
export function useRepeatWords(): (standing: StandingOrder) => string {
  const translate = useTranslate();
  const { language } = useUi();
  return ({ repeats, every_weeks, weekdays, week_of_month, day_of_month }) => {
    if (repeats === 'monthly_by_day')
      return translate(day_of_month === 31 ? 'standing.repeats.last_day' : 'standing.repeats.day', {
        day: day_of_month,
      });
    const names = new Intl.DateTimeFormat(language, {
      weekday: weekdays.length > 2 ? 'short' : 'long',
      timeZone: 'UTC',
    });
    const days = new Intl.ListFormat(language).format(weekdays.map((each) => names.format(dateOn(each))));
    if (repeats === 'monthly_by_weekday') return translate(`standing.repeats.${week_of_month}`, { days });
    if (every_weeks === 1 && weekdays.length === WEEKDAYS.length) return translate('standing.repeats.daily');
    return translate('standing.repeats.weekly', { smart_count: every_weeks, days });
  };
}
