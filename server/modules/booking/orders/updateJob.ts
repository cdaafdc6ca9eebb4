import { type VisitInput, visitInput } from '../../../../domain/orders/input.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { amendVisit } from '../../lifecycle/commands/amendOrder.ts';
import { logEvent } from '../../lifecycle/events/events.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { changesBetween } from '../../platform/records/audit.ts';
import { localise, regionOf } from '../../platform/records/region.ts';
import { inScope } from '../../platform/records/scope.ts';
import { conflict, notFound } from '../../platform/refusals/refusal.ts';
import { demand } from '../../platform/work/viewer.ts';
import type { Work } from '../../platform/work/work.ts';
import { correctedJob } from './applyCorrection.ts';
import { correctOrder } from './correctOrder.ts';
import { usualSeconds } from './doorTimes.ts';
import { renamingFields } from './renamingFields.ts';

/** A change to the order's own pickup or drop-off is a correction of the order. Other legs are dispatch's own. */
export async function updateJob(work: Work, id: number, fields: Partial<VisitInput>): Promise<Job> {
  const stored = work.db
    .selectFrom('jobs')
    .selectAll()
    .where('id', '=', id)
    .where('order_id', 'in', work.db.selectFrom('orders').select('id').where(inScope(work.actor, 'orders')));
  const found = await stored.executeTakeFirst();
  if (!found) throw notFound();
  const order = await lockOrder(work, found.order_id);
  const job = await stored.executeTakeFirstOrThrow();
  if (job.main) {
    await correctOrder(work, order, job.kind === 'pickup' ? { pickup: fields } : fields).catch(
      withoutPickupPrefix,
    );
    return stored.executeTakeFirstOrThrow();
  }

  demand(work.actor, 'orders', 'dispatch');
  if (job.status !== 'pending') throw conflict('job_closed');
  const local = localise(visitInput.shape, fields, await regionOf(work, order.city_id));
  if (local.service_seconds === null) local.service_seconds = await usualSeconds(work, order, job);
  const corrected = correctedJob(job, local);
  await amendVisit(work, { job, fields: local });
  const changes = changesBetween({ ...job }, { ...corrected }, Object.keys(fields));
  await logEvent(work, order.id, { event_type: 'corrected', job_id: id, details: { changes } });
  return corrected;
}

function withoutPickupPrefix(error: unknown): never {
  throw renamingFields(error, (name) => name.replace('pickup.', ''));
}
