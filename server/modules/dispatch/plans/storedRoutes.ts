import { sql } from 'kysely';
import type { PlanVisit, RouteOutline } from '../../../../domain/dispatch/drafts.ts';
import { keepingOnly, orderIdsOn } from '../../../../domain/dispatch/outlines.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import { type Instant, later, secondsBetween } from '../../../../domain/time/instants.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import { inScope } from '../../platform/records/scope.ts';
import { may } from '../../platform/work/viewer.ts';
import type { Reading } from '../../platform/work/work.ts';
import { hasLostShift } from '../runs/roundRules.ts';
import type { CrewMember, Spell } from './crew.ts';
import { nextNumber } from './draftMoves.ts';
import type { DraftKey } from './draftRows.ts';

// A day's plan holds its stored routes too, for as long as nobody has begun on them.

export type StoredRoute = Pick<
  Run,
  'id' | 'version' | 'user_id' | 'place_id' | 'route_alias' | 'starts_at' | 'released_at'
> & {
  /** Without those of orders on hold. */
  visits: PlanVisit[];
  has_lost_shift: boolean;
  /** Nobody has begun on it, and the reader sees its driver and all its orders. */
  can_change: boolean;
};

/** Those of the key's day that have not ended. Today's include those that are left from earlier days. */
export async function loadStoredRoutes(
  { db, actor, now }: Reading,
  { city_id, place, day, time_zone }: DraftKey,
  only?: number,
): Promise<StoredRoute[]> {
  if (!may(actor, 'runs', 'edit')) return [];
  const isUntouched = sql`(select main from jobs where id = job_id) and exists (select from orders where id = stops.order_id
    and orders.status in ('queued', 'assigned', 'order_arrived') and located and ${inScope(actor, 'orders')})`;
  const isOfDay = day === localDay(now, time_zone) ? sql`day <= ${day}` : sql`day = ${day}`;
  const { rows } = await sql<StoredRoute>`
    select id, version, user_id, place_id, route_alias, starts_at, released_at, visits,
      ${hasLostShift(day, time_zone)} as has_lost_shift,
      runs.status in ('created', 'assigned') and done_count = 0 and destination_policy = 'multi' and is_untouched
        and (user_id is null or user_id in (select id from users where ${inScope(actor, 'users')})) as can_change
    from runs
    cross join lateral (select bool_and(${isUntouched}) as is_untouched, json_agg(json_build_object(
        'order_id', order_id, 'kind', (select kind from jobs where id = job_id)) order by sequence) as visits
      from stops where run_id = runs.id and stops.status = 'open'
        and (select status from orders where id = stops.order_id) <> 'on_hold') as own
    where kind = 'planned' and city_id = ${city_id} and ${isOfDay} and ${place ? sql`place_id = ${place.id}` : sql`true`}
      and ${only ? sql`id = ${only}` : sql`true`} and ended_at is null and visits is not null and ${inScope(actor, 'runs')}
    order by id`.execute(db);
  return rows.map((run) => ({
    ...run,
    can_change: run.can_change && run.visits.length === 2 * orderIdsOn(run).length,
  }));
}

/** A stored route may start this much off its time before that is worth telling anyone. */
const SLIP_SECONDS = 600;

/** Whether a route that is timed afresh starts at another time than is stored. To be late is no change. */
export const hasSlipped = ({ starts_at }: Pick<Run, 'starts_at'>, timed: Instant, now: Instant): boolean =>
  starts_at !== null && Math.abs(secondsBetween(later(starts_at, now), timed)) > SLIP_SECONDS;

/** Its driver's shift that it starts in, or else their first. */
export function shiftOfRun<S extends Spell>(
  { user_id, starts_at }: StoredRoute,
  shifts: readonly S[],
): S | undefined {
  const own = shifts.filter((shift) => shift.user_id === user_id);
  return own.findLast((shift) => starts_at && shift.starts_at <= starts_at) ?? own[0];
}

const marksOf = ({ user_id, visits }: StoredRoute): string[] => [
  `driver ${user_id}`,
  ...visits.map(({ kind, order_id }) => `${kind} ${order_id}`),
];

/** Whether nothing has happened to the run since the draft took it up, but that orders have left it. */
function isAsTakenUp({ run_was = [] }: RouteOutline, run: StoredRoute): boolean {
  const marks = new Set(marksOf(run));
  return run_was.filter((mark) => marks.has(mark)).join() === [...marks].join();
}

/** One that its driver has already is locked at first, unless they may not go out. */
export function takeUp(run: StoredRoute, number: number, crew: readonly CrewMember[]): RouteOutline {
  const { id: run_id, user_id, route_alias, visits, released_at } = run;
  const member = shiftOfRun(run, crew);
  const driver = member?.shift_id ? { shift_id: member.shift_id } : { user_id };
  return {
    number,
    visits,
    route_alias,
    run_id,
    run_was: marksOf(run),
    locked: released_at !== null && !member?.unfit,
    ...driver,
  };
}

/**
 * A draft's routes as things now stand. What was done to a stored route meanwhile outranks the draft, and orders and
 * shifts that are no longer the plan's drop out.
 */
export function reconcile(
  drafted: readonly RouteOutline[],
  runs: readonly StoredRoute[],
  crew: readonly CrewMember[],
  orderIds: ReadonlySet<number>,
): RouteOutline[] {
  const runOf = new Map(runs.map((run) => [run.id, run]));
  const standing = drafted.filter((route) => {
    const run = runOf.get(route.run_id ?? 0);
    return run ? isAsTakenUp(route, run) : !route.run_id;
  });
  const fresh = runs
    .filter(({ id }) => standing.every(({ run_id }) => run_id !== id))
    .map((run, index) => {
      const number = drafted.find(({ run_id }) => run_id === run.id)?.number;
      return takeUp(run, number ?? nextNumber(drafted) + index, crew);
    });

  const taken = new Set(fresh.flatMap(orderIdsOn));
  const isFree = ({ shift_id }: RouteOutline): boolean =>
    crew.some((member) => member.shift_id === shift_id) &&
    fresh.every((route) => route.shift_id !== shift_id);
  const kept = standing.map((route) => ({
    ...keepingOnly(route, (id) => orderIds.has(id) && !taken.has(id)),
    shift_id: isFree(route) ? route.shift_id : null,
  }));
  return [...kept, ...fresh].sort((a, b) => a.number - b.number);
}
