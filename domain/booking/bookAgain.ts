import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { instant } from '../entities/fields.ts';
import { orderReply } from '../entities/order.ts';
import { basketItem } from '../orders/input.ts';
import { jobReply } from '../orders/parts.ts';
import { type Holidays, nextWorkingDay } from '../time/holidays.ts';
import { type Instant, later } from '../time/instants.ts';
import { addLocalDays, daysBetween, localDay } from '../time/localTime.ts';
import { weekdayOf } from '../time/weekdays.ts';

const visit = jobReply
  .pick({
    ...{ first_name: true, last_name: true, email: true, phone: true, note: true },
    ...{
      address_line_2: true,
      postal_code: true,
      location: true,
      window_start_at: true,
      window_end_at: true,
    },
  })
  .extend({
    address_line_1: z.string().nullable(),
    /** Null where it was the usual time. */
    service_seconds: z.int().nullable(),
  });
export type RepeatedVisit = z.output<typeof visit>;

const drop = visit.extend({
  ...orderReply.pick({ customer_id: true, weight: true, cash_due: true, exception_ids: true }).shape,
  parcels: z.array(z.object({ weight: z.int().nullable(), volume: z.int().nullable() })),
  items: z.array(basketItem),
});
export type RepeatedDrop = z.output<typeof drop>;

/** What the order form is filled in with, to book an order again. */
export const bookingAgainReply = named(
  'BookingAgain',
  orderReply
    .pick({ city_id: true, time_zone: true, place_id: true, service_id: true, assign_policy: true })
    .extend({
      company_id: z.int().nullable(),
      /** Null is as soon as possible, or at the window's start. */
      job_at: instant().nullable(),
      ready_at: instant().nullable(),
      /** With a `place_id`, it has no address or contact. */
      pickup: visit,
      drops: z.array(drop),
      in_sequence: z.boolean(),
      return_trip: z.boolean(),
      /** What could not be repeated, as it has been archived or erased. */
      gone: z.array(z.enum(['company', 'site', 'service', 'person'])),
    }),
);
export type BookingAgain = z.output<typeof bookingAgainReply>;

/**
 * The day on which to repeat work of `day` that began at `first`: that day itself or today, while the time is still
 * ahead, and otherwise the next working day. A weekend counts only for someone who is seen to work at one.
 */
export function dayToRepeat(
  day: string,
  first: Instant,
  now: Instant,
  zone: string,
  holidays: Holidays,
): string {
  const today = localDay(now, zone);
  const isWeekendWork = [day, today].some((each) => ['sat', 'sun'].includes(weekdayOf(each)));
  let next = later(day, today);
  while (addLocalDays(first, daysBetween(day, next), zone) < now)
    next = nextWorkingDay(next, holidays, isWeekendWork ? ['sat', 'sun'] : []);
  return next;
}
