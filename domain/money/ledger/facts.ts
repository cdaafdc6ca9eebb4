import type { MoneyReason } from '../../orders/moneyLines.ts';
import type { JobKind } from '../../orders/parts.ts';
import type { Terms } from '../pricing.ts';

/** Something that one driver did, with what their plan of that day pays for it. */
export interface DriverWork {
  driver_id: number;
  day: string;
  /** For one drop. Null where the settings' rates apply. */
  plan_pay: number | null;
  failed_attempt_percent: number;
  /** Typed by the office. */
  agreed_pay?: number;
}

/** A driver's visit to the drop-off. It is interrupted if the order is taken from them there. */
export interface Attempt extends DriverWork {
  outcome: 'delivered' | 'failed' | 'interrupted';
  /** False where only the office's word, or a late step, says that they were there. */
  has_arrived: boolean;
  /** Who set off for the door after it. */
  next_driver_id?: number;
  /** Its `agreed_pay` was typed after it was made. */
  is_pay_typed?: boolean;
}

/** This order's part in a handover by `driver_id`. */
export interface Handover extends DriverWork {
  id: number;
  /** It waits for the next driver, is with them, or is past being taken back. */
  state: 'arranged' | 'made' | 'final';
  /** The next driver collects new goods at the pickup. */
  is_fresh: boolean;
  /** One order of a handover carries its pay. */
  is_paid_here: boolean;
  /** The firm's `handover_pay`. Null is one drop's pay. */
  rate: number | null;
}

/** An amount that stands however the order ends. */
export interface Extra {
  reason: MoneyReason;
  note: string | null;
  charge: number;
  pay: number;
  /** Both are null until it is known who is paid. */
  driver_id: number | null;
  day: string | null;
}

export interface Cash {
  job_id: number;
  visit: JobKind;
  /** Null where the office took it. */
  driver_id: number | null;
  amount: number;
  /** Null until the visit is made, and the cash with it is booked. */
  day: string | null;
  is_corrected?: boolean;
  /** It was taken with a part of the order, so what is taken with the rest adds to it. */
  is_for_part?: boolean;
}

/** A reset drops it whole, and with it what was typed while the order was cancelled. */
export interface Cancellation {
  kind: 'cancelled';
  is_late: boolean;
  /** Typed by the office, without the extras. */
  agreed_price?: number;
  agreed_pay?: { driver_id: number; day: string; amount: number };
}

/** All that an order's money depends on, but for the facts of the rest of its booking. */
export interface MoneyFacts {
  terms: Terms;
  /** For one drop, by the settings' rates. */
  drop_pay: number;
  /** Typed by the office: the drop's price, in place of the card's. */
  agreed_price?: number;
  /** A sender pays that price in advance, and has no account to put later fees on. */
  is_prepaid?: boolean;
  /** What that price left of the booking's fee and minimum, where it cut them. */
  agreed_fee?: number;
  /** Typed by the office, for attempts to come. */
  agreed_pay?: number;
  /** The driver who reached the door and went on their way again, as when the address was corrected. */
  arrived_id?: number;
  /** On hold after a failed attempt, so nobody is about to make another. */
  is_stalled?: boolean;
  ending?: { kind: 'delivered' } | Cancellation;
  /** Seconds at the pickup. */
  waits: number[];
  /** When the last of them ended. */
  waited_until?: string;
  attempts: Attempt[];
  handovers: Handover[];
  extras: Extra[];
  cash: Cash[];
}

export const newFacts = (terms: Terms, drop_pay: number): MoneyFacts => ({
  terms,
  drop_pay,
  waits: [],
  attempts: [],
  handovers: [],
  extras: [],
  cash: [],
});

export const cancellationOf = ({ ending }: MoneyFacts): Cancellation | undefined =>
  ending?.kind === 'cancelled' ? ending : undefined;
