import * as z from 'zod';
import { errorReply, named } from '../api/shapes.ts';
import { day, instant, point } from '../entities/fields.ts';
import { TRANSPORT_TYPES } from '../geo/travel.ts';
import { planOrderReply, planTermsReply } from './planning.ts';
import { REMEDIES } from './remedies.ts';

const visit = z.object({ order_id: z.int(), kind: z.enum(['pickup', 'delivery']) });
export type PlanVisit = z.output<typeof visit>;

/** All that is kept of a draft's route. Its times and loads are worked out afresh from this. */
export interface RouteOutline {
  /** It names the route within its draft. */
  number: number;
  /** Each order's pickup and then its drop-off, as on a run. */
  visits: PlanVisit[];
  shift_id?: number | null;
  /** For a stored route whose driver has no shift. */
  user_id?: number | null;
  route_alias?: string | null;
  /** Planning again leaves it as it is. */
  locked?: boolean;
  /** The stored route that it stands for, and how that was when the draft took it up. */
  run_id?: number | null;
  run_was?: string[];
}

const scheduledVisit = visit.extend({
  scheduled_at: instant(),
  scheduled_metres: z.int(),
  /** Of a break on the way to it. */
  break_seconds: z.int(),
  ready_at: instant().nullable(),
  /** It is part of loading at the depot. */
  is_loading: z.boolean(),
});
export type ScheduledVisit = z.output<typeof scheduledVisit>;

const draftDriver = z.object({
  shift_id: z.int().nullable(),
  user_id: z.int(),
  driver_name: z.string(),
  transport_type: z.enum(TRANSPORT_TYPES).nullable(),
  plate: z.string().nullable(),
  /** Why they may not go out unless forced. */
  unfit: z.enum(['documents', 'off_road', 'no_shift']).nullable(),
});
export type DraftDriver = z.output<typeof draftDriver>;

const loadOf = <S extends z.ZodType>(amount: S) =>
  z.object({ weight: amount, volume: amount, parcel_count: amount });

const draftRouteReply = named(
  'DraftRoute',
  draftDriver.partial().extend({
    number: z.int(),
    route_alias: z.string().nullable(),
    day: day(),
    locked: z.boolean(),
    run_id: z.int().nullable(),
    /** The drop-offs. `arrives_at` is when the hand-over begins; the promised window stays on the order. */
    stops: z.array(z.object({ order_id: z.int(), arrives_at: instant(), late_seconds: z.number() })),
    visits: z.array(scheduledVisit),
    pauses: z.array(
      z.object({ kind: z.enum(['break', 'reload']), starts_at: instant(), ends_at: instant() }),
    ),
    /** When loading begins, and when the vehicle is back. */
    starts_at: instant(),
    ends_at: instant(),
    /** With the drive from home. */
    work_seconds: z.number(),
    ends_at_depot: z.boolean(),
    /** The most that is on board at once, and the vehicle's limits. `load` and `capacity` are their weights. */
    peak: loadOf(z.number()),
    limits: loadOf(z.number().nullable()),
    load: z.int(),
    capacity: z.int().nullable(),
    distance: z.number(),
    driving_seconds: z.number(),
    /** Null where its vehicle has no costs. */
    cost: z.int().nullable(),
    /** The rules that it breaks, after a move by hand or a change to an order. */
    faults: z.array(z.string()),
  }),
);
export type DraftRoute = z.output<typeof draftRouteReply>;

const remedy = z.object({ kind: z.enum(REMEDIES), amount: z.number() });
const unplanned = z.object({ order_id: z.int(), reason: z.string(), remedy: remedy.nullish() });
export type Unplanned = z.output<typeof unplanned>;

export const draftReply = named(
  'Draft',
  z.object({
    /** Where the vans load, if most orders start at one site. */
    depot: point().nullable(),
    time_zone: z.string(),
    estimated: z.boolean(),
    orders: z.array(planOrderReply),
    routes: z.array(draftRouteReply),
    unplanned: z.array(unplanned),
  }),
);
export type Draft = z.output<typeof draftReply>;

