import { minorUnitsPerMajor } from '../money/minorUnits.ts';

/** Those that the webhook must be sent. */
export const STRIPE_EVENTS = [
  'checkout.session.completed',
  'checkout.session.async_payment_succeeded',
  'checkout.session.async_payment_failed',
  'checkout.session.expired',
  'refund.created',
  'refund.updated',
  'refund.failed',
] as const;

// Stripe counts every other currency in hundredths, also those that have none, such as ISK and UGX.
const IN_WHOLE_UNITS = 'BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF'.split(' ');
const IN_THOUSANDTHS = ['BHD', 'JOD', 'KWD', 'OMR', 'TND'];

const stripeScale = (currency: string): number =>
  IN_WHOLE_UNITS.includes(currency) ? 1 : IN_THOUSANDTHS.includes(currency) ? 1000 : 100;

/** Stripe charges nothing finer than a hundredth, so a balance in thousandths is rounded up. */
export function chargeFor(balance: number, currency: string): number {
  const step = Math.max(1, minorUnitsPerMajor(currency) / Math.min(100, stripeScale(currency)));
  return Math.ceil(balance / step) * step;
}

export const toStripeUnits = (amount: number, currency: string): number =>
  (amount * stripeScale(currency)) / minorUnitsPerMajor(currency);

export const fromStripeUnits = (amount: number, currency: string): number =>
  Math.round((amount * minorUnitsPerMajor(currency)) / stripeScale(currency));
