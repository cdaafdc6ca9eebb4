import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { day, instant, point } from '../entities/fields.ts';

export const MOST_PLANNED_ORDERS = 5000;

const pickupReply = z.object({
  place_id: z.int().nullable(),
  is_warehouse: z.boolean(),
  address_line_1: z.string(),
  location: point().nullable(),
  window_start_at: instant().nullable(),
  window_end_at: instant().nullable(),
  service_seconds: z.int(),
});

/** An order, with all that a plan weighs. Its address and window are the drop-off's. */
export const planOrderReply = named(
  'PlanOrder',
  z.object({
    id: z.int(),
    version: z.int(),
    number: z.string(),
    company_id: z.int(),
    run_id: z.int().nullable(),
    name: z.string().nullable(),
    address_line_1: z.string(),
    /** Null until both ends have a pin. */
    location: point().nullable(),
    pickup: pickupReply,
    weight: z.int(),
    volume: z.number(),
    parcel_count: z.int(),
    window_start_at: instant().nullable(),
    window_end_at: instant().nullable(),
    job_at: instant(),
    day: day(),
    ready_at: instant().nullable(),
    deadline_at: instant(),
    /** Its deadline is only the fallback, and nobody's promise. */
    has_usual_deadline: z.boolean(),
    service_seconds: z.int(),
    /** Its service's. */
    priority: z.int(),
    /** It must travel alone. */
    is_single: z.boolean(),
    booking_id: z.int().nullable(),
    /** Its booking's drops are made as they were booked. */
    in_sequence: z.boolean(),
    is_way_back: z.boolean(),
  }),
);
export type PlanOrder = z.output<typeof planOrderReply>;

/** What waits at a warehouse. */
export const warehouseStockReply = named(
  'WarehouseStock',
  z.object({
    cutoff_time: z.string().nullable(),
    city_id: z.int(),
    time_zone: z.string(),
    limits: z.object({
      plan_for_rota: z.boolean(),
      num_of_runs: z.int().nullable(),
      max_tour_size: z.int().nullable(),
      vehicle_capacity: z.int().nullable(),
      vehicle_max_distance: z.int().nullable(),
    }),
    orders: z.array(planOrderReply),
    /** Brought back by a driver, and not yet scanned in. */
    returned: z.array(planOrderReply.pick({ id: true, number: true })),
  }),
);

/** What a plan must keep to. Null is no limit. */
export const planTermsReply = named(
  'PlanTerms',
  warehouseStockReply.shape.limits.extend({
    /** Even shares by working time, or else the fewest vans. */
    balance: z.boolean(),
    max_reloads: z.int(),
    break_minutes: z.int(),
    break_after_minutes: z.int(),
    /** Takes drivers and vehicles whose documents have lapsed, or that are off the road. */
    force: z.boolean(),
    /** Takes what still waits from earlier days. A plan for today always does. */
    with_earlier: z.boolean(),
    use_estimate: z.boolean(),
  }),
);
export type PlanTerms = z.output<typeof planTermsReply>;

const plannedRunReply = named(
  'PlannedRun',
  z.object({ id: z.int(), day: day(), order_ids: z.array(z.int()), user_id: z.int().nullable() }),
);
export type PlannedRun = z.output<typeof plannedRunReply>;

export const commitmentReply = named(
  'Commitment',
  z.object({
    runs: z.array(plannedRunReply),
    /** Left as they are, since someone changed them after the draft was made. */
    changed: z.array(z.object({ order_id: z.int(), number: z.string(), is_waiting: z.boolean() })),
  }),
);
export type CommittedPlan = z.output<typeof commitmentReply>;

/** What planning and committing in one go made. */
export const flushResultReply = named(
  'FlushResult',
  z.object({
    runs: z.array(plannedRunReply),
    /** `reason` is `code` in the caller's language, and `would_fit` says what would get the order planned. */
    unplanned: z.array(
      z.object({ order_id: z.int(), code: z.string(), reason: z.string(), would_fit: z.string().nullable() }),
    ),
  }),
);
export type FlushResult = z.output<typeof flushResultReply>;

/** What a late order would add to a route that has a driver. */
export const runOfferReply = named(
  'RunOffer',
  z.object({
    run_id: z.int(),
    route_alias: z.string().nullable(),
    /** Null for a route on the queue. */
    driver_name: z.string().nullable(),
    added_seconds: z.number(),
    added_late_seconds: z.number(),
  }),
);
export type RunOffer = z.output<typeof runOfferReply>;

export const removedParcelReply = named(
  'RemovedParcel',
  z.object({ order_id: z.int(), order_number: z.string(), barcode: z.string(), removed_at: instant() }),
);
export type RemovedParcel = z.output<typeof removedParcelReply>;