const totals = z.object({
  routes: z.int(),
  orders: z.int(),
  distance: z.number(),
  work_seconds: z.number(),
  longest_seconds: z.number(),
  cost: z.int().nullable(),
});
export type PlanTotals = z.output<typeof totals>;

const choice = z.object({ even: totals, fewest: totals });
export type PlanChoice = z.output<typeof choice>;

const routeName = draftRouteReply.pick({ number: true, route_alias: true, driver_name: true });
export type RouteName = z.output<typeof routeName>;

/** A day's routes that have not been loaded, with the changes that its draft would make. */
export const dayPlanReply = named(
  'DayPlan',
  draftReply.extend({
    day: day(),
    /** A change must carry it, so that nobody overwrites what they have not seen. */
    stamp: z.string(),
    terms: planTermsReply,
    /** Null while there is no draft. */
    draft: z
      .object({ saved_at: instant(), saved_by: z.string().nullable(), can_undo: z.boolean() })
      .nullable(),
    /** The rota's drivers who have no route. */
    spare: z.array(draftDriver),
    /** What the last step moved. Null is off every route. */
    moved: z.array(z.object({ order_id: z.int(), from: routeName.nullable(), to: routeName.nullable() })),
    /** Orders that were edited after they were planned. */
    edited_ids: z.array(z.int()),
    /** Both ways to plan the day, as the last search found them. */
    choice: choice.nullable(),
    /** Stored routes that their drivers do not have yet. */
    unreleased_run_ids: z.array(z.int()),
    /** Stored routes whose times no longer hold, as a shift or an order has changed. Storing the plan sets them right. */
    outdated_run_ids: z.array(z.int()),
    /** The day's routes that are under way or load at another site, and so are no part of this plan. */
    other_runs: z.array(z.object({ id: z.int(), route_alias: z.string().nullable() })),
    patterns: z.array(z.object({ run_id: z.int(), day: day(), route_alias: z.string().nullable() })),
    /** Orders of today and before that still wait. */
    earlier_count: z.int(),
  }),
);
export type DayPlan = z.output<typeof dayPlanReply>;

export const presenceReply = named(
  'PlanPresence',
  z.object({
    /** Who else has the plan open. */
    others: z.array(z.string()),
    /** Changes whenever the plan would read differently. */
    pulse: z.string(),
  }),
);
export type Presence = z.output<typeof presenceReply>;

export const weekDayReply = named(
  'WeekDay',
  z.object({
    day: day(),
    orders: z.int(),
    /** Those of the orders that have no route or driver. */
    waiting: z.int(),
    routes: z.int(),
    drivers: z.int(),
    /** Rostered, but with a lapsed document or a vehicle off the road. Their hours are not counted. */
    unfit_drivers: z.int(),
    rostered_seconds: z.number(),
    /** As planned, and for the orders that wait, an estimate. */
    needed_seconds: z.number(),
    has_draft: z.boolean(),
  }),
);
export type WeekDay = z.output<typeof weekDayReply>;

/** Orders in their cheapest places on one route of a draft. Each index after the last route is a new one. */
export const draftMoveReply = named(
  'DraftMove',
  draftDriver.partial().extend({
    route: z.int(),
    number: z.int(),
    order_ids: z.array(z.int()),
    added_metres: z.number(),
    added_seconds: z.number(),
    faults: z.array(z.string()),
  }),
);
export type DraftMove = z.output<typeof draftMoveReply>;

const planProgress = z.object({ stage: z.enum(['travel', 'search', 'compare']), done: z.number() });
export type PlanProgress = z.output<typeof planProgress>;

const messageOf = <S extends z.ZodType>(draft: S) =>
  z.union([z.object({ progress: planProgress }), z.object({ draft }), z.object({ error: errorReply })]);

/** A line of the stream that planning answers with. */
export const planMessageReply = named('PlanMessage', messageOf(draftReply));
export const dayPlanMessageReply = named('DayPlanMessage', messageOf(dayPlanReply));
export type DayPlanMessage = z.output<typeof dayPlanMessageReply>;
