import { groupBy, idsOf, valueAt } from '../../../../domain/collections/lists.ts';
import { hasReached, isToCollect } from '../../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { arrangeHandover } from '../goods/arrangeHandover.ts';
import type { Holder } from '../goods/custody.ts';
import {
  CUSTOMER,
  carrierOf,
  driverHolder,
  handParcels,
  handParcelsTo,
  siteHolder,
} from '../goods/custody.ts';
import { onwardJob, pendingWaysBack } from '../goods/depotLeg.ts';
import { jobsOf, jobsOfAll, mainJob, pendingHandovers, pendingJobs } from '../goods/jobs.ts';
import { finishJobs, releaseJobs } from '../goods/writeJobs.ts';
import type { Change } from '../runs/change.ts';
import { giveJobs } from '../runs/giveJobs.ts';
import type { CheckedMove } from './move.ts';
import { ordersOf } from './move.ts';

/** An order that is at one of a driver's steps. */
type Progress = Pick<CheckedMove, 'order' | 'to' | 'driverId' | 'at' | 'hasGoods'>;

/** With its jobs as they stand, and the one that its goods go to next. */
type Prepared = Progress & { jobs: Job[]; onward: Job };

/** Before `pickup_done` there must be a pickup to make: from the driver who has the goods, or at the start. */
export async function ensurePickup(
  change: Change,
  order: OrderRow,
  jobs: Job[],
  driverId: number,
): Promise<Job[]> {
  const [pickup, legs] = [mainJob(jobs, 'pickup'), pendingHandovers(jobs)];
  const waysBack = pendingWaysBack(order, jobs);
  const isArranged = legs.length > 0 ? waysBack.length === 0 : pickup.status === 'pending';
  if (isArranged) return jobs;
  const carrier = await carrierOf(change, order.id);
  await releaseJobs(change, [...legs, ...pendingJobs(jobs, 'return')], 'cancelled');
  if (carrier && carrier !== driverId) {
    if (pickup.status === 'pending') await releaseJobs(change, [pickup], 'cancelled');
    await arrangeHandover(change, order, carrier);
  } else {
    await releaseJobs(change, [pickup], 'pending');
    await handParcelsTo(change, order.id, siteHolder(pickup.place_id));
  }
  return jobsOf(change, order.id);
}

/** For a driver who holds the goods: nobody fetches them, and the pickup is theirs and done. */
async function settlePickup(change: Change, { order, driverId, at }: Progress, jobs: Job[]): Promise<Job[]> {
  const pickup = mainJob(jobs, 'pickup');
  await releaseJobs(change, pendingHandovers(jobs), 'cancelled');
  if (pickup.status !== 'done') {
    if (pickup.user_id !== driverId) await releaseJobs(change, [pickup], 'pending');
    await finishJobs(change, [pickup], driverId, at);
  }
  return jobsOf(change, order.id);
}

async function preparePickup(change: Change, progress: Progress, jobs: Job[]): Promise<Job[]> {
  const { order, to, driverId, hasGoods } = progress;
  if (hasGoods) return settlePickup(change, progress, jobs);
  return driverId && isToCollect(to) ? ensurePickup(change, order, jobs, driverId) : jobs;
}

async function ensureDelivery(change: Change, order: OrderRow, jobs: Job[]): Promise<Job[]> {
  const delivery = mainJob(jobs, 'delivery');
  if (delivery.status === 'pending') return jobs;
  await releaseJobs(change, [delivery], 'pending');
  return jobsOf(change, order.id);
}

/** It queries only for an order that goes back a step, changes hands or is sent through a warehouse. */
async function prepare(change: Change, progress: Progress, stored: Job[]): Promise<Prepared> {
  const { order, to } = progress;
  const jobs = await ensureDelivery(change, order, await preparePickup(change, progress, stored));
  const delivery = mainJob(jobs, 'delivery');
  const onward = hasReached(to, 'delivery_started') ? delivery : await onwardJob(change, order, jobs);
  // A driver who had set off for the customer all the same has that stop no more.
  if (onward !== delivery && delivery.user_id) await releaseJobs(change, [delivery], 'pending');
  return { ...progress, jobs, onward };
}

const jobsDone = ({ to, jobs, onward }: Prepared): Job[] => [
  ...pendingJobs(jobs, 'pickup'),
  ...(to === 'delivery_done' ? [onward] : []),
];

const holderAfter = ({ to, driverId }: Prepared): Holder =>
  to !== 'delivery_done' && driverId ? driverHolder(driverId) : CUSTOMER;

async function collect(change: Change, collected: readonly Prepared[]): Promise<void> {
  const returns = collected.flatMap(({ jobs, onward }) =>
    pendingJobs(jobs, 'return').filter(({ id }) => id !== onward.id),
  );
  await releaseJobs(change, returns, 'cancelled');
  for (const together of groupBy(collected, ({ driverId, at }) => `${driverId} ${at}`).values())
    await finishJobs(change, together.flatMap(jobsDone), together[0].driverId, together[0].at);
  await handParcels(
    change,
    collected.map((each) => ({ order_id: each.order.id, ...holderAfter(each) })),
  );
}

/** Does for each order's jobs and parcels all that its step implies. Gives by order the run that it is on, if any. */
export async function catchUp(change: Change, all: readonly Progress[]): Promise<Map<number, number>> {
  if (all.length === 0) return new Map();
  const stored = await jobsOfAll(change, idsOf(ordersOf(all)));
  const prepared: Prepared[] = [];
  for (const each of all) prepared.push(await prepare(change, each, valueAt(stored, each.order.id)));

  const runIds = await giveJobs(
    change,
    prepared.flatMap(({ order, driverId, jobs, onward }) =>
      driverId ? [{ order, driverId, jobs: [...pendingJobs(jobs, 'pickup'), onward] }] : [],
    ),
  );
  await collect(
    change,
    prepared.filter(({ to }) => hasReached(to, 'pickup_done')),
  );
  return runIds;
}
