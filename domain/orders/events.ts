import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { driverChoiceReason, OBSTACLES } from '../dispatch/reasons.ts';
import { CHANNELS, OCCASIONS } from '../field/customerMessages.ts';
import { LEFT_WITH } from '../field/problems.ts';
import { PROOF_KINDS, PROOF_RULES } from '../field/proofs.ts';
import { ORDER_STATUSES } from './lifecycle.ts';

const EVENT_ORIGINS = ['web', 'mobile', 'system'] as const;
export type EventOrigin = (typeof EVENT_ORIGINS)[number];

const status = z.enum(ORDER_STATUSES);
const priceChange = z.object({ before: z.int().nullable(), after: z.int().nullable() });

/** By field name. */
const changes = z.record(z.string(), z.object({ before: z.unknown(), after: z.unknown() }));

/** All that an event can say. A name means the same in each type of event that has it. */
const details = z.object({
  from: status,
  forced: z.boolean().optional(),
  rejected: z.boolean().optional(),
  /** It follows from a `report_kept`, which has its true time. */
  late: z.boolean().optional(),
  by_position: z.boolean().optional(),
  /** The driver took back an arrival that they had reported by mistake. */
  undone: z.boolean().optional(),
  left_with: z.enum(LEFT_WITH).optional(),
  /** Null where the recipient has taken their wish back. */
  leave_with: z.enum(LEFT_WITH).nullable(),
  moved_to: z.object({
    day: z.string(),
    window_start_at: z.string().nullable(),
    window_end_at: z.string().nullable(),
    deadline_at: z.string(),
  }),
  /** The edit that this move followed. */
  after_edit: z.enum(['address', 'day']).optional(),
  metres_from_stop: z.int().optional(),
  driver_id: z.int().optional(),
  driver_name: z.string().optional(),
  giver_id: z.int().optional(),
  driver_names: z.array(z.string()),
  why: z.union([driverChoiceReason, z.enum(['accepted', 'claimed'])]).optional(),
  rules_passed: z.array(z.enum(OBSTACLES)).optional(),
  round: z.int(),
  /** The number of the order of the same booking that this one followed. */
  booked_with: z.string().optional(),
  run_id: z.int(),
  /** Among the stops that were left of its run, from 1. */
  stop_place: z.object({ before: z.int(), after: z.int() }),
  cancelled_run_id: z.int().optional(),
  order_resolution_id: z.int().nullish(),
  resolution_additional_info: z.string().nullish(),
  reason: z.string().optional(),
  text: z.string().nullable(),
  changes,
  pickup_changes: changes.optional(),
  price_for_company: priceChange.optional(),
  price_for_driver: priceChange.optional(),
  cash: priceChange,
  way_point_name: z.string().optional(),
  place_name: z.string(),
  /** These three are of the other order of a split. */
  order_id: z.int(),
  number: z.string(),
  source: z.string().nullish(),
  /** The id that each parcel had, and the one that it has on the order that was split off. */
  moved_parcels: z.array(z.object({ before: z.int(), after: z.int() })).optional(),
  /** The step that a driver reported, and the code of its refusal. */
  reported: status.optional(),
  refusal: z.string(),
  proof: z.enum(PROOF_KINDS),
  proof_rules: z.partialRecord(z.enum(PROOF_KINDS), z.enum(PROOF_RULES)),
  stars: z.int(),
  occasion: z.enum(OCCASIONS),
  channel: z.enum(CHANNELS),
});
export type EventDetails = z.output<typeof details>;
export type DetailName = keyof EventDetails;

const RESOLUTION = ['order_resolution_id', 'resolution_additional_info', 'reason', 'left_with'] as const;
const ASSIGNMENT = ['driver_id', 'driver_name', 'why', 'rules_passed', 'booked_with'] as const;
const AT_THE_DOOR = ['by_position', 'metres_from_stop'] as const;

/** Each type of event, with the details that it has. */
const EVENTS = {
  created: [],
  status_change: [
    'from',
    'forced',
    'rejected',
    'late',
    'undone',
    'cancelled_run_id',
    'after_edit',
    ...ASSIGNMENT,
    ...AT_THE_DOOR,
    ...RESOLUTION,
  ],
  corrected: ['changes', 'pickup_changes', 'booked_with'],
  prices_changed: ['price_for_company', 'price_for_driver'],
  cash_corrected: ['cash', 'text'],
  way_point_changed: ['way_point_name'],
  constraints_changed: ['proof_rules'],
  split_into: ['order_id', 'number', 'source', 'moved_parcels'],
  split_from: ['order_id', 'number', 'source'],

  invited: ['round', 'driver_names', 'why'],
  invitation_declined: [],
  dispatch_exhausted: [],
  marketplace_enabled: [],
  marketplace_disabled: [],
  added_to_run: ['run_id'],
  removed_from_run: ['run_id'],
  stops_reordered: ['run_id', 'stop_place'],
  scanned_in: ['place_name'],
  sent_through: ['place_name'],

  proof_given: ['proof'],
  /** One that is heard of late has no change of status to hold its reason. */
  attempt_failed: ['late', ...RESOLUTION],
  pickup_failed: RESOLUTION,
  parcels_missing: ['text'],
  parcels_found: ['text'],
  partly_delivered: ['text', ...RESOLUTION],
  return_started: [],
  returned: [],
  handover_arranged: ['driver_name', 'driver_id', 'rules_passed'],
  handover_collected: [],
  goods_replaced: ['giver_id'],
  given_up_returned: [],
  report_kept: ['reported', 'refusal', ...RESOLUTION],

  message: ['text'],
  customer_told: ['occasion', 'channel'],
  customer_not_told: ['occasion', 'channel', 'reason'],
  customer_note: ['text'],
  recipient_moved: ['moved_to'],
  recipient_instructed: ['leave_with', 'text'],
  rated: ['stars', 'text'],
  opted_in: [],
  opted_out: [],
  erased: [],
} as const satisfies Record<string, readonly DetailName[]>;

export type EventType = keyof typeof EVENTS;
export const EVENT_TYPES = Object.keys(EVENTS) as EventType[];
export type DetailsOf<T extends EventType> = Pick<EventDetails, (typeof EVENTS)[T][number]>;

/** Why an attempt failed or an order ended, or where it was left, as a person gave it. */
export type StatedReason = Pick<EventDetails, (typeof RESOLUTION)[number]>;

/** A type of event with the details that it must be logged with. */
export type EventContent = {
  [T in EventType]: { event_type: T } & ((typeof EVENTS)[T] extends readonly []
    ? { details?: undefined }
    : { details: DetailsOf<T> });
}[EventType];

/**
 * A line of an order's log, as it is read. Any detail may be missing: a merchant is not shown them all, and
 * erasing a person takes some away.
 */
export const orderEvent = named(
  'OrderEvent',
  z.object({
    id: z.int(),
    order_id: z.int(),
    event_type: z.enum(EVENT_TYPES),
    /** The status that the order took, if it took one. */
    order_status: status.nullable(),
    origin: z.enum(EVENT_ORIGINS),
    actor_id: z.int().nullable(),
    actor_name: z.string().nullable(),
    job_id: z.int().nullable(),
    details: details.partial(),
    /** When it happened, which for a phone with no signal is long before we heard of it. */
    occurred_at: z.iso.datetime(),
    received_at: z.iso.datetime(),
  }),
);
export type OrderEvent = z.output<typeof orderEvent>;
