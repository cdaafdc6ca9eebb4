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
import { onwardJob } from '../goods/depotLeg.ts';
import { jobsOf, jobsOfAll, mainJob, pendingJobs } from '../goods/jobs.ts';
import { finishJobs, releaseJobs } from '../goods/writeJobs.ts';
import type { Change } from '../runs/change.ts';
import { giveJobs } from '../runs/giveJobs.ts';
import type { CheckedMove } from './move.ts';
import { ordersOf } from './move.ts';

/** An order that is at one of a driver's steps. */
type Progress = Pick<CheckedMove, 'order' | 'to' | 'driverId' | 'at'>;

/** With its jobs as they stand, and the one that its goods go to next. */
type Prepared = Progress & { jobs: Job[]; onward: Job };

/** Before `pickup_done` there must be a pickup to make: from the driver who has the goods, or at the start. */
export async function ensurePickup(
  change: Change,
  order: OrderRow,
  jobs: Job[],
  driverId: number,
): Promise<Job[]> {
  if (pendingJobs(jobs, 'pickup').length > 0) return jobs;
  const carrier = await carrierOf(change, order.id);
  await releaseJobs(change, pendingJobs(jobs, 'return'), 'cancelled');
  if (carrier && carrier !== driverId) {
    await arrangeHandover(change, order, carrier);
  } else {
    const pickup = mainJob(jobs, 'pickup');
    await releaseJobs(change, [pickup], 'pending');
    await handParcelsTo(change, order.id, siteHolder(pickup.place_id));
  }
  return jobsOf(change, order.id);
}

async function ensureDelivery(change: Change, order: OrderRow, jobs: Job[]): Promise<Job[]> {
  const delivery = mainJob(jobs, 'delivery');
  if (delivery.status === 'pending') return jobs;
  await releaseJobs(change, [delivery], 'pending');
  return jobsOf(change, order.id);
}

/** It queries only for an order that goes back a step, changes hands or is sent through a warehouse. */
async function prepare(change: Change, progress: Progress, stored: Job[]): Promise<Prepared> {
  const { order, to, driverId } = progress;
  const collectable =
    driverId && isToCollect(to) ? await ensurePickup(change, order, stored, driverId) : stored;
  const jobs = await ensureDelivery(change, order, collectable);
  const onward = hasReached(to, 'delivery_started')
    ? mainJob(jobs, 'delivery')
    : await onwardJob(change, order, jobs);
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
