import type { Job } from '../../../../domain/orders/parts.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { lockDriver } from '../drivers/driverState.ts';
import { placeOrderStops } from './sequenceStops.ts';
import { appendStop, closeStops } from './stops.ts';

export async function liveRunOf(work: Work, driverId: number, order: OrderRow): Promise<number> {
  await lockDriver(work, driverId);
  const open = await work.db
    .selectFrom('runs')
    .select('id')
    .where((row) => row.and({ user_id: driverId, kind: 'live' }))
    .where('ended_at', 'is', null)
    .forNoKeyUpdate()
    .executeTakeFirst();
  if (open) return open.id;

  const { city_id, service_area_id, place_id, way_point_id } = order;
  const run = {
    kind: 'live',
    status: 'assigned',
    user_id: driverId,
    created_at: work.now,
    updated_at: work.now,
  } as const;
  const created = work.db
    .insertInto('runs')
    .values({ ...run, city_id, service_area_id, place_id, way_point_id });
  return (await created.returning('id').executeTakeFirstOrThrow()).id;
}

/**
 * Makes sure that the jobs are on one of this driver's runs, and returns it. Jobs that are there already
 * keep their place; the rest go where they cost least on the driver's live run, and a return at its end.
 */
export async function giveJobsTo(
  work: Work,
  order: OrderRow,
  jobs: readonly Job[],
  driverId: number,
): Promise<number> {
  const jobIds = jobs.map((job) => job.id);
  const placed = await work.db
    .selectFrom('stops')
    .innerJoin('runs', 'runs.id', 'stops.run_id')
    .select('run_id')
    .where('job_id', 'in', jobIds)
    .where('stops.status', '=', 'open')
    .where('runs.user_id', '=', driverId)
    .where('runs.ended_at', 'is', null)
    .execute();
  if (jobs.some((job) => job.user_id !== driverId)) {
    await work.db.updateTable('jobs').set({ user_id: driverId }).where('id', 'in', jobIds).execute();
  }
  if (placed[0] && placed.length === jobs.length) return placed[0].run_id;

  await closeStops(work, jobIds, 'removed', work.now);
  const runId = await liveRunOf(work, driverId, order);
  for (const job of jobs) await appendStop(work, runId, job);
  if (jobs.some((job) => job.kind !== 'return')) await placeOrderStops(work, driverId, runId, order.id);
  return runId;
}
