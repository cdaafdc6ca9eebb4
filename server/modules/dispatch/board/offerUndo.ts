import { sql } from 'kysely';
import { idsOf, keyedById } from '../../../../domain/collections/lists.ts';
import type { Undo } from '../../../../domain/dispatch/board.ts';
import { MOST_MOVED } from '../../../../domain/dispatch/board.ts';
import { hasReached } from '../../../../domain/orders/lifecycle.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { carriersOf } from '../../lifecycle/goods/custody.ts';
import { lockOrders } from '../../lifecycle/orders/orderRows.ts';
import type { Work } from '../../platform/work/work.ts';
import { boardRoutes } from './readBoard.ts';

/** How some orders, and the rest of their bookings, stood before a move. */
interface Standing {
  rows: OrderRow[];
  routes: Undo['routes'];
  carriers: Map<number, number>;
  plannedRunIds: number[];
}

export async function noteStanding(work: Work, moving: readonly OrderRow[]): Promise<Standing> {
  const { db } = work;
  const companions = await db
    .selectFrom('orders')
    .selectAll()
    .where(
      isAnyOf(
        'booking_id',
        moving.flatMap(({ booking_id }) => booking_id ?? []),
      ),
    )
    .where('ended_at', 'is', null)
    .orderBy('id')
    .forNoKeyUpdate()
    .execute();
  const rows = [...keyedById([...moving, ...companions]).values()];
  const donors = rows.flatMap(({ user_id }) => user_id ?? []);
  const routes = donors.length > 0 ? await boardRoutes(work, donors) : [];
  const planned = db
    .selectFrom('runs')
    .select('id')
    .where(
      isAnyOf(
        'id',
        rows.flatMap(({ run_id }) => run_id ?? []),
      ),
    )
    .where('kind', '=', 'planned');
  return {
    rows,
    routes: routes.map(({ driver_id, stops }) => ({ driver_id, job_ids: stops.map(({ job_id }) => job_id) })),
    carriers: await carriersOf(work, idsOf(rows)),
    plannedRunIds: idsOf(await planned.execute()),
  };
}

/** No undo gives back a handover, a driver's progress, a failed attempt's hold or a place on a planned route. */
const canGoBack = ({ carriers, plannedRunIds }: Standing, row: OrderRow): boolean =>
  !carriers.has(row.id) &&
  !row.money_facts.is_stalled &&
  !row.money_facts.arrived_id &&
  row.money_facts.handovers.every(({ state }) => state === 'final') &&
  !hasReached(row.status_before_hold ?? row.status, 'pickup_started') &&
  !plannedRunIds.some((id) => id === row.run_id);

/** What takes back all that has moved since `before`, or null if nothing can. */
export async function undoFor(work: Work, before: Standing, driver_id: number | null): Promise<Undo | null> {
  const now = await lockOrders(work, idsOf(before.rows));
  const moved = before.rows.filter(
    ({ id, status, user_id }) => now.get(id)?.status !== status || now.get(id)?.user_id !== user_id,
  );
  const isWhole = moved.every((row) => now.has(row.id) && canGoBack(before, row));
  if (!isWhole || moved.length === 0 || moved.length > MOST_MOVED) return null;
  const { log_position } = await work.db
    .selectFrom('order_events')
    .select(sql<number>`max(id)`.as('log_position'))
    .where(isAnyOf('order_id', idsOf(moved)))
    .executeTakeFirstOrThrow();
  return {
    driver_id,
    log_position,
    orders: moved.map(
      ({ id, user_id, status, status_before_hold, assign_policy, marketplace, dispatch_at }) => ({
        ...{ id, user_id, status, status_before_hold, assign_policy, marketplace, dispatch_at },
      }),
    ),
    routes: before.routes,
  };
}
