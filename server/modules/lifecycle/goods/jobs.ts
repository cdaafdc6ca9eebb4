import { sql } from 'kysely';
import type { Job, JobKind } from '../../../../domain/orders/parts.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { closeStops } from '../runs/stops.ts';

export function jobsOf({ db }: Reading, orderId: number): Promise<Job[]> {
  return db.selectFrom('jobs').selectAll().where('order_id', '=', orderId).orderBy('id').execute();
}

export function mainJob(jobs: readonly Job[], kind: 'pickup' | 'delivery'): Job {
  const job = jobs.find((each) => each.main && each.kind === kind);
  if (!job) throw new Error(`An order has no ${kind} job`);
  return job;
}

export const pendingJobs = (jobs: readonly Job[], ...kinds: JobKind[]): Job[] =>
  kinds.flatMap((kind) => jobs.filter((job) => job.kind === kind && job.status === 'pending'));

const idsOf = (jobs: readonly Job[]): number[] => jobs.map((job) => job.id);

export async function finishJobs(
  work: Work,
  jobs: readonly Job[],
  driverId: number | null,
  at: Instant,
): Promise<void> {
  if (jobs.length === 0) return;
  await work.db
    .updateTable('jobs')
    .set({ status: 'done', done_at: at, user_id: driverId, attempts: sql`attempts + 1` })
    .where('id', 'in', idsOf(jobs))
    .execute();
  await closeStops(work, idsOf(jobs), driverId ? 'done' : 'removed', at);
}

/** Takes the jobs off their runs, to wait for a driver again or to be done by nobody. */
export async function releaseJobs(
  work: Work,
  jobs: readonly Job[],
  status: 'pending' | 'cancelled',
): Promise<void> {
  if (jobs.length === 0) return;
  await work.db
    .updateTable('jobs')
    .set({ status, user_id: null, done_at: null })
    .where('id', 'in', idsOf(jobs))
    .execute();
  await closeStops(work, idsOf(jobs), 'removed', work.now);
}
