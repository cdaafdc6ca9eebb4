import { idsOf } from '../../../../domain/collections/lists.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { logEvents } from '../events/events.ts';
import type { Change } from '../runs/change.ts';
import type { JobsForDriver } from '../runs/giveJobs.ts';
import { giveJobs } from '../runs/giveJobs.ts';
import { carriersOf } from './custody.ts';
import { jobsOfAll, mainJob, pendingJobs } from './jobs.ts';
import { addJob } from './writeJobs.ts';

const SAME_ON_THE_WAY_BACK = [
  'order_id',
  'place_id',
  'first_name',
  'last_name',
  'phone',
  'address_line_1',
  'address_line_2',
  'postal_code',
  'location',
  'service_seconds',
] as const;

/** Whoever has an order's goods takes them back to where they were collected, so that no parcel is ever nowhere. */
export async function sendGoodsBack(change: Change, orders: readonly OrderRow[]): Promise<void> {
  const carriers = await carriersOf(change, idsOf(orders));
  if (carriers.size === 0) return;
  const jobs = await jobsOfAll(change, [...carriers.keys()]);

  const returns: JobsForDriver[] = [];
  for (const order of orders) {
    const [driverId, own = []] = [carriers.get(order.id), jobs.get(order.id)];
    if (!driverId || pendingJobs(own, 'return').length > 0) continue;
    const pickup = mainJob(own, 'pickup');
    const visit = Object.fromEntries(SAME_ON_THE_WAY_BACK.map((name) => [name, pickup[name]]));
    returns.push({ order, driverId, jobs: [await addJob(change, { ...visit, kind: 'return' })] });
  }
  await giveJobs(change, returns);
  await logEvents(
    change,
    returns.map(({ order, jobs: [leg] }) => ({
      order_id: order.id,
      event_type: 'return_started',
      job_id: leg?.id,
    })),
  );
}
