import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { instant, point } from '../entities/fields.ts';
import { ORDER_STATUSES } from '../orders/lifecycle.ts';
import { leaveReply } from '../orders/parts.ts';
import { WORDINGS } from '../orders/wording.ts';
import { LEFT_WITH } from './problems.ts';
import { proofReply } from './proofReplies.ts';

/** What a customer is told of besides a status. */
export const TRACKED_EVENTS = ['attempt_failed', 'return_started', 'returned', 'recipient_moved'] as const;
export type TrackedEvent = (typeof TRACKED_EVENTS)[number];

const trackingStepReply = named(
  'TrackingStep',
  z.object({ step: z.enum([...ORDER_STATUSES, ...TRACKED_EVENTS]), occurred_at: instant() }),
);
export type TrackingStep = z.output<typeof trackingStepReply>;

/** What anyone who guesses the route may see. */
const bareTracking = z.object({
  company: z.object({ name: z.string(), logo_url: z.string().nullable() }),
  wording: z.enum(WORDINGS),
  time_zone: z.string(),
  status: z.enum(ORDER_STATUSES),
  eta_at: instant().nullable(),
  timeline: z.array(trackingStepReply),
});
export type BareTracking = z.output<typeof bareTracking>;

const rating = z.object({ stars: z.int(), comment: z.string().nullable() });
export type Rating = z.output<typeof rating>;

/** The customer's own part in the delivery. */
const customerDetails = z.object({
  pin: z.string().nullable(),
  /** Of the delivery itself. One with no text is a file. */
  proofs: z.array(proofReply.pick({ id: true, kind: true, text: true })),
  /** If it was not put in their hands, with the driver's words for where. */
  left: z.object({ with: z.enum(LEFT_WITH), text: z.string().nullable() }).nullable(),
  /** Of an order that was delivered in part. */
  undelivered_count: z.int(),
  customer_note: z.string().nullable(),
  can_leave_note: z.boolean(),
  can_rate: z.boolean(),
  rating: rating.nullable(),
  /** Null when the company sends none. */
  gets_messages: z.boolean().nullable(),
});
export type CustomerDetails = z.output<typeof customerDetails>;

/** What the merchant lets the recipient choose, as things stand. */
const recipientChoices = z.object({
  /** `too_late` once the driver has set off for their door, and null if it is not theirs to move. */
  move: z.enum(['open', 'too_late']).nullable(),
  day: z.string(),
  window_start_at: instant().nullable(),
  window_end_at: instant().nullable(),
  may_leave_with: z.array(z.enum(LEFT_WITH)),
  leave: leaveReply.nullable(),
});
export type RecipientChoices = z.output<typeof recipientChoices>;

/** What the key adds. */
const trackingDetails = customerDetails.extend({
  choices: recipientChoices,
  number: z.string(),
  address_line_1: z.string(),
  address_line_2: z.string().nullable(),
  postal_code: z.string().nullable(),
  location: point().nullable(),
  /** The time that the customer was promised, as `delivery_time_window` words it. */
  promise: z.object({ from: instant().nullable(), until: instant() }).nullable(),
  support_phone: z.string().nullable(),
  driver_first_name: z.string().nullable(),
  /** Known once the driver has the goods. */
  stops_before: z.int().nullable(),
  /** Only while this drop-off is the driver's next stop. */
  driver_location: point().optional(),
  driver_seen_at: instant().optional(),
});
export type TrackingDetails = z.output<typeof trackingDetails>;

const openTrackingReply = named(
  'OpenTracking',
  bareTracking.extend({ ...trackingDetails.shape, access: z.enum(['open']) }),
);
export type OpenTracking = z.output<typeof openTrackingReply>;

/** `locked` can be opened with the key, the email or the phone's last digits, and `closed` no longer can. */
export const trackingReply = named(
  'Tracking',
  z.union([openTrackingReply, bareTracking.extend({ access: z.enum(['locked', 'closed']) })]),
);
export type Tracking = z.output<typeof trackingReply>;
