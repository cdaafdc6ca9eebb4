import { sql } from 'kysely';
import { nextVersion } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { withdrawInvitations } from '../drivers/invitations.ts';
import { jobsOf, pendingJobs } from '../goods/jobs.ts';
import { releaseJobs } from '../goods/writeJobs.ts';
import type { Move } from '../moves/move.ts';
import { moveOrders } from '../moves/moveOrders.ts';
import { changeOrder } from '../orders/orderRows.ts';
import type { Change } from '../runs/change.ts';
import { changing } from '../runs/change.ts';

/** An order on hold goes with no driver, so it leaves the run. */
async function leaveBehind(change: Change, order: OrderRow): Promise<void> {
  await releaseJobs(change, pendingJobs(await jobsOf(change, order.id), 'pickup', 'delivery'), 'pending');
  await changeOrder(change, order.id, { run_id: null, user_id: null, status_before_hold: 'queued' });
}

/** Gives a locked planned run to a driver, or to none. `orders`, which are its own, follow it and keep their places. */
export function giveRun(
  work: Work,
  runId: number,
  orders: readonly OrderRow[],
  driverId: number | null,
  details: Move['details'],
): Promise<OrderRow[]> {
  return changing(work, async (change) => {
    for (const held of orders.filter(({ status }) => status === 'on_hold')) await leaveBehind(change, held);
    await withdrawInvitations(change, { run_id: runId });
    await change.db
      .updateTable('runs')
      .set({ user_id: driverId, version: nextVersion })
      .where('id', '=', runId)
      .execute();
    await change.db
      .updateTable('jobs')
      .set({ user_id: driverId })
      .where(sql<boolean>`id in (select job_id from stops where run_id = ${runId} and status = 'open')`)
      .execute();
    change.unsettled.runIds.add(runId);

    const alike = {
      to: driverId ? 'assigned' : 'queued',
      driverId: driverId ?? undefined,
      withItsRun: true,
      details,
    } as const;
    return moveOrders(
      change,
      orders.filter(({ status }) => status !== 'on_hold').map((order) => ({ order, ...alike })),
    );
  });
}
