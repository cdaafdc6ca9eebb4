import { toStripeUnits } from '../../../../domain/billing/cards.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import type { PublicBooking } from '../../../db/tables/cards.ts';
import { lockSlots } from '../../booking/hours/countTaken.ts';
import { releaseHold } from '../../booking/hours/holds.ts';
import type { OrderDraft } from '../../booking/orders/draftOrder.ts';
import { draftAtAnyHour, draftOrder } from '../../booking/orders/draftOrder.ts';
import { attemptEach } from '../../platform/refusals/outcomes.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import type { StripeSession } from '../cards/sessionEvents.ts';
import { chargeIn } from '../cards/sessionEvents.ts';
import { tellOffice } from '../cards/sessions.ts';
import { recordPayment } from '../payments/recordPayment.ts';
import {
  billOfBooking,
  changeBooking,
  lockPublicBooking,
  orderOfBooking,
  totalOfBooking,
} from './bookings.ts';
import { bookOrderOf } from './bookTrip.ts';

/** A driver is not sent unasked for a pickup that was due longer ago than this. */
const LATE_MINUTES = 60;

/** While its hold lasts it keeps the times that it was promised. After that it takes its chance with everyone else. */
async function draftPaid(work: Work, booking: PublicBooking): Promise<OrderDraft | undefined> {
  const { trip, times, state, company_id, held_until } = booking;
  const isStale = !times.window_start_at && addMinutes(times.job_at, LATE_MINUTES) < work.now;
  if (!trip || state === 'cancelled' || isStale) return undefined;
  const isHeld = state === 'unpaid' && (held_until ?? '') > addMinutes(work.now, 1);
  const [draft] = await attemptEach([trip.order], (order) =>
    (isHeld ? draftAtAnyHour : draftOrder)(work, company_id, order),
  );
  return draft && !(draft instanceof Refusal)
    ? { ...draft, geoWarnings: trip.warnings, isPinGiven: false }
    : undefined;
}

/** The money is always recorded. Then the booking gets its order, or is marked to be refunded. */
export async function takeBookingPayment(
  work: Work,
  found: PublicBooking,
  session: StripeSession,
): Promise<void> {
  await lockSlots(work, found.city_id);
  const booking = await lockPublicBooking(work, found);
  if (booking.payment_intent) return;
  const { company_id, currency } = booking;
  const [amount, payment_intent] = [totalOfBooking(booking), session.payment_intent ?? session.id];
  await releaseHold(work, booking.hold_id);
  if (session.currency !== currency || session.amount_total !== toStripeUnits(amount, currency)) {
    await changeBooking(work, booking, { state: 'lapsed', payment_intent, pay_url: null, check_at: null });
    const bill = await billOfBooking(work, booking);
    return tellOffice(work, bill, 'mismatch', chargeIn(session, bill));
  }

  const draft = await draftPaid(work, booking);
  const settled = draft
    ? await bookOrderOf(work, booking, draft)
    : await changeBooking(work, booking, { state: booking.state === 'cancelled' ? 'cancelled' : 'refused' });
  const payment = await recordPayment(work, {
    ...{ company_id, currency, amount, method: 'card', allocations: [] },
    reference: payment_intent,
    note: (await orderOfBooking(work, settled))?.number,
    external_id: `stripe ${session.id}`,
  });
  await changeBooking(work, settled, {
    payment_intent,
    payment_id: payment.id,
    pay_url: null,
    check_at: work.now,
    tries: 0,
  });
}

/** Says whether the session was a booking's. One that ends unpaid is noticed when the hold runs out. */
export async function hearOfBookingSession(work: Work, session: StripeSession): Promise<boolean> {
  const booking = await work.db
    .selectFrom('public_bookings')
    .selectAll()
    .where('stripe_id', '=', session.id)
    .executeTakeFirst();
  if (booking && session.payment_status === 'paid') await takeBookingPayment(work, booking, session);
  return Boolean(booking);
}
