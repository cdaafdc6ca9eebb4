import type { Service } from '../entities/service.ts';
import { addMinutes, earlier, type Instant } from '../time/instants.ts';
import { addLocalDays, localDay, readInstant } from '../time/localTime.ts';

type Rules = Pick<Service, 'deadline_minutes' | 'deadline_time'>;

/** The first time after `from` that the city's clocks show `time`. */
function nextLocalTime(from: Instant, time: string, zone: string): Instant | null {
  const on = (day: Instant): Instant | null => readInstant(`${localDay(day, zone)}T${time}`, zone);
  const sameDay = on(from);
  return sameDay && sameDay > from ? sameDay : on(addLocalDays(from, 1, zone));
}

/** Null if the service has no deadline rule. One that has both keeps the stricter. */
export function serviceDeadline(service: Rules | undefined, jobAt: Instant, zone: string): Instant | null {
  const byMinutes = service?.deadline_minutes ? addMinutes(jobAt, service.deadline_minutes) : null;
  const byClock = service?.deadline_time ? nextLocalTime(jobAt, service.deadline_time, zone) : null;
  return byMinutes && byClock ? earlier(byMinutes, byClock) : (byMinutes ?? byClock);
}
