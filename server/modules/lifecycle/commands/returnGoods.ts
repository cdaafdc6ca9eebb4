import { hasEnded } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { logEvent, type Report } from '../events/events.ts';
import { siteHolder } from '../goods/custody.ts';
import { finishJobs, jobsOf, mainJob, pendingJobs, releaseJobs } from '../goods/jobs.ts';
import { saveOrder } from '../orders/orderRows.ts';
import { settleRunsOf } from '../runs/settleRun.ts';
import { scanIn } from './scanIn.ts';

/** The return leg is done. An order on hold stays so, with no driver, until the office decides what comes next. */
export async function returnGoods(work: Work, order: OrderRow, report: Report = {}): Promise<OrderRow> {
  const jobs = await jobsOf(work, order.id);
  const [leg] = pendingJobs(jobs, 'return');
  if (!leg) throw conflict('nothing_to_return');
  if (order.via_place_id && leg.place_id === order.via_place_id) {
    const warehouse = work.db.selectFrom('places').selectAll().where('id', '=', leg.place_id);
    return scanIn(work, await warehouse.executeTakeFirstOrThrow(), order, report);
  }

  await finishJobs(work, [leg], leg.user_id, report.occurred_at ?? work.now);
  // After a partial delivery the rest are the customer's.
  await work.db
    .updateTable('parcels')
    .set(siteHolder(leg.place_id))
    .where((row) => row.and({ order_id: order.id, holder: 'driver' }))
    .execute();
  const isHeld = order.status === 'on_hold';
  if (isHeld) await releaseJobs(work, [mainJob(jobs, 'pickup'), mainJob(jobs, 'delivery')], 'pending');

  const returned = await saveOrder(work, order.id, {
    live: !hasEnded(order.status),
    ...(isHeld && {
      user_id: null,
      run_id: null,
      status_before_hold: 'open',
      eta_at: null,
      pickup_eta_at: null,
    }),
  });
  await logEvent(work, order.id, { ...report, event_type: 'returned', job_id: leg.id });
  await settleRunsOf(work, order.id);
  return returned;
}
