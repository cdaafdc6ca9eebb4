import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { day, instant } from '../entities/fields.ts';
import { ORDER_STATUSES } from '../orders/lifecycle.ts';

export const accessEntryReply = named(
  'AccessEntry',
  z.object({
    id: z.int(),
    event: z.enum(['signed_in', 'wrong_password', 'signed_out']),
    door: z.enum(['console', 'driver']),
    /** The network address that the request came from. */
    address: z.string(),
    user_agent: z.string().nullable(),
    created_at: instant(),
  }),
);
export type AccessEntry = z.output<typeof accessEntryReply>;

/** One thing that a person did. The clock's entries have no order. */
const activityEntryReply = named(
  'ActivityEntry',
  z.object({
    occurred_at: instant(),
    event_type: z.string(),
    order_id: z.int().nullable(),
    order_number: z.string().nullable(),
    /** Of the order's drop-off. */
    address_line_1: z.string().nullable(),
    order_status: z.enum(ORDER_STATUSES).nullable(),
  }),
);
export type ActivityEntry = z.output<typeof activityEntryReply>;

/** A person's local day. */
export const activityReply = named(
  'Activity',
  z.object({
    day: day(),
    time_zone: z.string(),
    drops: z.int(),
    clocked_seconds: z.int(),
    rostered_seconds: z.int(),
    entries: z.array(activityEntryReply),
  }),
);
export type Activity = z.output<typeof activityReply>;
