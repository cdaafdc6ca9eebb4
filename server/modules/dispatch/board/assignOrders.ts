import type { Assignment, Undo } from '../../../../domain/dispatch/board.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { resetOrder } from '../../lifecycle/commands/resetOrder.ts';
import { lockDriver } from '../../lifecycle/drivers/driverState.ts';
import { moveOrdersTo } from '../../lifecycle/moves/moveOrder.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { invalid, Refusal } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { loadCandidates } from '../matching/candidates.ts';
import { judgeOrders, ordersById, type Refused, refuseUnseenDriver, sortOut } from './planAssignment.ts';
import { boardRoutes } from './readBoard.ts';

/** `force` passes every rule but one: a disabled driver gets nothing. */
export async function giveOrders(
  work: Work,
  rows: readonly OrderRow[],
  driverId: number,
  force?: boolean,
): Promise<void> {
  await refuseUnseenDriver(work, driverId);
  await lockDriver(work, driverId);
  const [driver] = await loadCandidates(work, [driverId]);
  if (!driver) throw invalid({ driver_id: 'not_a_driver' });
  const planned = await judgeOrders(work, driver, rows);
  const [rule] = planned.flatMap(({ broken }) => broken);
  if (rule && (!force || rule === 'disabled'))
    throw new Refusal(409, 'not_eligible', { driver: driver.name }, { driver_id: `obstacle_${rule}` });

  const moves = planned.map(({ row, broken }) => ({
    order: row,
    details: { driver_name: driver.name, ...(broken.length > 0 && { rules_passed: broken }) },
  }));
  await moveOrdersTo(work, driverId, moves);
}

async function takeOrders(work: Work, rows: readonly OrderRow[]): Promise<void> {
  // Each is read afresh, since it may have followed an earlier order of its booking.
  for (const { id } of rows) await resetOrder(work, await lockOrder(work, id), 'manual');
}

async function undoFor(work: Work, rows: readonly OrderRow[], driver_id: number | null): Promise<Undo> {
  const donors = rows.flatMap(({ user_id }) => user_id ?? []);
  const routes = donors.length > 0 ? await boardRoutes(work, donors) : [];
  return {
    driver_id,
    orders: rows.map(({ id, user_id, status, assign_policy, marketplace, dispatch_at }) => ({
      ...{ id, user_id, status, assign_policy, marketplace, dispatch_at },
    })),
    routes: routes.map(({ driver_id, stops }) => ({ driver_id, job_ids: stops.map(({ job_id }) => job_id) })),
  };
}

/** An order that cannot move is refused alone. A broken rule refuses them all, so that the dispatcher decides once. */
export async function assignOrders(
  work: Work,
  assignment: Assignment,
): Promise<{ refused: Refused[]; undo: Undo }> {
  const { orders, driver_id, force } = assignment;
  const { moving, refused } = await sortOut(work, await ordersById(work, orders, 'lock'), assignment);
  const undo = await undoFor(work, moving, driver_id);
  if (driver_id === null) await takeOrders(work, moving);
  else if (moving.length > 0) await giveOrders(work, moving, driver_id, force);
  return { refused, undo };
}
