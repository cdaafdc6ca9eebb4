import { cancellationOf } from '../../../../domain/money/ledger/facts.ts';
import type { PublicBooking } from '../../../db/tables/cards.ts';
import { releaseHold } from '../../booking/hours/holds.ts';
import { endOrder } from '../../lifecycle/commands/endOrders.ts';
import { agreePrice } from '../../lifecycle/money/changePrices.ts';
import { editOrder, lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { Work } from '../../platform/work/work.ts';
import { changeBooking, keptIfCancelled, lockPublicBooking, totalOfBooking } from './bookings.ts';
import { withTax } from './priceTrip.ts';

/** `shownRefund` is what the sender agreed to get back, so that the rule cannot turn against them between two taps. */
export async function cancelBooking(
  work: Work,
  found: PublicBooking,
  shownRefund: number,
): Promise<PublicBooking> {
  const booking = await lockPublicBooking(work, found);
  if (!booking.order_id) {
    if (booking.state !== 'unpaid') return booking;
    await releaseHold(work, booking.hold_id);
    return changeBooking(work, booking, { state: 'cancelled', trip: null, check_at: work.now });
  }
  const order = await lockOrder(work, booking.order_id);
  if (cancellationOf(order.money_facts)) return booking;
  const kept = await keptIfCancelled(work, booking, order);
  if (kept === undefined) throw conflict('too_late_to_cancel');
  if (booking.payment_id && totalOfBooking(booking) - withTax(kept, booking) < shownRefund)
    throw conflict('refund_changed');

  const resolution_additional_info = translate(
    (await settingsFor(work)).language,
    'booking_page.cancelled_by_sender',
  );
  await agreePrice(work, await endOrder(work, order.id, 'cancel', { resolution_additional_info }), kept);
  if (booking.payment_id) await editOrder(work, order.id, { refunded_at: work.now });
  return changeBooking(work, booking, { state: 'cancelled', check_at: booking.payment_id ? work.now : null });
}
