import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { flag, id, instant, point } from '../entities/fields.ts';
import { orderReply } from '../entities/order.ts';
import { ASSIGN_POLICIES } from '../orders/input.ts';
import { ORDER_STATUSES } from '../orders/lifecycle.ts';
import { LIVE_ORDER_FIELDS } from './liveFields.ts';
import { OBSTACLES } from './reasons.ts';
import { routeStopReply } from './runs.ts';

const liveFields = Object.fromEntries(LIVE_ORDER_FIELDS.map((name) => [name, true]));
export const liveOrderReply = named(
  'LiveOrder',
  orderReply.pick(liveFields as Record<(typeof LIVE_ORDER_FIELDS)[number], true>),
);
export type LiveOrder = z.output<typeof liveOrderReply>;

const laneStopReply = named(
  'LaneStop',
  routeStopReply.pick({ job_id: true, order_id: true, run_id: true, kind: true, eta_at: true }),
);
export type LaneStop = z.output<typeof laneStopReply>;

/** What one driver has left to do, in order. */
export const driverRouteReply = named(
  'DriverRoute',
  z.object({ driver_id: z.int(), stops: z.array(laneStopReply) }),
);
export type DriverRoute = z.output<typeof driverRouteReply>;

export const trailReply = named('Trail', z.object({ driver_id: z.int(), points: z.array(point()) }));
export type Trail = z.output<typeof trailReply>;

const idAndName = z.object({ id: z.int(), name: z.string() });

/** What the live screens filter by and draw beneath the pins. */
export const boardBackdropReply = named(
  'BoardBackdrop',
  z.object({
    companies: z.array(idAndName),
    service_areas: z.array(idAndName.extend({ coordinates: z.array(point()) })),
    way_points: z.array(idAndName.extend({ location: point() })),
    rostered_driver_ids: z.array(z.int()),
  }),
);
export type BoardBackdrop = z.output<typeof boardBackdropReply>;

/** More than a van takes. They move in one transaction, which the embedded store's other callers wait for. */
export const MOST_MOVED = 200;
const MOST_STOPS = 5000;

const jobIds = z.array(id()).max(MOST_STOPS);

/** An order, with the driver that the dispatcher saw on it. */
const seenOrder = z.object({ id: id(), user_id: id().nullable() });
export type SeenOrder = z.output<typeof seenOrder>;

/** Gives orders to a driver, or with null takes them from theirs. */
export const assignmentInput = z.object({
  orders: z.array(seenOrder).min(1).max(MOST_MOVED),
  driver_id: id().nullable(),
  force: flag().optional(),
});
export type Assignment = z.output<typeof assignmentInput>;

/** A new order for a driver's stops, and the order that the dispatcher saw. */
export const reorderingInput = z.object({ driver_id: id(), job_ids: jobIds, seen_job_ids: jobIds });
export type Reordering = z.output<typeof reorderingInput>;

const refusedOrderReply = named('RefusedOrder', z.object({ id: z.int(), message: z.string() }));
export type RefusedOrder = z.output<typeof refusedOrderReply>;

const etaChangeReply = named(
  'EtaChange',
  z.object({
    order_id: z.int(),
    number: z.string(),
    deadline_at: instant(),
    before: instant().nullable(),
    after: instant().nullable(),
  }),
);
export type EtaChange = z.output<typeof etaChangeReply>;

export const movePreviewReply = named(
  'MovePreview',
  z.object({
    etas: z.array(etaChangeReply),
    /** The eligibility rules that the move would break. */
    broken: z.array(z.enum(OBSTACLES)),
    refused: z.array(refusedOrderReply),
  }),
);
export type MovePreview = z.output<typeof movePreviewReply>;

const formerOrder = seenOrder.extend({
  status: z.enum(ORDER_STATUSES),
  status_before_hold: z.enum(ORDER_STATUSES).nullish(),
  assign_policy: z.enum(ASSIGN_POLICIES),
  marketplace: flag(),
  dispatch_at: z.iso.datetime().max(64).nullable(),
});

/** How things stood before an assignment, which gave these orders to `driver_id`. They include those that followed their booking. */
export const undoInput = z.object({
  driver_id: id().nullable(),
  /** The newest line of their logs after the assignment. */
  log_position: z.int().min(0).optional(),
  orders: z.array(formerOrder).max(MOST_MOVED),
  routes: z.array(z.object({ driver_id: id(), job_ids: jobIds })).max(MOST_MOVED),
});
export type Undo = z.output<typeof undoInput>;

export const assignmentResultReply = named(
  'AssignmentResult',
  z.object({
    orders: z.array(liveOrderReply),
    refused: z.array(refusedOrderReply),
    /** Null if nothing moved, or if the move cannot be taken back whole. */
    undo: undoInput.nullable(),
  }),
);
export type AssignmentResult = z.output<typeof assignmentResultReply>;
