import { idsOf, valueAt } from '../../../../domain/collections/lists.ts';
import type { Assignment, Undo } from '../../../../domain/dispatch/board.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { resetOrders } from '../../lifecycle/commands/resetOrders.ts';
import { lockDriver } from '../../lifecycle/drivers/driverState.ts';
import type { Move } from '../../lifecycle/moves/move.ts';
import { moveOrders } from '../../lifecycle/moves/moveOrders.ts';
import { lockOrders } from '../../lifecycle/orders/orderRows.ts';
import { withLockedOrders } from '../../lifecycle/orders/withLockedOrders.ts';
import { orThrow } from '../../platform/refusals/outcomes.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { notEligible } from '../matching/assignOrder.ts';
import { loadCandidates } from '../matching/candidates.ts';
import { noteStanding, undoFor } from './offerUndo.ts';
import { judgeOrders, type OrderRefusal, refuseUnseenDriver, sortOut } from './planAssignment.ts';

/** `force` passes every rule but one: a disabled driver gets nothing. */
async function giveOrders(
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
  if (rule && (!force || rule === 'disabled')) throw notEligible(driver, rule, 'driver_id');

  const passed = new Map(planned.map(({ row, broken }) => [row.id, broken]));
  const moveFor = (order: OrderRow): Move => {
    const broken = valueAt(passed, order.id);
    const details = { driver_name: driver.name, ...(broken.length > 0 && { rules_passed: broken }) };
    return { order, to: 'assigned', driverId, details };
  };
  await withLockedOrders(
    work,
    [...passed.keys()],
    async (orders, turn) => {
      await moveOrders(turn, orders.filter(({ user_id }) => user_id !== driverId).map(moveFor));
      return orders;
    },
    rows,
  );
}

/** An order that cannot move is refused alone. A broken rule refuses them all, so that the dispatcher decides once. */
export async function assignOnBoard(
  work: Work,
  assignment: Assignment,
): Promise<{ refused: OrderRefusal[]; undo: Undo | null }> {
  const { orders, driver_id, force } = assignment;
  const { moving, refused } = await sortOut(work, await lockOrders(work, idsOf(orders)), assignment);
  const before = await noteStanding(work, moving);
  if (driver_id === null) (await resetOrders(work, idsOf(moving), 'manual')).map(orThrow);
  else if (moving.length > 0) await giveOrders(work, moving, driver_id, force);
  return { refused, undo: await undoFor(work, before, driver_id) };
}
