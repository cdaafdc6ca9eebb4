import * as z from 'zod';
import { named } from '../api/shapes.ts';

/** In the order that they are shown. */
export const MONEY_REASONS = [
  // What a price is made of when the order is booked.
  'delivery',
  'extra_drop',
  'distance',
  'zone',
  'weight',
  'surcharge',
  'minimum',
  // What may be added later.
  'booking_fee',
  'waived',
  'not_delivered',
  'waiting',
  'late_cancel',
  'second_attempt',
  // Pay alone.
  'pay_plan',
  'failed_attempt',
  'handover',
  // Either, by the office.
  'extra',
  'adjustment',
  // Cash from the customer.
  'collected',
] as const;
export const moneyReason = z.enum(MONEY_REASONS);
export type MoneyReason = z.output<typeof moneyReason>;

/** What happened to make a line due. */
const moneyCause = z.enum([
  'booked',
  'corrected',
  /** It had been priced on the estimate. */
  'road_distance',
  'by_hand',
  'cancelled',
  'reset',
  /** Another order of its booking changed. */
  'booking',
  'collected',
  'attempted',
  'delivered',
  'handover',
  'pay_plan',
  'cash_corrected',
  'upgrade',
]);
export type MoneyCause = z.output<typeof moneyCause>;

/** A charge to the company, pay for a driver, or cash from the customer. A correction is a further line. */
export const moneyLine = named(
  'MoneyLine',
  z.object({
    id: z.int(),
    order_id: z.int(),
    job_id: z.int().nullable(),
    kind: z.enum(['charge', 'pay', 'cash']),
    party: z.enum(['company', 'driver', 'customer']),
    /** The driver who earned it or took the cash. Pay for work still to do is in nobody's name. */
    user_id: z.int().nullable(),
    /** The local day of that work. */
    day: z.iso.date().nullable(),
    cause: moneyCause.nullable(),
    reason: moneyReason,
    /** A zone's name, a surcharge's hours, or what an extra was for. */
    note: z.string().nullable(),
    amount: z.int(),
    currency: z.string(),
    created_at: z.iso.datetime(),
  }),
);
export type MoneyLine = z.output<typeof moneyLine>;
