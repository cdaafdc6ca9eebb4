import * as z from 'zod';
import { errorReply, named } from '../api/shapes.ts';
import { day, instant, point } from '../entities/fields.ts';
import { TRANSPORT_TYPES } from '../geo/travel.ts';

export const MOST_PRE_ORDERS = 5000;

/** A pre-order, as a draft plan saw it. */
const preOrderReply = named(
  'PreOrder',
  z.object({
    id: z.int(),
    version: z.int(),
    number: z.string(),
    company_id: z.int(),
    name: z.string().nullable(),
    address_line_1: z.string(),
    location: point().nullable(),
    weight: z.int(),
    window_start_at: instant().nullable(),
    window_end_at: instant().nullable(),
    job_at: instant(),
    day: day(),
    ready_at: instant().nullable(),
    deadline_at: instant(),
    service_seconds: z.int(),
    /** Its service's. */
    priority: z.int(),
    /** It must travel alone. */
    is_single: z.boolean(),
  }),
);
export type PreOrder = z.output<typeof preOrderReply>;

/** What a plan must keep to. Null is no limit. */
const planLimitsReply = named(
  'PlanLimits',
  z.object({
    plan_for_rota: z.boolean(),
    num_of_runs: z.int().nullable(),
    max_tour_size: z.int().nullable(),
    vehicle_capacity: z.int().nullable(),
    vehicle_max_distance: z.int().nullable(),
  }),
);
export type Limits = z.output<typeof planLimitsReply>;

/** What waits at a warehouse. */
export const warehouseStockReply = named(
  'WarehouseStock',
  z.object({
    cutoff_time: z.string().nullable(),
    time_zone: z.string(),
    limits: planLimitsReply,
    orders: z.array(preOrderReply),
    /** Brought back by a driver, and not yet scanned in. */
    returned: z.array(preOrderReply.pick({ id: true, number: true })),
  }),
);

const draftStop = z.object({
  order_id: z.int(),
  /** When the hand-over at the door begins. The promised window stays on the order. */
  arrives_at: instant(),
  late_seconds: z.number(),
});

/** The shift that a route was planned for, if the plan is for the rota. */
const draftDriver = z.object({
  shift_id: z.int(),
  user_id: z.int(),
  driver_name: z.string(),
  transport_type: z.enum(TRANSPORT_TYPES).nullable(),
});
export type DraftDriver = z.output<typeof draftDriver>;

/** All that the browser sends back of a route. */
export interface RouteOutline {
  order_ids: number[];
  shift_id?: number | null;
}

const draftRouteReply = named(
  'DraftRoute',
  draftDriver.partial().extend({
    stops: z.array(draftStop),
    /** When loading begins, and when the vehicle is back. */
    starts_at: instant(),
    ends_at: instant(),
    load: z.int(),
    capacity: z.int().nullable(),
    distance: z.number(),
    driving_seconds: z.number(),
    /** The limits that it breaks, which only a move by hand can cause. */
    faults: z.array(z.string()),
  }),
);
export type DraftRoute = z.output<typeof draftRouteReply>;

const unplanned = z.object({ order_id: z.int(), reason: z.string() });
export type Unplanned = z.output<typeof unplanned>;

/** Nothing of a draft is stored: the browser holds it, and the versions tell what changed meanwhile. */
export const draftReply = named(
  'Draft',
  z.object({
    depot: point(),
    time_zone: z.string(),
    estimated: z.boolean(),
    orders: z.array(preOrderReply),
    routes: z.array(draftRouteReply),
    unplanned: z.array(unplanned),
  }),
);
export type Draft = z.output<typeof draftReply>;

/** An order's cheapest place on one route of a draft. Each index after the last route is a new one. */
export const draftMoveReply = named(
  'DraftMove',
  draftDriver.partial().extend({
    route: z.int(),
    order_ids: z.array(z.int()),
    added_metres: z.number(),
    added_seconds: z.number(),
    faults: z.array(z.string()),
  }),
);
export type DraftMove = z.output<typeof draftMoveReply>;

const planProgress = z.object({ stage: z.enum(['travel', 'search']), done: z.number() });
export type PlanProgress = z.output<typeof planProgress>;

/** A line of the stream that planning answers with. */
export const planMessageReply = named(
  'PlanMessage',
  z.union([
    z.object({ progress: planProgress }),
    z.object({ draft: draftReply }),
    z.object({ error: errorReply }),
  ]),
);
export type PlanMessage = z.output<typeof planMessageReply>;

const plannedRunReply = named(
  'PlannedRun',
  z.object({ id: z.int(), order_ids: z.array(z.int()), user_id: z.int().nullable() }),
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
    /** `reason` is `code` in the caller's language. */
    unplanned: z.array(z.object({ order_id: z.int(), code: z.string(), reason: z.string() })),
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

export const orderIdsOf = (route: DraftRoute): number[] => route.stops.map(({ order_id }) => order_id);

export const outlineOf = (route: DraftRoute): RouteOutline => ({
  order_ids: orderIdsOf(route),
  shift_id: route.shift_id,
});
