import { sql } from 'kysely';
import { toStripeUnits } from '../../../../domain/billing/cards.ts';
import { sum } from '../../../../domain/collections/lists.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import type { PublicBooking } from '../../../db/tables/cards.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { releaseHold } from '../../booking/hours/holds.ts';
import { editOrder, lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { ServiceFailure } from '../../platform/outside/callService.ts';
import { changeState } from '../../platform/outside/states.ts';
import { parse } from '../../platform/refusals/validation.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import type { Work } from '../../platform/work/work.ts';
import { transact } from '../../platform/work/work.ts';
import { hearOfRefund, recordRefunds, stripeRefund } from '../cards/refundEvents.ts';
import { stripeSession } from '../cards/sessionEvents.ts';
import { tellOffice } from '../cards/sessions.ts';
import { callStripe } from '../cards/stripeApi.ts';
import { billOfBooking, changeBooking, lockPublicBooking, orderOfBooking, refundDue } from './bookings.ts';
import { takeBookingPayment } from './takePayment.ts';

const MOST_A_TURN = 20;
/** The office may take back a cancel of its own before the money goes. */
const UNDO_MINUTES = 10;
const WATCHED_DAYS = 30;
const TRIES_BEFORE_TELLING = 3;

/** Claiming a booking puts off its next check, so no other server asks Stripe about it meanwhile. */
async function claimDue({ db, clock }: App): Promise<PublicBooking[]> {
  const { rows } = await sql<PublicBooking>`
    update public_bookings set check_at = ${clock()}::timestamptz + interval '1 minute' * least(2 ^ least(tries, 10), 360)
    where id in (select id from public_bookings where check_at <= ${clock()}
      and (order_id is null or state = 'cancelled'
        or (select ended_at from orders where orders.id = order_id) <= ${addMinutes(clock(), -UNDO_MINUTES)})
      order by check_at limit ${sql.lit(MOST_A_TURN)} for update skip locked)
    returning *`.execute(db);
  return rows;
}

async function letLapse(work: Work, found: PublicBooking): Promise<void> {
  const booking = await lockPublicBooking(work, found);
  if (booking.payment_intent) return;
  await releaseHold(work, booking.hold_id);
  const state = booking.state === 'unpaid' ? 'lapsed' : booking.state;
  await changeBooking(work, booking, { state, pay_url: null, check_at: null });
}

/** Stripe is asked too, so that a lost event does not cost a sender their slot. */
async function checkUnpaid(app: App, settings: Settings, booking: PublicBooking): Promise<void> {
  const { stripe_id, state, held_until } = booking;
  const found =
    stripe_id &&
    (await callStripe(settings, (stripe) => stripe.checkout.sessions.retrieve(stripe_id), [
      'resource_missing',
    ]));
  const session = found && found !== 'resource_missing' ? found : undefined;
  if (session?.payment_status === 'paid')
    return transact(app, null, (work) => takeBookingPayment(work, booking, parse(stripeSession, session)));
  if (state === 'unpaid' && (held_until ?? '') > app.clock()) return;
  if (session?.status === 'open')
    await callStripe(settings, (stripe) => stripe.checkout.sessions.expire(session.id));
  await transact(app, null, (work) => letLapse(work, booking));
}

/** What Stripe has given back already counts, so neither a try whose answer was lost nor a refund by hand is doubled. */
async function refundUpTo(
  app: App,
  settings: Settings,
  payment_intent: string,
  wanted: number,
): Promise<void> {
  const { data } = await callStripe(settings, (stripe) =>
    stripe.refunds.list({ payment_intent, limit: 100 }),
  );
  const made = data.filter(({ status }) => status !== 'failed' && status !== 'canceled');
  const amount = wanted - sum(made.map((each) => each.amount));
  if (amount > 0)
    made.push(await callStripe(settings, (stripe) => stripe.refunds.create({ payment_intent, amount })));
  for (const each of made) await transact(app, null, (work) => hearOfRefund(work, parse(stripeRefund, each)));
  await recordRefunds(app, payment_intent);
}

/** From here on its order cannot be reopened. */
async function settleOnRefund(
  work: Work,
  booking: PublicBooking,
): Promise<{ refund: number; order?: OrderRow }> {
  const order = booking.order_id ? await lockOrder(work, booking.order_id) : undefined;
  const refund = await refundDue(work, booking, order);
  if (refund > 0 && order && !order.refunded_at) await editOrder(work, order.id, { refunded_at: work.now });
  return { refund, order };
}

/** The office may yet lower the price of an order that has ended, or cancel it after all. */
function nextCheck(order: OrderRow | undefined, now: Instant): Instant | null {
  if (!order || addMinutes(order.ended_at ?? now, WATCHED_DAYS * 24 * 60) < now) return null;
  return addMinutes(now, order.status === 'delivery_done' ? 24 * 60 : UNDO_MINUTES);
}

async function giveBack(
  app: App,
  settings: Settings,
  booking: PublicBooking,
  payment_intent: string,
): Promise<void> {
  const { refund, order } = await transact(app, null, (work) => settleOnRefund(work, booking));
  const isOwed = refund > booking.refund;
  if (isOwed) await refundUpTo(app, settings, payment_intent, toStripeUnits(refund, booking.currency));
  const now = app.clock();
  await changeBooking(app, booking, {
    check_at: nextCheck(order, now),
    tries: 0,
    ...(isOwed && { refund, mail_at: now }),
  });
}

async function noteFailure(work: Work, booking: PublicBooking): Promise<void> {
  const { tries, payment_intent: id } = await changeBooking(work, booking, { tries: booking.tries + 1 });
  if (!id || tries !== TRIES_BEFORE_TELLING) return;
  const amount = await refundDue(work, booking, await orderOfBooking(work, booking));
  await tellOffice(work, await billOfBooking(work, booking), 'refund_stuck', { id, amount });
}

/** Finds payments, lets unpaid bookings go, and refunds those that were cancelled or came too late. */
export async function watchBookings(app: App): Promise<void> {
  const due = await claimDue(app);
  if (due.length === 0) return;
  const settings = await settingsFor(app);
  for (const booking of due) {
    const { payment_intent } = booking;
    const check = (): Promise<void> =>
      payment_intent ? giveBack(app, settings, booking, payment_intent) : checkUnpaid(app, settings, booking);
    await check().catch(async (error: unknown) => {
      if (!(error instanceof ServiceFailure)) throw error;
      await changeState(app, 'stripe', { failed_at: app.clock(), last_error: error.reason });
      await transact(app, null, (work) => noteFailure(work, booking));
    });
  }
}
