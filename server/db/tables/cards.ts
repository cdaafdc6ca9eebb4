import type { Instant } from '../../../domain/time/instants.ts';
import type { Table } from './table.ts';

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

export interface CardTables {
  card_sessions: Table<CardSession>;
  card_refunds: Table<CardRefund>;
}
