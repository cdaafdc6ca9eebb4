import { RUN_STATUSES } from '../dispatch/runStatus.ts';
import { DISPATCHER_POLICIES } from './company.ts';
import { defineEntity, type RecordOf, replyOf } from './entity.ts';
import * as field from './fields.ts';
import { optional, preset } from './fields.ts';

/** A route: one driver and their stops in order. Its driver, stops and status change through commands. */
export const run = defineEntity({
  name: 'runs',
  bodyKey: 'run',
  writable: {
    place_id: optional(field.ref('places')),
    route_alias: optional(field.line()),
    way_point_id: optional(field.ref('way_points')),
    destination_policy: preset(field.choice(DISPATCHER_POLICIES), 'multi'),
    pop_route_creation: preset(field.flag(), false),
    /** Plans for the same weekday start from it. */
    is_pattern: preset(field.flag(), false),
  },
  readOnly: {
    status: field.choice(RUN_STATUSES),
    /** A live run gathers what dispatch gives a driver, order by order. */
    kind: field.choice(['live', 'planned']),
    user_id: optional(field.ref('users')),
    city_id: field.ref('cities'),
    service_area_id: optional(field.ref('service_areas')),
    /** The companies whose orders it carries. */
    company_ids: field.refs('companies'),
    stop_count: field.integer(0, 100_000),
    done_count: field.integer(0, 100_000),
    /** The local day that it is for. */
    day: field.day(),
    /** Until then its driver sees it only as coming up. */
    released_at: optional(field.instant()),
    /** When it is released, unless someone does so sooner. */
    release_due_at: optional(field.instant()),
    /** When its plan has loading begin. */
    starts_at: optional(field.instant()),
    started_at: optional(field.instant()),
    ended_at: optional(field.instant()),
    cancel_reason: optional(field.line()),
    cancel_info: optional(field.note()),
  },
  title: ['route_alias'],
  columns: ['route_alias', 'day', 'status', 'user_id', 'place_id', 'stop_count', 'done_count', 'started_at'],
  filters: ['status', 'place_id', 'kind', 'is_pattern'],
  search: ['route_alias', 'user_id', 'place_id'],
});

export type Run = RecordOf<typeof run>;

/** A run as the API gives it, with what its stops add up to. */
export const runReport = {
  ...run,
  replyName: 'RunReport',
  readOnly: {
    ...run.readOnly,
    order_count: field.integer(0, 100_000),
    /** Its stops less the pickups, of which a van that loads at one door has one for each order. */
    drop_count: field.integer(0, 100_000),
    drops_done: field.integer(0, 100_000),
    /** From the first of its customers' windows to the last deadline. */
    window_start_at: optional(field.instant()),
    window_end_at: optional(field.instant()),
    /** Its orders that are on risk or on hold. */
    alert_count: field.integer(0, 100_000),
  },
};

export type RunReport = RecordOf<typeof runReport> &
  Record<'user_name' | 'place_name' | 'way_point_name', string | null>;

export const runReportReply = replyOf<typeof runReport, RunReport>(runReport);
