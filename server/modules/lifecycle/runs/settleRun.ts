import { sql } from 'kysely';
import { OPEN_RUN_STATUSES, runStatusOf } from '../../../../domain/dispatch/runs.ts';
import { hasReached, isToCollect } from '../../../../domain/orders/lifecycle.ts';
import { nextVersion } from '../../../db/expressions.ts';
import type { Work } from '../../platform/work/work.ts';
import { IS_OPEN_INVITATION } from '../drivers/invitations.ts';
import { retimeRoute } from './retimeRoute.ts';

interface Cause {
  /** A driver took a step towards collecting an order, which leaves the stops in their sequence. */
  isCollecting?: boolean;
}

/** Brings a run's status, counts and ETAs into line with its stops. A run that has ended stays as it ended. */
export async function settleRun(work: Work, runId: number, { isCollecting }: Cause = {}): Promise<void> {
  const run = await work.db
    .selectFrom('runs')
    .selectAll()
    .select(
      sql<boolean>`exists (select from invitations where run_id = runs.id and ${IS_OPEN_INVITATION})`.as(
        'isOffered',
      ),
    )
    .where('id', '=', runId)
    .where('ended_at', 'is', null)
    .forNoKeyUpdate()
    .executeTakeFirst();
  if (!run) return;

  const stops = await work.db
    .selectFrom('stops')
    .innerJoin('orders', 'orders.id', 'stops.order_id')
    .select(['stops.status', 'orders.status as order_status', 'orders.company_id'])
    .where('stops.run_id', '=', runId)
    .where('stops.status', '!=', 'removed')
    .execute();
  const isLive = run.kind === 'live';
  const doneStops = stops.filter((stop) => stop.status === 'done').length;
  // A planned run is under the roof while it loads. A live one is on the road once its driver sets off.
  const leavingStep = isLive ? 'pickup_started' : 'delivery_started';
  const hasLeft = run.started_at !== null || stops.some((stop) => hasReached(stop.order_status, leavingStep));
  const facts = { isLive, hasLeft, doneStops, openStops: stops.length - doneStops };
  const status = runStatusOf({ ...facts, hasDriver: run.user_id !== null, hasOpenInvitation: run.isOffered });

  if (status !== run.status || stops.length !== run.stop_count || doneStops !== run.done_count) {
    await work.db
      .updateTable('runs')
      .set({
        status,
        stop_count: stops.length,
        done_count: doneStops,
        company_ids: [...new Set([...run.company_ids, ...stops.map((stop) => stop.company_id)])],
        started_at: run.started_at ?? (hasLeft ? work.now : null),
        ended_at: OPEN_RUN_STATUSES.includes(status) ? null : work.now,
        version: nextVersion,
        updated_at: work.now,
      })
      .where('id', '=', runId)
      .execute();
  }
  work.announce('runs', runId);
  // Loading is one visit of several steps a parcel, so the whole route is timed once, after the last.
  const isLoading = isCollecting && !isLive && stops.some((stop) => isToCollect(stop.order_status));
  if (run.user_id && (hasLeft || !isLoading)) await retimeRoute(work, run.user_id);
}

/** Settles each open run that the order is on, or has just left. */
export async function settleRunsOf(work: Work, orderId: number, cause?: Cause): Promise<void> {
  const runs = await work.db
    .selectFrom('runs')
    .select('id')
    .where(sql<boolean>`id in (select run_id from stops where order_id = ${orderId})`)
    .where('ended_at', 'is', null)
    .orderBy('id')
    .execute();
  for (const run of runs) await settleRun(work, run.id, cause);
}
