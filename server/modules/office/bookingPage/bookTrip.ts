import { sql } from 'kysely';
import type { PublicBookingInput } from '../../../../domain/booking/publicBookings.ts';
import type { VisitInput } from '../../../../domain/orders/input.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { addMinutes, daysBefore } from '../../../../domain/time/instants.ts';
import type { PublicBooking } from '../../../db/tables/cards.ts';
import { lockSlots } from '../../booking/hours/countTaken.ts';
import { holdPlace } from '../../booking/hours/holds.ts';
import { bookDrafts } from '../../booking/orders/createOrders.ts';
import type { OrderDraft } from '../../booking/orders/draftOrder.ts';
import { renamingFields } from '../../booking/orders/renamingFields.ts';
import { agreePrice } from '../../lifecycle/money/changePrices.ts';
import { onlyOutcome } from '../../platform/refusals/outcomes.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import { hashToken, newToken } from '../../platform/secrets/tokens.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { changeBooking, totalOfBooking } from './bookings.ts';
import type { OpenPage } from './openPages.ts';
import type { PricedTrip } from './priceTrip.ts';
import { priceTrip, timesOfDraft, withTax } from './priceTrip.ts';
import { paymentsOf } from './rules.ts';

/** Stripe keeps a Checkout session open for 30 minutes at the least. */
const HOLD_MINUTES = 33;
/** In one city, so that strangers who never pay cannot take all of its places. */
const MOST_WAITING = 50;

const FORM_NAMES: Record<string, string> = { 'pickup.phone': 'sender.phone', phone: 'recipient.phone' };

const atDoor =
  ({ name, phone, address_line_2, note, email }: PublicBookingInput['recipient'] & { email?: string }) =>
  (visit: VisitInput): VisitInput => ({
    ...visit,
    ...{ first_name: name, phone, email, note },
    address_line_2: [address_line_2, visit.address_line_2].filter(Boolean).join(', ').slice(0, 255) || null,
  });

export const priceBooking = (
  reading: Reading,
  page: OpenPage,
  input: PublicBookingInput,
): Promise<PricedTrip> =>
  priceTrip(reading, page, input, { sender: atDoor(input.sender), recipient: atDoor(input.recipient) }).catch(
    (error: unknown) => Promise.reject(renamingFields(error, (name) => FORM_NAMES[name] ?? name)),
  );

/** Makes the order of a booking. Its price is the one that was shown, from then on. */
export async function bookOrderOf(
  work: Work,
  booking: PublicBooking,
  draft: OrderDraft,
): Promise<PublicBooking> {
  const isPaid = booking.payment === 'card';
  const order = onlyOutcome(
    await bookDrafts(work, [
      {
        ...draft,
        input: { ...draft.input, paid_at: isPaid ? work.now : null },
        pickupCashDue: isPaid ? 0 : totalOfBooking(booking),
        awaits_road: false,
      },
    ]),
  );
  await agreePrice(work, order, booking.price);
  return changeBooking(work, booking, { state: 'booked', order_id: order.id, trip: null, mail_at: work.now });
}

async function refuseFlood(
  { db, now }: Work,
  page: OpenPage,
  payment: PublicBooking['payment'],
): Promise<void> {
  const isOpen =
    payment === 'card'
      ? sql<boolean>`state = 'unpaid' and held_until > ${now}`
      : sql<boolean>`payment = 'collection' and state = 'booked'`;
  const others = await db
    .selectFrom('public_bookings')
    .select('id')
    .where('city_id', '=', page.city_id)
    .where('created_at', '>', daysBefore(now, 1))
    .where(isOpen)
    .execute();
  if (others.length >= (payment === 'card' ? MOST_WAITING : page.most_unpaid))
    throw invalid({ payment: 'page_busy' });
}

/** A form that was corrected after its answer was lost is another booking. Its price and first free slot may have moved on. */
const requestHash = ({ total: _total, slot: _slot, ...typed }: PublicBookingInput): string =>
  hashToken(JSON.stringify(typed));

export const earlierBooking = (
  { db }: Reading,
  input: PublicBookingInput,
): Promise<PublicBooking | undefined> =>
  db
    .selectFrom('public_bookings')
    .selectAll()
    .where('request_hash', '=', requestHash(input))
    .executeTakeFirst();

/** One that is paid on collection is an order at once. One by card only holds its place. */
export async function bookTrip(
  work: Work,
  page: OpenPage,
  input: PublicBookingInput,
  language: Language,
): Promise<PublicBooking> {
  await lockSlots(work, page.city_id);
  const earlier = await earlierBooking(work, input);
  if (earlier) return earlier;
  const { payment } = input;
  if (!paymentsOf(page, await settingsFor(work)).includes(payment)) throw invalid({ payment: 'not_offered' });
  await refuseFlood(work, page, payment);
  const { draft, price, tax_percent } = await priceBooking(work, page, input);
  const { currency } = page.city;
  if (withTax(price, { tax_percent, currency }) !== input.total) throw conflict('price_changed');

  const { city_id, company_id, free_cancel_minutes, late_refund_percent } = page;
  const held_until = addMinutes(work.now, HOLD_MINUTES);
  const booking = await work.db
    .insertInto('public_bookings')
    .values({
      ...{ city_id, company_id, free_cancel_minutes, late_refund_percent },
      ...{ payment, language, price, tax_percent, currency },
      token: newToken(16),
      request_hash: requestHash(input),
      state: 'unpaid',
      trip: { order: draft.input, warnings: draft.geoWarnings },
      times: timesOfDraft(draft),
      created_at: work.now,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  if (payment === 'collection') return bookOrderOf(work, booking, draft);
  const hold_id = await holdPlace(work, draft, held_until);
  return changeBooking(work, booking, { hold_id, held_until, check_at: addMinutes(work.now, 1) });
}
