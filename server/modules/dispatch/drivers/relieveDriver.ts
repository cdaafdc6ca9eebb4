import { idsOf } from '../../../../domain/collections/lists.ts';
import { refs } from '../../../../domain/entities/fields.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import { canMove, needsDriver } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { inHandOf } from '../../firm/workInHand/inHandOf.ts';
import { givenUpBy, openRunIdsOf } from '../../firm/workInHand/readWorkInHand.ts';
import { leaveBehind } from '../../lifecycle/commands/giveRun.ts';
import { handOverWayBack, wayBackLegOf } from '../../lifecycle/commands/handOverWayBack.ts';
import { returnUnasked } from '../../lifecycle/commands/returnGoods.ts';
import { carrierOf } from '../../lifecycle/goods/custody.ts';
import { returnGivenUp } from '../../lifecycle/goods/givenUp.ts';
import { jobsOf } from '../../lifecycle/goods/jobs.ts';
import { waitingStatusFor } from '../../lifecycle/goods/waitingStatus.ts';
import { moveOrder } from '../../lifecycle/moves/moveOrders.ts';
import { lockOrder, lockOrders } from '../../lifecycle/orders/orderRows.ts';
import { lockOpenRun } from '../../lifecycle/runs/lockRun.ts';
import { checkReferences } from '../../platform/records/references.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { handOverRun } from '../runs/handOverRun.ts';
import { assignRun } from '../runs/runDriver.ts';

async function lockWorkOf(work: Work, driverId: number): Promise<number[]> {
  const inHand = work.db.selectFrom('orders').select('id').where(inHandOf.users(driverId));
  const ids = idsOf(await inHand.orderBy('id').execute());
  if ((await lockOrders(work, ids)).size < ids.length) throw notFound('shared_with_other_areas');
  return ids;
}

/** A planned run that has not been loaded keeps its plan, and goes back on the queue. */
async function unassignUnloaded(
  work: Work,
  driverId: number,
  isMeant: (run: Run) => boolean = () => true,
): Promise<void> {
  for (const id of await openRunIdsOf(work, driverId)) {
    const run = await lockOpenRun(work, id);
    if (run.kind === 'planned' && run.done_count === 0 && isMeant(run)) await assignRun(work, id, null);
  }
}

/** Hands over each of the driver's runs. They hold their goods until the others have fetched them. */
export async function handOverDriver(work: Work, driverId: number, takerIds: number[]): Promise<void> {
  await checkReferences(work, { user_ids: refs('users') }, { user_ids: takerIds });
  await lockWorkOf(work, driverId);
  // A later day's stops are no work for today's drivers.
  await unassignUnloaded(work, driverId, ({ release_due_at }) => (release_due_at ?? work.now) > work.now);
  // A booking's orders may have left it with an earlier run.
  for (const id of await openRunIdsOf(work, driverId))
    if ((await openRunIdsOf(work, driverId)).includes(id)) await handOverRun(work, id, takerIds);
  await unassignUnloaded(work, driverId);
}

async function takeBackOrder(work: Work, before: OrderRow, driverId: number): Promise<void> {
  const isTheirs = before.user_id === driverId;
  if (isTheirs && needsDriver(before.status)) {
    const to = await waitingStatusFor(work, before);
    await moveOrder(work, before, to, { forced: !canMove(before, to) });
  }
  const [order, carrier] = [await lockOrder(work, before.id), await carrierOf(work, before.id)];
  if (carrier === driverId) await returnUnasked(work, order, driverId);
  else if (carrier && wayBackLegOf(order, await jobsOf(work, order.id), driverId))
    await handOverWayBack(work, order, carrier, carrier);
  const after = await lockOrder(work, order.id);
  if (after.status === 'on_hold' && after.user_id === driverId) await leaveBehind(work, after);
}

/** The office's word that all the driver's parcels are back where they were collected. Their orders wait for someone else. */
export async function takeBackFromDriver(work: Work, driverId: number): Promise<void> {
  const orderIds = await lockWorkOf(work, driverId);
  await unassignUnloaded(work, driverId);
  for (const id of orderIds) await takeBackOrder(work, await lockOrder(work, id), driverId);
  for (const { order_id } of await givenUpBy(work, driverId)) await returnGivenUp(work, order_id, driverId);
}
