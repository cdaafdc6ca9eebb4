import { valueAt } from '../../../../domain/collections/lists.ts';
import type { Place } from '../../../../domain/entities/place.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import type { Work } from '../../platform/work/work.ts';
import { logEvents } from '../events/events.ts';
import { jobsOfAll, mainJob } from '../goods/jobs.ts';
import { changeOrders } from '../orders/orderRows.ts';
import { changing } from '../runs/change.ts';
import { appendStops } from '../runs/writeStops.ts';

/** A run from `site` that delivers these locked orders in turn. Its pickups come first: what is delivered last goes in first. */
export async function createPlannedRun(
  work: Work,
  site: Pick<Place, 'id' | 'city_id' | 'service_area_id' | 'way_point_id'>,
  orderIds: number[],
  starts_at: Instant,
): Promise<number> {
  const { id: place_id, city_id, service_area_id, way_point_id } = site;
  const stamps = { created_at: work.now, updated_at: work.now };
  const { id: run_id } = await work.db
    .insertInto('runs')
    .values({
      kind: 'planned',
      status: 'created',
      starts_at,
      place_id,
      city_id,
      service_area_id,
      way_point_id,
      ...stamps,
    })
    .returning('id')
    .executeTakeFirstOrThrow();

  const jobs = await jobsOfAll(work, orderIds);
  const visits = (kind: 'pickup' | 'delivery'): Job[] =>
    orderIds.map((id) => mainJob(valueAt(jobs, id), kind));
  await changing(work, async (change) => {
    await appendStops(
      change,
      [...visits('pickup').reverse(), ...visits('delivery')].map((job) => ({ run_id, job })),
    );
    await changeOrders(change, orderIds, { run_id });
    await logEvents(
      change,
      orderIds.map((order_id) => ({ order_id, event_type: 'added_to_run', details: { run_id } })),
    );
  });
  return run_id;
}
