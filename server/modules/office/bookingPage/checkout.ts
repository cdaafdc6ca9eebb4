import type Stripe from 'stripe';
import { toStripeUnits } from '../../../../domain/billing/cards.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import type { PublicBooking } from '../../../db/tables/cards.ts';
import { brandOf } from '../../firm/brand/brandOf.ts';
import { ignoreFailure, watched } from '../../platform/outside/states.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import { reading, transact } from '../../platform/work/work.ts';
import { callStripe } from '../cards/stripeApi.ts';
import { bookingLink, changeBooking, lockPublicBooking, totalOfBooking } from './bookings.ts';

/** The least that Stripe allows, with a minute for clocks that differ. */
const SESSION_MINUTES = 31;

async function paramsFor(app: App, booking: PublicBooking): Promise<Stripe.Checkout.SessionCreateParams> {
  const { language, currency, trip } = booking;
  const name = translate(language, 'booking_page.product', { firm: (await brandOf(app)).name });
  const unit_amount = toStripeUnits(totalOfBooking(booking), currency);
  const link = bookingLink(app.publicUrl, booking);
  return {
    mode: 'payment',
    line_items: [
      { quantity: 1, price_data: { currency: currency.toLowerCase(), unit_amount, product_data: { name } } },
    ],
    // A slot cannot wait days for a bank transfer.
    allowed_payment_method_types: ['card'],
    adaptive_pricing: { enabled: false },
    customer_email: trip?.order.pickup?.email ?? undefined,
    expires_at: Math.floor(Date.parse(addMinutes(app.clock(), SESSION_MINUTES)) / 1000),
    locale: language,
    success_url: `${link}?returned`,
    cancel_url: link,
  };
}

/** Gives an unpaid booking its one Checkout session. Nobody is sent to a session before it is stored. */
export async function openCheckout(app: App, booking: PublicBooking): Promise<PublicBooking> {
  if (booking.state !== 'unpaid' || booking.stripe_id) return booking;
  const [settings, params] = [await settingsFor(app), await paramsFor(app, booking)];
  const create = (): Promise<Stripe.Checkout.Session> =>
    callStripe(settings, (stripe) => stripe.checkout.sessions.create(params));
  const session = await watched(reading(app, null), 'stripe', create).catch(ignoreFailure);
  if (!session) return booking;
  return transact(app, null, async (work) => {
    const latest = await lockPublicBooking(work, booking);
    const isWanted = latest.state === 'unpaid' && !latest.stripe_id;
    return isWanted ? changeBooking(work, latest, { stripe_id: session.id, pay_url: session.url }) : latest;
  });
}
