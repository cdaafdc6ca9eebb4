import { sql } from 'kysely';
import { z } from 'zod';
import {
  type Commitment,
  type Draft,
  MOST_PRE_ORDERS,
  type PlannedRun,
} from '../../../../domain/dispatch/planning.ts';
import { id, integer, LARGEST_ID, optional } from '../../../../domain/entities/fields.ts';
import { isAnyOf, nextVersion } from '../../../db/expressions.ts';
import { logEvents } from '../../lifecycle/events/events.ts';
import { settleRun } from '../../lifecycle/runs/settleRun.ts';
import { inScope } from '../../platform/records/scope.ts';
import { invalid, Refusal } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { assignRun } from '../runs/runDriver.ts';
import { findWarehouse, type Warehouse, waitsAt } from './preOrders.ts';

const seenOrder = z.object({ id: id(), version: integer(1, LARGEST_ID) });
const route = z.object({
  starts_at: z.iso.datetime(),
  user_id: optional(id()),
  orders: z.array(seenOrder).max(MOST_PRE_ORDERS),
});
export const commitInput = z.object({ routes: z.array(route).max(1000) });

type SeenRoute = z.output<typeof route>;

export function seenRoutes({ routes, orders }: Draft): SeenRoute[] {
  const byId = new Map(orders.map((order) => [order.id, order]));
  return routes.map(({ starts_at, user_id, stops }) => ({
    starts_at,
    user_id,
    orders: stops.flatMap(({ order_id }) => byId.get(order_id) ?? []),
  }));
}

/** The pickups come first, in loading order: what is delivered last goes in first. */
async function createRun(work: Work, site: Warehouse, ids: number[], starts_at: string): Promise<number> {
  const { id: runId } = await work.db
    .insertInto('runs')
    .values({
      ...{ kind: 'planned', status: 'created', starts_at, created_at: work.now, updated_at: work.now },
      place_id: site.id,
      city_id: site.city_id,
      service_area_id: site.service_area_id,
      way_point_id: site.way_point_id,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  await sql`insert into stops (run_id, job_id, order_id, sequence)
    select ${runId}, jobs.id, order_id,
      row_number() over (order by case kind when 'pickup' then -place else place end)
    from unnest(${ids}::int[]) with ordinality as planned (id, place)
    join jobs on order_id = planned.id and main`.execute(work.db);
  await work.db
    .updateTable('orders')
    .set({ run_id: runId, version: nextVersion, updated_at: work.now })
    .where(isAnyOf('id', ids))
    .execute();
  await logEvents(
    work,
    ids.map((order_id) => ({ order_id, event_type: 'added_to_run', details: { run_id: runId } })),
  );
  await settleRun(work, runId);
  return runId;
}

/** If the driver can no longer take it, the run waits on the queue for another. */
async function giveTo(work: Work, runId: number, driverId?: number | null): Promise<number | null> {
  if (!driverId) return null;
  try {
    await assignRun(work, runId, driverId);
    return driverId;
  } catch (error) {
    if (error instanceof Refusal && error.code === 'not_eligible') return null;
    throw error;
  }
}

/** An order goes on a run only if it is as the plan saw it, so of two plans at once one gets it. */
export async function commitPlan(work: Work, warehouseId: number, routes: SeenRoute[]): Promise<Commitment> {
  const warehouse = await findWarehouse(work, warehouseId);
  const seen = routes.flatMap(({ orders }) => orders);
  const versions = new Map(seen.map((order) => [order.id, order.version]));
  if (versions.size < seen.length) throw invalid({ routes: 'order_twice' });
  const rows = await work.db
    .selectFrom('orders')
    .select(['id', 'number', 'version', sql<boolean>`${waitsAt(warehouseId)}`.as('is_waiting')])
    .where(isAnyOf('id', [...versions.keys()]))
    .where(inScope(work.actor, 'orders'))
    .orderBy('id')
    .forNoKeyUpdate()
    .execute();
  const same = new Set(
    rows.filter((row) => row.is_waiting && row.version === versions.get(row.id)).map((row) => row.id),
  );
  const runs: PlannedRun[] = [];
  for (const { orders, starts_at, user_id } of routes) {
    const ids = orders.map((order) => order.id).filter((each) => same.has(each));
    if (ids.length === 0) continue;
    const runId = await createRun(work, warehouse, ids, starts_at);
    runs.push({ id: runId, order_ids: ids, user_id: await giveTo(work, runId, user_id) });
  }
  const changed = rows.filter((row) => !same.has(row.id));
  return {
    runs,
    changed: changed.map(({ id: order_id, number, is_waiting }) => ({ order_id, number, is_waiting })),
  };
}
