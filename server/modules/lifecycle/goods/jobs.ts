import { groupBy } from '../../../../domain/collections/lists.ts';
import { doorFields } from '../../../../domain/entities/doorFields.ts';
import type { Job, JobKind } from '../../../../domain/orders/parts.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { Reading } from '../../platform/work/work.ts';

export const DOOR_FIELDS = Object.keys(doorFields) as (keyof typeof doorFields)[];

export const doorOf = <Visit extends object>(visit?: Visit): Partial<Visit> =>
  Object.fromEntries(Object.entries(visit ?? {}).filter(([name]) => name in doorFields)) as Partial<Visit>;

/** By order. */
export async function jobsOfAll({ db }: Reading, orderIds: readonly number[]): Promise<Map<number, Job[]>> {
  const jobs = await db
    .selectFrom('jobs')
    .selectAll()
    .where(isAnyOf('order_id', orderIds))
    .orderBy('id')
    .execute();
  return groupBy(jobs, ({ order_id }) => order_id);
}

export async function jobsOf(reading: Reading, orderId: number): Promise<Job[]> {
  return (await jobsOfAll(reading, [orderId])).get(orderId) ?? [];
}

export function mainJob(jobs: readonly Job[], kind: 'pickup' | 'delivery'): Job {
  const job = jobs.find((each) => each.main && each.kind === kind);
  if (!job) throw new Error(`An order has no ${kind} job`);
  return job;
}

export const pendingJobs = (jobs: readonly Job[], ...kinds: JobKind[]): Job[] =>
  kinds.flatMap((kind) => jobs.filter((job) => job.kind === kind && job.status === 'pending'));

/** The legs on which one driver is to fetch the goods from another. */
export const pendingHandovers = (jobs: readonly Job[]): Job[] =>
  pendingJobs(jobs, 'pickup').filter(({ main }) => !main);
