import type { CancelRule, PublicBookingView } from '../../../domain/booking/publicBookings.ts';
import type { BookingPage } from '../../../domain/entities/bookingPage.ts';
import type { OrderInput } from '../../../domain/orders/input.ts';
import type { GeoWarning } from '../../../domain/orders/placement.ts';
import type { Language } from '../../../domain/text/languages.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { RecordTable, Table } from './table.ts';

/** A Checkout session that a payer was sent to. */
export interface CardSession {
  id: number;
  stripe_id: string;
  statement_id: number;
  /** The invoice's, when the session was made. */
  balance: number;
  /**
   * `pending` has left Checkout, and waits for the event that settles it. `unheard` is paid by Stripe's word, though no
   * such event came. `mismatch` was paid, but not as we had asked. `unknown` was paid, and what we had asked is lost.
   */
  state: 'open' | 'pending' | 'paid' | 'failed' | 'expired' | 'unheard' | 'mismatch' | 'unknown';
  payment_intent: string | null;
  payment_id: number | null;
  created_at: Instant;
  checked_at: Instant;
}

/** A refund that was made at Stripe. It may be of a payment that we have yet to hear of, or that is not ours. */
export interface CardRefund {
  stripe_id: string;
  payment_intent: string;
  /** In Stripe's units. */
  amount: number;
  currency: string;
  /** `refused` did not fit the books, and the office was told. */
  state: 'waiting' | 'recorded' | 'refused' | 'failed';
  /** The refund as the books have it. */
  payment_id: number | null;
  created_at: Instant;
}

/** A booking from the public page. One to be paid by card has no order until it is paid. */
export interface PublicBooking extends CancelRule {
  id: number;
  token: string;
  request_hash: string;
  city_id: number;
  company_id: number;
  /** `cancelled` is by its sender. The firm's cancel shows on the order alone. */
  state: 'unpaid' | 'lapsed' | 'refused' | 'booked' | 'cancelled';
  payment: PublicBookingView['payment'];
  language: Language;
  /** What its order is made from. Null once it has one, and a week after it got none. */
  trip: { order: OrderInput; warnings: GeoWarning[] } | null;
  times: Pick<PublicBookingView, 'job_at' | 'window_start_at' | 'deadline_at'>;
  /** Before tax. */
  price: number;
  tax_percent: number;
  currency: string;
  hold_id: number | null;
  held_until: Instant | null;
  order_id: number | null;
  stripe_id: string | null;
  /** Null unless its Checkout session may still be open. */
  pay_url: string | null;
  payment_intent: string | null;
  payment_id: number | null;
  /** What Stripe has been asked to give back. */
  refund: number;
  /** Failed calls to Stripe in a row. */
  tries: number;
  /** When its payment or its refund is next looked into. Null once nothing more can come of it. */
  check_at: Instant | null;
  mail_at: Instant | null;
  created_at: Instant;
}

export interface CardTables {
  booking_pages: RecordTable<BookingPage>;
  public_bookings: Table<PublicBooking>;
  card_sessions: Table<CardSession>;
  card_refunds: Table<CardRefund>;
}
