import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { instant, point } from '../entities/fields.ts';
import { orderReply } from '../entities/order.ts';
import { LEFT_WITH } from '../field/problems.ts';
import { proofRulesReply } from '../field/proofReplies.ts';
import { TRANSPORT_TYPES } from '../geo/travel.ts';
import { orderEvent } from './events.ts';
import { ORDER_STATUSES } from './lifecycle.ts';
import { moneyLine } from './moneyLines.ts';

export const JOB_KINDS = ['pickup', 'delivery', 'return'] as const;
export type JobKind = (typeof JOB_KINDS)[number];

/** Where the recipient wants it left if they are out. */
export const leaveReply = named('Leave', z.object({ with: z.enum(LEFT_WITH), text: z.string() }));
export type Leave = z.output<typeof leaveReply>;

/** One visit that an order needs. */
export const jobReply = named(
  'Job',
  z.object({
    id: z.int(),
    order_id: z.int(),
    kind: z.enum(JOB_KINDS),
    /** The order's own pickup and drop-off. Other jobs are legs added on the way: handovers, depots, returns. */
    main: z.boolean(),
    status: z.enum(['pending', 'done', 'cancelled']),
    /** The site or warehouse visited, if it is one. */
    place_id: z.int().nullable(),
    user_id: z.int().nullable(),
    first_name: z.string().nullable(),
    last_name: z.string().nullable(),
    email: z.string().nullable(),
    phone: z.string().nullable(),
    address_line_1: z.string(),
    address_line_2: z.string().nullable(),
    postal_code: z.string().nullable(),
    location: point().nullable(),
    note: z.string().nullable(),
    window_start_at: instant().nullable(),
    window_end_at: instant().nullable(),
    service_seconds: z.int(),
    /** Left on the tracking page. */
    customer_note: z.string().nullable(),
    leave: leaveReply.nullable(),
    /** Where this visit's proofs differ from the settings. */
    proof_rules: proofRulesReply.partial(),
    attempts: z.int(),
    done_at: instant().nullable(),
  }),
);
export type Job = z.output<typeof jobReply>;

const parcelReply = named(
  'Parcel',
  z.object({
    id: z.int(),
    order_id: z.int(),
    barcode: z.string(),
    weight: z.int().nullable(),
    volume: z.int().nullable(),
    holder: z.enum(['site', 'driver', 'customer']),
    holder_place_id: z.int().nullable(),
    holder_user_id: z.int().nullable(),
    /** It could not be found at the pickup, and the rest of its order went without it. */
    left_behind: z.boolean(),
  }),
);
export type Parcel = z.output<typeof parcelReply>;

/** The moment an order reached a status. */
const timelineEntry = z.object({ order_status: z.enum(ORDER_STATUSES), occurred_at: instant() });
export type TimelineEntry = z.output<typeof timelineEntry>;

export const orderPartsReply = named(
  'OrderParts',
  z.object({
    jobs: z.array(jobReply),
    parcels: z.array(parcelReply),
    money_lines: z.array(moneyLine.extend({ user_name: z.string().nullable() })),
    timeline: z.array(timelineEntry),
  }),
);
export type OrderParts = z.output<typeof orderPartsReply>;

/** An order as the driver API gives it. */
export const driverOrderReply = named(
  'DriverOrder',
  orderReply.omit({ price_for_company: true, tracking_url: true, metadata: true }).extend({
    jobs: z.array(jobReply),
    parcels: z.array(parcelReply),
    /** Only on an order whose contacts are hidden, and then null. The note itself is its drop-off job's. */
    customer_note: z.string().nullish(),
  }),
);
export type DriverOrder = z.output<typeof driverOrderReply>;

/** What someone wrote on a ticket or an order. */
export const messageReply = named(
  'Message',
  orderEvent
    .pick({ id: true, actor_id: true, actor_name: true, occurred_at: true })
    .extend({ text: z.string() }),
);
export type Message = z.output<typeof messageReply>;

export const orderMessageReply = named('OrderMessage', messageReply.extend({ order_id: z.int() }));
export type OrderMessage = z.output<typeof orderMessageReply>;

export const orderDriverReply = named(
  'OrderDriver',
  z.object({
    id: z.int(),
    name: z.string(),
    mobile: z.string().nullable(),
    transport_type: z.enum(TRANSPORT_TYPES).nullable(),
    /** When their phone last reported, while the order is live. */
    recorded_at: instant().nullable(),
  }),
);
export type OrderDriver = z.output<typeof orderDriverReply>;

export const orderWayPointReply = named(
  'OrderWayPoint',
  z.object({ id: z.int(), name: z.string(), description: z.string().nullable(), location: point() }),
);
export type OrderWayPoint = z.output<typeof orderWayPointReply>;

export const trailPointReply = named(
  'TrailPoint',
  z.object({
    user_id: z.int(),
    lat: z.number(),
    lng: z.number(),
    accuracy: z.number().nullable(),
    recorded_at: instant(),
  }),
);
export type TrailPoint = z.output<typeof trailPointReply>;
