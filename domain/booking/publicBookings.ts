// What the public booking page sends and is told.

import * as z from 'zod';
import { named } from '../api/shapes.ts';
import * as field from '../entities/fields.ts';
import { percentOf } from '../money/pricing.ts';
import type { Instant } from '../time/instants.ts';
import { addMinutes } from '../time/instants.ts';
import { openDayReply } from './openDays.ts';

const { optional } = field;

/** Standing orders are booked a day further ahead, and so have their places first. */
export const PUBLIC_DAYS_AHEAD = 7;

/** As the map suggested it, or as it was typed. The server finds its pin. */
const publicAddress = z.object({
  address_line_1: field.line(),
  postal_code: optional(field.code()),
  locality: optional(field.line()),
});
export type PublicAddress = z.output<typeof publicAddress>;

const publicContact = z.object({
  name: field.line(),
  phone: field.phone(),
  /** A flat, a floor or a firm. */
  address_line_2: optional(z.string().trim().max(100)),
  note: optional(field.note(500)),
});

export const publicTripInput = z.object({
  pickup: publicAddress,
  delivery: publicAddress,
  parcels: field.integer(1, 20),
  weight: field.weight(),
  service_id: optional(field.id()),
  /** A slot, or else a time for the pickup. With neither it is as soon as possible. */
  slot: optional(z.object({ start_at: field.instant(), end_at: field.instant() })),
  job_at: optional(field.instant()),
});
export type PublicTrip = z.output<typeof publicTripInput>;

export const PUBLIC_PAYMENTS = ['card', 'collection'] as const;

export const publicBookingInput = publicTripInput.extend({
  /** Made by the page, so that a second tap books nothing more. */
  request_id: z.string().min(20).max(100),
  sender: publicContact.extend({ email: field.email() }),
  recipient: publicContact,
  payment: z.enum(PUBLIC_PAYMENTS),
  /** The total that was shown. It only stops a booking whose price has changed since. */
  total: field.money(),
});
export type PublicBookingInput = z.output<typeof publicBookingInput>;

const cancelRule = z.object({ free_cancel_minutes: z.int(), late_refund_percent: z.number() });
export type CancelRule = z.output<typeof cancelRule>;

export const publicPageReply = named(
  'PublicPage',
  cancelRule.extend({
    id: z.int(),
    city_name: z.string(),
    time_zone: z.string(),
    payments: z.array(z.enum(PUBLIC_PAYMENTS)),
    services: z.array(z.object({ id: z.int(), name: z.string() })),
    most_weight: z.int(),
    terms: z.string().nullable(),
  }),
);
export type PublicPage = z.output<typeof publicPageReply>;

const priced = { total: z.int(), tax: z.int(), currency: z.string() };
const timed = {
  job_at: field.instant(),
  window_start_at: field.instant().nullable(),
  deadline_at: field.instant(),
};

export const publicQuoteReply = named(
  'PublicQuote',
  z.object({
    ...priced,
    ...timed,
    distance: z.int(),
    distance_estimated: z.boolean(),
    /** The two addresses as they were understood. */
    pickup: z.string(),
    delivery: z.string(),
    days: z.array(openDayReply),
  }),
);
export type PublicQuote = z.output<typeof publicQuoteReply>;

export const publicBookingReply = named(
  'PublicBooking',
  z.object({
    ...priced,
    ...timed,
    token: z.string(),
    /** `lapsed` was not paid in time. `refused` was paid when it could no longer be carried. */
    state: z.enum(['unpaid', 'lapsed', 'refused', 'booked', 'done', 'cancelled']),
    payment: z.enum(PUBLIC_PAYMENTS),
    time_zone: z.string(),
    held_until: field.instant().nullable(),
    pay_url: z.string().nullable(),
    number: z.string().nullable(),
    tracking_url: z.string().nullable(),
    /** What a cancel would give back now. Null if it is too late to cancel. */
    cancel_refund: z.int().nullable(),
    /** What goes back to the card, or has. */
    refund: z.int(),
  }),
);
export type PublicBookingView = z.output<typeof publicBookingReply>;

/** The part of the price, before tax, that the firm keeps if the sender cancels now. */
export function keptOnCancel(
  price: number,
  { free_cancel_minutes, late_refund_percent }: CancelRule,
  order: { job_at: Instant; hasDriver: boolean },
  now: Instant,
): number {
  const isFree = !order.hasDriver || now <= addMinutes(order.job_at, -free_cancel_minutes);
  return isFree ? 0 : price - percentOf(price, late_refund_percent);
}
