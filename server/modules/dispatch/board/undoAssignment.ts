import { sql } from 'kysely';
import { groupBy, idsOf, keyedById, valueAt } from '../../../../domain/collections/lists.ts';
import type { LaneStop, Undo } from '../../../../domain/dispatch/board.ts';
import type { EventType } from '../../../../domain/orders/events.ts';
import type { OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import { hasReached, isWaiting } from '../../../../domain/orders/lifecycle.ts';
import { fullName, isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { lockDrivers } from '../../lifecycle/drivers/driverState.ts';
import { carriersOf } from '../../lifecycle/goods/custody.ts';
import { moveOrder } from '../../lifecycle/moves/moveOrders.ts';
import { lockOrder, lockOrders } from '../../lifecycle/orders/orderRows.ts';
import { conflict, notFound } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { refuseUnseenDriver, whoWon } from './planAssignment.ts';
import { boardRoutes } from './readBoard.ts';
import { reorderDriverStops } from './reorderStops.ts';

/** A driver who has only accepted has not moved the order on. */
async function refuseMovedOn(work: Work, row: OrderRow | undefined, driverId: number | null): Promise<void> {
  if (!row) throw notFound('order_not_found');
  const { number } = row;
  if (row.ended_at) throw conflict('board_ended', { number });
  if (row.user_id !== driverId)
    throw row.user_id ? await whoWon(work, row) : conflict('board_unassigned', { number });
  if (row.status === 'on_hold') throw conflict('board_held', { number });
  if (hasReached(row.status, 'pickup_done')) throw conflict('board_collected', { number });
  if (hasReached(row.status, 'pickup_started')) throw conflict('board_set_off', { number });
}

/** After any of these, how the order stood before the assignment no longer fits it. */
const CHANGES: EventType[] = [
  'corrected',
  'split_into',
  'added_to_run',
  'scanned_in',
  'sent_through',
  'handover_arranged',
  'marketplace_enabled',
  'attempt_failed',
];

async function refuseChanged(work: Work, rows: Map<number, OrderRow>, { log_position }: Undo): Promise<void> {
  const ids = [...rows.keys()];
  const event = await work.db
    .selectFrom('order_events')
    .select('order_id')
    .where(isAnyOf('order_id', ids))
    .where(sql<boolean>`id > ${log_position ?? null}::bigint`)
    .where('event_type', 'in', CHANGES)
    .executeTakeFirst();
  const [changedId = event?.order_id] = (await carriersOf(work, ids)).keys();
  if (changedId) throw conflict('board_changed', { number: valueAt(rows, changedId).number });
}

/** Each order takes its own steps back, as a booking's orders need not have stood alike. */
async function putBack(work: Work, was: Undo['orders'][number], driver_name?: string): Promise<void> {
  const { id, user_id, status, assign_policy, marketplace, dispatch_at } = was;
  const working = (status === 'on_hold' && was.status_before_hold) || status;
  const steps: OrderStatus[] = user_id
    ? ['assigned', ...(working === 'order_arrived' ? [working] : [])]
    : [isWaiting(working) ? working : 'open'];
  let order = await lockOrder(work, id);
  for (const to of [...steps, ...(status === 'on_hold' ? [status] : [])]) {
    const changes = { assign_policy, marketplace, ...(to === 'open' && { dispatch_at }) };
    const details = to === 'assigned' ? { driver_name } : {};
    if (order.status !== to || order.user_id !== user_id)
      order = await moveOrder(work, order, to, {
        driverId: user_id ?? undefined,
        alone: true,
        changes,
        details,
      });
  }
}

/** The drivers who had the orders, by id. One who has been disabled since gets nothing back. */
async function formerDrivers(work: Work, { orders }: Undo): Promise<Map<number, { name: string }>> {
  const ids = [...new Set(orders.flatMap(({ user_id }) => user_id ?? []))];
  for (const id of ids) await refuseUnseenDriver(work, id);
  await lockDrivers(work, ids);
  const active = await work.db
    .selectFrom('users')
    .select(['id', fullName('users').as('name')])
    .where(isAnyOf('id', ids))
    .where(sql<boolean>`user_type = 'driver' and status = 'active' and archived_at is null`)
    .execute();
  if (active.length < ids.length) throw conflict('board_driver_gone');
  return keyedById(active);
}

/** Only a route that has the very same stops again gets its old order back, within each of its runs. */
async function restoreSequence(work: Work, { driver_id, job_ids }: Undo['routes'][number]): Promise<void> {
  const [route] = await boardRoutes(work, [driver_id]);
  const jobIdsOf = (stops: readonly LaneStop[]): number[] => stops.map(({ job_id }) => job_id);
  const stops = route?.stops ?? [];
  const seen_job_ids = jobIdsOf(stops);
  if (seen_job_ids.toSorted().join() !== job_ids.toSorted().join()) return;
  const restored = [...groupBy(stops, ({ run_id }) => run_id).values()].flatMap((ofRun) =>
    jobIdsOf(ofRun).sort((a, b) => job_ids.indexOf(a) - job_ids.indexOf(b)),
  );
  await reorderDriverStops(work, { driver_id, job_ids: restored, seen_job_ids });
}

/** All of the orders go back, or none. */
export async function undoAssignment(work: Work, undo: Undo): Promise<void> {
  const rows = await lockOrders(work, idsOf(undo.orders));
  for (const { id } of undo.orders) await refuseMovedOn(work, rows.get(id), undo.driver_id);
  await refuseChanged(work, rows, undo);
  const drivers = await formerDrivers(work, undo);
  for (const was of undo.orders) await putBack(work, was, drivers.get(was.user_id ?? 0)?.name);
  for (const route of undo.routes) await restoreSequence(work, route);
}
