import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { DayPlan, RouteName, RouteOutline } from '../../../../domain/dispatch/drafts.ts';
import { isUsed, orderIdsOn } from '../../../../domain/dispatch/outlines.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';
import { asDriver } from './crew.ts';
import { draftOf } from './draftPlan.ts';
import type { DraftKey } from './draftRows.ts';
import { patternsFor } from './habits.ts';
import { modelOfRoutes, openDay, outdatedRunIds, waitsIn } from './openDay.ts';
import type { PlanModel } from './PlanModel.ts';

/** The orders that are on another route than they were. A first plan moves nothing. */
function movedSince(
  model: PlanModel,
  before: readonly RouteOutline[],
  after: readonly RouteOutline[],
): DayPlan['moved'] {
  if (!before.some(isUsed)) return [];
  const nameOf = (route: RouteOutline): RouteName => ({
    number: route.number,
    route_alias: route.route_alias ?? null,
    driver_name: model.crewOf(route)?.driver_name,
  });
  const homes = (routes: readonly RouteOutline[]): Map<number, RouteName> =>
    new Map(routes.flatMap((route) => orderIdsOn(route).map((id) => [id, nameOf(route)] as const)));
  const [was, is] = [homes(before), homes(after)];
  return idsOf(model.facts.orders)
    .map((order_id) => ({ order_id, from: was.get(order_id) ?? null, to: is.get(order_id) ?? null }))
    .filter(({ from, to }) => from?.number !== to?.number);
}

async function countEarlier({ db, actor }: Reading, key: DraftKey, today: string): Promise<number> {
  const { count } = await db
    .selectFrom('orders')
    .select(sql<number>`count(*)`.as('count'))
    .where(waitsIn(key))
    .where('day', '<=', today)
    .where(inScope(actor, 'orders'))
    .executeTakeFirstOrThrow();
  return count;
}

export async function readDayPlan(reading: Reading, key: DraftKey): Promise<DayPlan> {
  const open = await openDay(reading, key);
  const { row, routes, runs, digests, stamp, facts } = open;
  const state = row?.state;
  const model = await modelOfRoutes(reading, open);
  const patterns = await patternsFor(reading, key, key.day);
  const isEdited = (id: number): boolean => (state?.digests[id] ?? digests[id]) !== digests[id];
  const timed = draftOf(model, routes, state?.left_out, 'unplanned');
  return {
    ...timed,
    ...{ day: key.day, stamp, terms: facts.terms },
    draft:
      state && row.saved_at
        ? { saved_at: row.saved_at, saved_by: row.saved_by_name, can_undo: !!state.previous }
        : null,
    spare: model.spareCrew(key.day, routes.filter(isUsed)).map(asDriver),
    moved: movedSince(model, state?.previous?.routes ?? [], routes),
    edited_ids: routes.flatMap(orderIdsOn).filter(isEdited),
    choice: state?.choice ?? null,
    unreleased_run_ids: idsOf(runs.filter(({ released_at }) => !released_at)),
    outdated_run_ids: outdatedRunIds(open, timed.routes),
    other_runs: open.otherRuns.map(({ id, route_alias }) => ({ id, route_alias })),
    patterns: patterns.map(({ run_id, day, route_alias }) => ({ run_id, day, route_alias })),
    earlier_count: key.day === model.today ? 0 : await countEarlier(reading, key, model.today),
  };
}
