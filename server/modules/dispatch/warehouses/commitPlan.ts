import type { FastifyRequest } from 'fastify';
import { sql } from 'kysely';
import { z } from 'zod';
import { idsOf, keyedById, takeUpTo } from '../../../../domain/collections/lists.ts';
import {
  type CommittedPlan,
  type Draft,
  MOST_PRE_ORDERS,
  type PlannedRun,
} from '../../../../domain/dispatch/planning.ts';
import { id, integer, LARGEST_ID, optional } from '../../../../domain/entities/fields.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { createPlannedRun } from '../../lifecycle/commands/createPlannedRun.ts';
import { inScope } from '../../platform/records/scope.ts';
import { invalid, Refusal } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { contentHash, isRepeat } from '../../platform/routes/idempotency.ts';
import type { Work } from '../../platform/work/work.ts';
import { assignRun } from '../runs/runDriver.ts';
import { findWarehouse, waitsAt } from './preOrders.ts';

const seenOrder = z.object({ id: id(), version: integer(1, LARGEST_ID) });
const route = z.object({
  starts_at: z.iso.datetime().max(64),
  user_id: optional(id()),
  orders: z.array(seenOrder).max(MOST_PRE_ORDERS),
});
export const commitInput = z.object({ routes: z.array(route).max(1000) });

export type SeenRoute = z.output<typeof route>;

export function seenRoutes({ routes, orders }: Draft): SeenRoute[] {
  const byId = keyedById(orders);
  return routes.map(({ starts_at, user_id, stops }) => ({
    starts_at,
    user_id,
    orders: stops.flatMap(({ order_id }) => byId.get(order_id) ?? []),
  }));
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
export async function commitPlan(
  work: Work,
  warehouseId: number,
  routes: SeenRoute[],
): Promise<CommittedPlan> {
  const warehouse = await findWarehouse(work, warehouseId);
  const seen = routes.flatMap(({ orders }) => orders);
  const versions = new Map(seen.map((order) => [order.id, order.version]));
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
    const ids = idsOf(orders).filter((each) => same.has(each));
    if (ids.length === 0) continue;
    const runId = await createPlannedRun(work, warehouse, ids, starts_at);
    runs.push({ id: runId, order_ids: ids, user_id: await giveTo(work, runId, user_id) });
  }
  const changed = rows.filter((row) => !same.has(row.id));
  return {
    runs,
    changed: changed.map(({ id: order_id, number, is_waiting }) => ({ order_id, number, is_waiting })),
  };
}

/** In one transaction, which every request on the embedded store waits for. */
const ORDERS_AT_ONCE = 500;

/** A plan of up to 500 orders is one transaction. A larger one is stored some whole routes at a time. */
export async function commitInSteps<T>(
  request: FastifyRequest,
  warehouseId: number,
  routes: SeenRoute[],
  replyOf: (committed: CommittedPlan) => T,
): Promise<T> {
  const ids = routes.flatMap(({ orders }) => idsOf(orders));
  if (new Set(ids).size < ids.length) throw invalid({ routes: 'order_twice' });
  const rest = [...routes];
  const next = (): SeenRoute[] => takeUpTo(rest, ORDERS_AT_ONCE, ({ orders }) => orders.length);
  const steps: CommittedPlan[] = [];
  let some = next();
  if (rest.length > 0 && !(await isRepeat(request)))
    for (; rest.length > 0; some = next()) {
      // A repeat that comes meanwhile, or after a failure halfway, learns what each step made.
      const part = contentHash(some);
      steps.push(await act(request, (work) => commitPlan(work, warehouseId, some), part));
    }

  return act(request, async (work) => {
    const all = [...steps, await commitPlan(work, warehouseId, some)];
    return replyOf({ runs: all.flatMap(({ runs }) => runs), changed: all.flatMap(({ changed }) => changed) });
  });
}
