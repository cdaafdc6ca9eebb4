import { sql } from 'kysely';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { Work } from '../../platform/work/work.ts';
import { raiseTicket } from '../events/raiseTicket.ts';
import { barcodeList, parcelsOf } from './custody.ts';
import { doorOf, jobsOf, mainJob } from './jobs.ts';
import { addJob } from './writeJobs.ts';

// An order that has ended has no route, so only a ticket reminds anyone of its parcels that lie at a warehouse on their way.

export const firstPickup = (jobs: readonly Job[]): Job | undefined =>
  jobs.find(({ kind }) => kind === 'pickup');

export const wasScannedIn = (jobs: readonly Job[]): boolean => firstPickup(jobs)?.main === false;

/** An order that is split off at a warehouse gets the first pickup as history too, so that its sender is known. */
export async function passOnSender(work: Work, jobs: readonly Job[], copyId: number): Promise<void> {
  const first = firstPickup(jobs);
  if (!first || first.main) return;
  const { id, ...atDepot } = mainJob(await jobsOf(work, copyId), 'pickup');
  const { place_id, service_seconds } = first;
  await work.db
    .updateTable('jobs')
    .set({ ...doorOf(first), place_id, service_seconds, main: false, status: 'cancelled' })
    .where('id', '=', id)
    .execute();
  await addJob(work, atDepot);
}

/** For an order that has ended: raises the ticket if any of its parcels are at another site than they came from. */
export async function noteLeftAtDepot(work: Work, orderId: number, jobs: readonly Job[]): Promise<void> {
  const left = (await parcelsOf(work, orderId)).filter(
    ({ holder_place_id }) => holder_place_id && holder_place_id !== firstPickup(jobs)?.place_id,
  );
  const text = barcodeList(left);
  if (left.length > 0) await raiseTicket(work, 'goods_left', orderId, { text });
}

/** A condition on `tickets`. A reset ends it, and so does a driver who turns out to have taken the parcels. */
export const IS_STILL_LEFT = sql<boolean>`exists (select from parcels join orders on orders.id = parcels.order_id
  where parcels.order_id = tickets.order_id and holder = 'site' and ended_at is not null)`;
