import { type Expression, type SqlBool, sql } from 'kysely';
import { idsOf, keyedById, nth, valueAt } from '../../../../domain/collections/lists.ts';
import type { Draft } from '../../../../domain/dispatch/drafts.ts';
import { keepingOnly, orderIdsOn } from '../../../../domain/dispatch/outlines.ts';
import type { CommittedPlan, PlannedRun } from '../../../../domain/dispatch/planning.ts';
import type { Place } from '../../../../domain/entities/place.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { createPlannedRun, type PlannedStop } from '../../lifecycle/commands/plannedRuns.ts';
import { lockDriver } from '../../lifecycle/drivers/driverState.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Work } from '../../platform/work/work.ts';
import { assignIfEligible } from '../runs/runDriver.ts';
import { hasNoRouteBut } from './crew.ts';

/** A route of a plan, with the versions that its orders had then. */
export interface SeenRoute {
  starts_at: Instant;
  day?: string | null;
  user_id?: number | null;
  shift_id?: number | null;
  route_alias?: string | null;
  /** Its driver has it even if they may not. */
  force?: boolean;
  run_id?: number | null;
  orders: { id: number; version: number }[];
  visits: PlannedStop[];
}

/** With `force`, a driver has their route whatever the draft showed to be wrong with it, but for what makes them unfit. */
export function seenRoutes({ routes, orders }: Draft, force: boolean): SeenRoute[] {
  const byId = keyedById(orders);
  return routes.map((route) => {
    const { starts_at, day, user_id, shift_id, route_alias, run_id, visits, faults, unfit } = route;
    const seen = orderIdsOn(route).map((id) => ({ id, version: valueAt(byId, id).version }));
    const isBarred = Boolean(unfit && faults.includes(unfit));
    return {
      starts_at,
      day,
      user_id,
      shift_id,
      route_alias,
      run_id,
      visits,
      orders: seen,
      force: force && !isBarred,
    };
  });
}

/** Under its driver's lock, so that of two plans that are stored at once only one gets it. */
async function isShiftTaken(work: Work, driverId: number, shiftId: number): Promise<boolean> {
  await lockDriver(work, driverId);
  const free = work.db.selectFrom('shifts').select('id').where('id', '=', shiftId).where(hasNoRouteBut([]));
  return !(await free.executeTakeFirst());
}

/** If the driver can no longer take it, the run waits on the queue for another. */
export async function giveTo(
  work: Work,
  runId: number,
  { user_id, shift_id, force }: SeenRoute,
): Promise<void> {
  if (!user_id || (shift_id && (await isShiftTaken(work, user_id, shift_id)))) return;
  await assignIfEligible(work, runId, user_id, force);
}

export async function plannedRun({ db }: Work, id: number, route: SeenRoute): Promise<PlannedRun> {
  const run = db.selectFrom('runs').select(['id', 'day', 'user_id']).where('id', '=', id);
  return { ...(await run.executeTakeFirstOrThrow()), order_ids: orderIdsOn(route) };
}

/** A route belongs to the depot where it loads, or else to the area of its first order. */
export async function storeNewRoute(
  work: Work,
  depot: Place | null,
  route: SeenRoute,
  orders: readonly OrderRow[],
): Promise<PlannedRun> {
  const { city_id, service_area_id, way_point_id } = depot ?? nth(orders, 0);
  const home = {
    city_id,
    service_area_id,
    way_point_id,
    place_id: depot?.id ?? null,
    route_alias: route.route_alias,
  };
  const id = await createPlannedRun(work, home, { ...route, stops: route.visits }, orders);
  await giveTo(work, id, route);
  return plannedRun(work, id, route);
}

/**
 * Makes a run of each route. An order goes on it only if it still meets `isWaiting` and is as the plan saw it, so of
 * two plans at once one gets it. The rest of a changed order's booking is left out with it.
 */
export async function commitPlan(
  work: Work,
  depot: Place | null,
  isWaiting: Expression<SqlBool>,
  routes: readonly SeenRoute[],
): Promise<CommittedPlan> {
  const versions = new Map(
    routes.flatMap(({ orders }) => orders.map(({ id, version }) => [id, version] as const)),
  );
  const rows = await work.db
    .selectFrom('orders')
    .selectAll()
    .select(sql<boolean>`${isWaiting}`.as('is_waiting'))
    .where(isAnyOf('id', [...versions.keys()]))
    .where(inScope(work.actor, 'orders'))
    .orderBy('id')
    .forNoKeyUpdate()
    .execute();
  const edited = rows.filter((row) => row.is_waiting && row.version !== versions.get(row.id));
  const isSame = (row: (typeof rows)[number]): boolean =>
    row.is_waiting &&
    edited.every(({ id, booking_id }) => id !== row.id && (!booking_id || booking_id !== row.booking_id));
  const same = keyedById(rows.filter(isSame));

  const runs: PlannedRun[] = [];
  for (const route of routes) {
    const orders = idsOf(route.orders).flatMap((id) => same.get(id) ?? []);
    if (orders.length > 0)
      runs.push(
        await storeNewRoute(
          work,
          depot,
          keepingOnly(route, (id) => same.has(id)),
          orders,
        ),
      );
  }
  const changed = rows.filter(({ id }) => !same.has(id));
  return {
    runs,
    changed: changed.map(({ id: order_id, number, is_waiting }) => ({ order_id, number, is_waiting })),
  };
}
