import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { logEvent } from '../events/events.ts';
import { handParcelsTo, siteHolder } from '../goods/custody.ts';
import { pendingWaysBack } from '../goods/depotLeg.ts';
import { noteGivenUp } from '../goods/givenUp.ts';
import { jobsOf, mainJob, pendingHandovers } from '../goods/jobs.ts';
import { releaseJobs } from '../goods/writeJobs.ts';
import { noteHandover } from '../money/handovers.ts';
import { changing } from '../runs/change.ts';

/** The goods on board are given up, and the pickup packs the order again. */
export function replaceGoods(work: Work, order: OrderRow, carrier: number): Promise<void> {
  return changing(work, async (change) => {
    await noteHandover(change, order, carrier, { isFresh: true });
    const jobs = await jobsOf(change, order.id);
    await releaseJobs(change, [...pendingHandovers(jobs), ...pendingWaysBack(order, jobs)], 'cancelled');
    await handParcelsTo(change, order.id, siteHolder(mainJob(jobs, 'pickup').place_id));
    await noteGivenUp(change, order.id, carrier);
    await logEvent(change, order.id, { event_type: 'goods_replaced', details: { giver_id: carrier } });
  });
}
