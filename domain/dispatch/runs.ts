import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { instant, point } from '../entities/fields.ts';
import { TRANSPORT_TYPES } from '../geo/travel.ts';
import { ORDER_STATUSES } from '../orders/lifecycle.ts';
import { JOB_KINDS } from '../orders/parts.ts';

const INVITATION_STATUSES = ['sent', 'waiting', 'accepted', 'declined', 'expired', 'withdrawn'] as const;
export type InvitationStatus = (typeof INVITATION_STATUSES)[number];

export const OPEN_INVITATION_STATUSES: readonly InvitationStatus[] = ['sent', 'waiting'];

export const runInvitationReply = named(
  'RunInvitation',
  z.object({
    id: z.int(),
    status: z.enum(INVITATION_STATUSES),
    expires_at: instant(),
    driver_name: z.string(),
  }),
);
export type RunInvitation = z.output<typeof runInvitationReply>;

export const runDriverReply = named(
  'RunDriver',
  z.object({
    id: z.int(),
    name: z.string(),
    city_id: z.int().nullable(),
    is_clocked_in: z.boolean(),
    is_silent: z.boolean(),
    transport_type: z.enum(TRANSPORT_TYPES).nullable(),
    capacity: z.int().nullable(),
    load: z.int(),
    order_count: z.int(),
    run_ids: z.array(z.int()),
  }),
);
export type RunDriver = z.output<typeof runDriverReply>;

/** A job in its place on a run. */
export const routeStopReply = named(
  'RouteStop',
  z.object({
    id: z.int(),
    run_id: z.int(),
    job_id: z.int(),
    order_id: z.int(),
    order_number: z.string(),
    order_status: z.enum(ORDER_STATUSES),
    /** When the order reached that status. */
    status_at: instant(),
    kind: z.enum(JOB_KINDS),
    contact_name: z.string().nullable(),
    address_line_1: z.string(),
    postal_code: z.string().nullable(),
    location: point().nullable(),
    service_seconds: z.int(),
    window_start_at: instant().nullable(),
    window_end_at: instant().nullable(),
    eta_at: instant().nullable(),
    done_at: instant().nullable(),
    /** As its route was planned, if it was. */
    scheduled_at: instant().nullable(),
    /** What is left of a break on the way to it. */
    break_seconds: z.int(),
    /** These four are the order's, and tell when to collect it. */
    ready_at: instant().nullable(),
    job_at: instant(),
    deadline_at: instant(),
    distance: z.int().nullable(),
  }),
);
export type RouteStop = z.output<typeof routeStopReply>;

export const reportedStopReply = named(
  'ReportedStop',
  routeStopReply.extend({
    /** The driver came, and could not deliver. */
    failed: z.boolean(),
  }),
);
export type ReportedStop = z.output<typeof reportedStopReply>;

const runOutcome = z.object({
  /** When the first stop and the last were finished. */
  starts_at: instant().nullable(),
  ends_at: instant().nullable(),
  distance: z.int().nullable(),
  drops: z.int(),
});

/** A route as it was planned, and as it was driven. */
export const runReviewReply = named(
  'RunReview',
  z.object({
    planned: runOutcome,
    driven: runOutcome,
    /** Whether the driven distance is the phone's trail, and no estimate. */
    is_tracked: z.boolean(),
    /** The drop-offs that followed the one that they were planned to follow. */
    drops_in_order: z.int().nullable(),
    late_drops: z.int(),
  }),
);
export type RunReview = z.output<typeof runReviewReply>;
