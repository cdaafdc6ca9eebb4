import * as z from 'zod';
import { idsOf, valueAt } from '../../../../domain/collections/lists.ts';
import type { CancelAction } from '../../../../domain/dispatch/runStatus.ts';
import { CANCEL_ACTIONS } from '../../../../domain/dispatch/runStatus.ts';
import { choice, line, note, optional } from '../../../../domain/entities/fields.ts';
import { type Run, run as runEntity } from '../../../../domain/entities/run.ts';
import { canMove, hasEnded } from '../../../../domain/orders/lifecycle.ts';
import { nextVersion } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { orThrow } from '../../platform/refusals/outcomes.ts';
import type { Work } from '../../platform/work/work.ts';
import { withdrawInvitations } from '../drivers/invitations.ts';
import { jobsOfAll, pendingHandovers, pendingJobs } from '../goods/jobs.ts';
import { collectedAtWarehouses } from '../goods/waitingStatus.ts';
import type { Move } from '../moves/move.ts';
import { moveOrders } from '../moves/moveOrders.ts';
import { lockOrders } from '../orders/orderRows.ts';
import { withLockedOrders } from '../orders/withLockedOrders.ts';
import type { Change } from '../runs/change.ts';
import { changing } from '../runs/change.ts';
import { giveJobs } from '../runs/giveJobs.ts';
import { lockOpenRun, lockOrdersOn } from '../runs/lockRun.ts';
import { openStopsOf } from '../runs/stops.ts';
import { resumePolicies } from './resumePolicies.ts';

export const cancellationInput = z.object({
  reason: optional(line()),
  cancel_action: optional(choice(CANCEL_ACTIONS)),
  additional_info: optional(note()),
});

const STATUS_AFTER = {
  leave_open: 'open',
  mark_complete: 'delivery_done',
  cancel: 'order_cancelled',
} as const;

async function releaseOrders(work: Work, run: Run, orderIds: number[], action: CancelAction): Promise<void> {
  const atWarehouses = await collectedAtWarehouses(work, action === 'leave_open' ? orderIds : []);
  const moveOf = (order: OrderRow): Move => {
    // A pre-order is on a live run once it has been handed over.
    const wasPlanned = run.kind === 'planned' || order.assign_policy === 'queued';
    const to = wasPlanned && atWarehouses.has(order.id) ? 'queued' : STATUS_AFTER[action];
    return { order, to, forced: !canMove(order, to), details: { cancelled_run_id: run.id } };
  };
  await withLockedOrders(work, orderIds, async (orders, turn) => {
    const onRun = orders.filter(({ run_id, status }) => run_id === run.id && !hasEnded(status));
    await moveOrders(turn, onRun.map(moveOf));
    return orders;
  }).then((outcomes) => outcomes.map(orThrow));
}

/** Returns that were on the cancelled run go on their drivers' live runs. */
async function keepReturns(change: Change, orderIds: number[]): Promise<void> {
  const jobs = await jobsOfAll(change, orderIds);
  const returns = [...(await lockOrders(change, orderIds)).values()].flatMap((order) => {
    const own = valueAt(jobs, order.id);
    const [leg] = pendingJobs(own, 'return');
    return leg?.user_id ? [{ order, jobs: [...pendingHandovers(own), leg], driverId: leg.user_id }] : [];
  });
  await giveJobs(change, returns);
}

/** Goods already on board still go back to their site, on a run of their own. */
export async function cancelRun(
  work: Work,
  id: number,
  input: z.output<typeof cancellationInput>,
): Promise<Run> {
  const own = await lockOrdersOn(work, id);
  const run = await lockOpenRun(work, id);

  const cancelled = {
    status: 'cancelled',
    cancel_reason: input.reason,
    cancel_info: input.additional_info,
  } as const;
  await work.db
    .updateTable('runs')
    .set({ ...cancelled, ended_at: work.now, version: nextVersion })
    .where('id', '=', id)
    .execute();
  await withdrawInvitations(work, { run_id: id });
  work.announce('runs', id);

  // A failed order has no stop left on a planned route, as its return is on the driver's live run.
  const stops = await openStopsOf(work, id);
  const orderIds = [...new Set([...stops.map(({ order_id }) => order_id), ...idsOf(own)])];
  await changing(work, async (change) => {
    await releaseOrders(change, run, orderIds, input.cancel_action ?? 'leave_open');
    await keepReturns(change, orderIds);
  });
  if (run.kind === 'planned') await resumePolicies(work, orderIds);
  return readRecord<Run>(work, tableSource(runEntity), id);
}
