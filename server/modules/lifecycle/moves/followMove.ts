import { sql } from 'kysely';
import { hasReached, isWaiting, type OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { logEvent } from '../events/events.ts';
import {
  arrangeHandover,
  CUSTOMER,
  carrierOf,
  driverHolder,
  handParcelsTo,
  sendGoodsBack,
  siteHolder,
} from '../goods/custody.ts';
import { depotLeg, dropDepotLeg } from '../goods/depotLeg.ts';
import { finishJobs, jobsOf, mainJob, pendingJobs, releaseJobs } from '../goods/jobs.ts';
import { giveJobsTo } from '../runs/giveJobsTo.ts';
import { closeStops } from '../runs/stops.ts';

// What a new status means for an order's jobs, stops and parcels. Each step looks at how things stand and
// not at the status before, so a forced move that skips steps, or goes back, leaves them right as well.

async function startOver(work: Work, order: OrderRow): Promise<void> {
  await dropDepotLeg(work, order);
  const jobs = await jobsOf(work, order.id);
  await releaseJobs(
    work,
    pendingJobs(jobs, 'pickup').filter((job) => !job.main),
    'cancelled',
  );
  await releaseJobs(
    work,
    jobs.filter((job) => job.main),
    'pending',
  );
  if (await carrierOf(work, order.id)) await sendGoodsBack(work, order);
  else await handParcelsTo(work, order.id, siteHolder(mainJob(jobs, 'pickup').place_id));
}

async function callOff(work: Work, order: OrderRow): Promise<void> {
  await dropDepotLeg(work, order);
  await releaseJobs(work, pendingJobs(await jobsOf(work, order.id), 'pickup', 'delivery'), 'cancelled');
  await sendGoodsBack(work, order);
}

async function failAttempt(work: Work, order: OrderRow, at: Instant): Promise<void> {
  const delivery = mainJob(await jobsOf(work, order.id), 'delivery');
  await work.db
    .updateTable('jobs')
    .set({ attempts: sql`attempts + 1` })
    .where('id', '=', delivery.id)
    .execute();
  await logEvent(work, order.id, { event_type: 'attempt_failed', job_id: delivery.id, occurred_at: at });
  await sendGoodsBack(work, order);
  await closeStops(work, [delivery.id], 'done', at);
}

/** Before `pickup_done` there must be a pickup to make: from the driver who has the goods, or at the start. */
export async function ensurePickup(work: Work, order: OrderRow, driverId: number): Promise<void> {
  const jobs = await jobsOf(work, order.id);
  if (pendingJobs(jobs, 'pickup').length > 0) return;

  const carrier = await carrierOf(work, order.id);
  await releaseJobs(work, pendingJobs(jobs, 'return'), 'cancelled');
  if (carrier && carrier !== driverId) return arrangeHandover(work, order, carrier);

  const pickup = mainJob(jobs, 'pickup');
  await releaseJobs(work, [pickup], 'pending');
  await handParcelsTo(work, order.id, siteHolder(pickup.place_id));
}

/** Where the goods go once collected: to the customer, or to the warehouse that they are sent through. */
export async function onwardJob(work: Work, order: OrderRow, jobs: readonly Job[]): Promise<Job> {
  return order.via_place_id
    ? depotLeg(work, order, mainJob(jobs, 'pickup').service_seconds)
    : mainJob(jobs, 'delivery');
}

async function catchUp(work: Work, order: OrderRow, { to, driverId, at }: Step): Promise<number | null> {
  const isCollected = hasReached(to, 'pickup_done');
  if (driverId && !isCollected) await ensurePickup(work, order, driverId);

  const jobs = await jobsOf(work, order.id);
  const delivery = mainJob(jobs, 'delivery');
  if (delivery.status !== 'pending') await releaseJobs(work, [delivery], 'pending');
  const pickups = pendingJobs(jobs, 'pickup');
  const onward = hasReached(to, 'delivery_started') ? delivery : await onwardJob(work, order, jobs);
  const runId = driverId ? await giveJobsTo(work, order, [...pickups, onward], driverId) : null;
  if (!isCollected) return runId;

  await releaseJobs(
    work,
    pendingJobs(jobs, 'return').filter(({ id }) => id !== onward.id),
    'cancelled',
  );
  await finishJobs(work, pickups, driverId, at);
  if (to === 'delivery_done') await finishJobs(work, [delivery], driverId, at);
  await handParcelsTo(work, order.id, to !== 'delivery_done' && driverId ? driverHolder(driverId) : CUSTOMER);
  return runId;
}

interface Step {
  to: OrderStatus;
  driverId: number | null;
  at: Instant;
}

/** Returns the run that the order is on afterwards. */
export async function followMove(work: Work, order: OrderRow, step: Step): Promise<number | null> {
  if (hasReached(step.to, 'assigned')) return catchUp(work, order, step);
  if (isWaiting(step.to)) {
    const isUntouched = isWaiting(order.status) && order.run_id === null;
    if (!isUntouched) await startOver(work, order);
    return null;
  }
  if (step.to === 'order_cancelled' || step.to === 'archived') await callOff(work, order);
  if (step.to === 'on_hold' && order.status === 'delivery_arrived') await failAttempt(work, order, step.at);
  return order.run_id;
}
