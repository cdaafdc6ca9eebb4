import { idsOf } from '../../../../domain/collections/lists.ts';
import type { Undo } from '../../../../domain/dispatch/board.ts';
import { hasReached } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { moveOrder } from '../../lifecycle/moves/moveOrders.ts';
import { editOrder, lockOrder, lockOrders } from '../../lifecycle/orders/orderRows.ts';
import { conflict, notFound } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { giveOrders } from './assignOrders.ts';
import { whoWon } from './planAssignment.ts';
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

async function putBack(work: Work, was: Undo['orders'][number]): Promise<void> {
  const { id, user_id, status, assign_policy, marketplace, dispatch_at } = was;
  const row = await lockOrder(work, id);
  if (user_id) {
    if (row.user_id !== user_id) await giveOrders(work, [row], user_id, true);
    await editOrder(work, id, { assign_policy });
  } else {
    const to = status === 'dispatching' || status === 'queued' ? status : 'open';
    const changes = { assign_policy, marketplace, ...(to === 'open' && { dispatch_at }) };
    if (row.status !== to) await moveOrder(work, row, to, { changes });
  }
  if (status === 'on_hold') await moveOrder(work, await lockOrder(work, id), 'on_hold');
}

/** Only a route that has the very same stops again gets its old order back. */
async function restoreSequence(work: Work, { driver_id, job_ids }: Undo['routes'][number]): Promise<void> {
  const [route] = await boardRoutes(work, [driver_id]);
  const seen_job_ids = route?.stops.map(({ job_id }) => job_id) ?? [];
  if (seen_job_ids.toSorted().join() === job_ids.toSorted().join())
    await reorderDriverStops(work, { driver_id, job_ids, seen_job_ids });
}

/** All of the orders go back, or none. */
export async function undoAssignment(work: Work, undo: Undo): Promise<void> {
  const rows = await lockOrders(work, idsOf(undo.orders));
  for (const { id } of undo.orders) await refuseMovedOn(work, rows.get(id), undo.driver_id);
  for (const was of undo.orders) await putBack(work, was);
  for (const route of undo.routes) await restoreSequence(work, route);
}
