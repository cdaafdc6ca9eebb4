import type { BookingAgain, RepeatedVisit } from '../../../domain/booking/bookAgain.ts';
import { wallClock } from '../../../domain/time/localTime.ts';
import { type VisitForm, visitFormOf } from '../visits/visitForm.ts';
import { type BookingForm, emptyBooking, sharedVolume } from './bookingForm.ts';

/** The form, filled in from an earlier order. */
export function againForm(again: BookingAgain): BookingForm {
  const { time_zone, gone, job_at, ready_at, pickup, drops, ...shared } = again;
  const typed = (time: string | null): string | null => time && wallClock(time, time_zone);
  const visitOf = ({ address_line_1, ...visit }: RepeatedVisit): VisitForm => ({
    ...visit,
    ...visitFormOf({ ...visit, address_line_1 }),
    window_start_at: typed(visit.window_start_at),
    window_end_at: typed(visit.window_end_at),
  });
  return {
    ...emptyBooking(),
    ...shared,
    from: shared.place_id ? 'site' : 'address',
    ...(job_at && { job_at: typed(job_at) }),
    ready_at: typed(ready_at),
    pickup: visitOf(pickup),
    drops: drops.map(({ parcels, items, ...drop }) => ({
      ...visitOf(drop),
      items,
      cash_due: drop.cash_due || null,
      parcels: parcels.length,
      volume: sharedVolume(parcels),
      earlier: { parcels, weight: drop.weight },
    })),
  };
}
