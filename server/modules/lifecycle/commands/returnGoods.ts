import { hasEnded } from '../../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { logEvent, type PhoneReport } from '../events/events.ts';
import { siteHolder } from '../goods/custody.ts';
import { pendingDepotLegs } from '../goods/depotLeg.ts';
import { jobsOf, mainJob, pendingJobs } from '../goods/jobs.ts';
import { finishJobs, releaseJobs } from '../goods/writeJobs.ts';
import { changeOrder } from '../orders/orderRows.ts';
import type { Change } from '../runs/change.ts';
import { changing } from '../runs/change.ts';
import { scanIn } from './scanIn.ts';

async function takeBack(
  change: Change,
  order: OrderRow,
  jobs: Job[],
  leg: Job,
  report: PhoneReport,
): Promise<OrderRow> {
  await finishJobs(change, [leg], leg.user_id, report.occurred_at ?? change.now);
  // After a partial delivery the rest are the customer's.
  await change.db
    .updateTable('parcels')
    .set(siteHolder(leg.place_id))
    .where((row) => row.and({ order_id: order.id, holder: 'driver' }))
    .execute();

  const isHeld = order.status === 'on_hold';
  if (isHeld) await releaseJobs(change, [mainJob(jobs, 'pickup'), mainJob(jobs, 'delivery')], 'pending');
  const returned = await changeOrder(change, order.id, {
    live: !hasEnded(order.status),
    ...(isHeld && {
      user_id: null,
      run_id: null,
      status_before_hold: 'open',
      eta_at: null,
      pickup_eta_at: null,
    }),
  });
  await logEvent(change, order.id, { ...report, event_type: 'returned', job_id: leg.id });
  return returned;
}

/** The return leg is done. An order on hold stays so, with no driver, until the office decides what comes next. */
export async function returnGoods(work: Work, order: OrderRow, report: PhoneReport = {}): Promise<OrderRow> {
  const jobs = await jobsOf(work, order.id);
  const [leg] = pendingJobs(jobs, 'return');
  if (!leg) throw conflict('nothing_to_return');
  if (!pendingDepotLegs(order, jobs).includes(leg))
    return changing(work, (change) => takeBack(change, order, jobs, leg, report));

  const warehouse = work.db.selectFrom('places').selectAll().where('id', '=', leg.place_id);
  return scanIn(work, await warehouse.executeTakeFirstOrThrow(), order, report);
}
