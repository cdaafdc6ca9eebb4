import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { Work } from '../../platform/work/work.ts';
import type { Change } from '../runs/change.ts';
import { closeStops } from '../runs/writeStops.ts';

export async function finishJobs(
  change: Change,
  jobs: readonly Job[],
  driverId: number | null,
  at: Instant,
): Promise<void> {
  if (jobs.length === 0) return;
  await change.db
    .updateTable('jobs')
    .set({ status: 'done', done_at: at, user_id: driverId, attempts: sql`attempts + 1` })
    .where(isAnyOf('id', idsOf(jobs)))
    .execute();
  await closeStops(change, idsOf(jobs), driverId ? 'done' : 'removed', at);
}

/** Takes the jobs off their runs, to wait for a driver again or to be done by nobody. */
export async function releaseJobs(
  change: Change,
  jobs: readonly Job[],
  status: 'pending' | 'cancelled',
): Promise<void> {
  if (jobs.length === 0) return;
  await change.db
    .updateTable('jobs')
    .set({ status, user_id: null, done_at: null })
    .where(isAnyOf('id', idsOf(jobs)))
    .execute();
  await closeStops(change, idsOf(jobs), 'removed', change.now);
}

/** A visit beyond the order's own two, unless it says that it is `main`. */
export function addJob({ db }: Work, job: Partial<Job>): Promise<Job> {
  return db
    .insertInto('jobs')
    .values({ main: false, ...job })
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** What a driver reads or is asked for at a stop. No route depends on it. */
export function annotateJob(
  { db }: Work,
  id: number,
  notes: Partial<Pick<Job, 'customer_note' | 'leave' | 'proof_rules'>>,
): Promise<Job> {
  return db.updateTable('jobs').set(notes).where('id', '=', id).returningAll().executeTakeFirstOrThrow();
}
