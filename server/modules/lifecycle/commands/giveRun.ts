import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { nextVersion } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { withdrawInvitations } from '../drivers/invitations.ts';
import { carriersOf } from '../goods/custody.ts';
import { pendingDepotLegs } from '../goods/depotLeg.ts';
import { jobsOf, mainJob, pendingHandovers } from '../goods/jobs.ts';
import { sendGoodsBack } from '../goods/sendGoodsBack.ts';
import { waitingStatusFor } from '../goods/waitingStatus.ts';
import { releaseJobs } from '../goods/writeJobs.ts';
import type { Move } from '../moves/move.ts';
import { moveOrders } from '../moves/moveOrders.ts';
import { changeOrder } from '../orders/orderRows.ts';
import { changing } from '../runs/change.ts';
import { tellTimes } from '../runs/release.ts';

/** An order on hold goes with no driver, so it leaves its run. Goods that it was to fetch go back with their carrier. */
export function leaveBehind(work: Work, order: OrderRow): Promise<void> {
  return changing(work, async (change) => {
    const jobs = await jobsOf(change, order.id);
    await releaseJobs(change, [...pendingHandovers(jobs), ...pendingDepotLegs(order, jobs)], 'cancelled');
    await releaseJobs(change, [mainJob(jobs, 'pickup'), mainJob(jobs, 'delivery')], 'pending');
    await sendGoodsBack(change, [order]);
    const status_before_hold = await waitingStatusFor(change, order);
    await changeOrder(change, order.id, {
      run_id: null,
      user_id: null,
      awaits_release: false,
      eta_at: null,
      pickup_eta_at: null,
      status_before_hold,
    });
  });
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
      .set({
        for_shift: sql`(for_shift and user_id is not distinct from ${driverId}) or exists (select from shifts where user_id = ${driverId} and archived_at is null
        and greatest(runs.starts_at, ${work.now}) between shifts.starts_at and shifts.ends_at)`,
      })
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
      details,
    } as const;
    const going = orders.filter(({ status }) => status !== 'on_hold');
    const carriers = await carriersOf(change, idsOf(going));
    // What the driver holds already has no pickup to keep its place for.
    const given = await moveOrders(
      change,
      going.map((order) => ({ order, ...alike, withItsRun: carriers.get(order.id) !== driverId })),
    );
    await tellTimes(change, runId);
    return given;
  });
}
