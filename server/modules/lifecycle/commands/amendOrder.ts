import type { VisitInput } from '../../../../domain/orders/input.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { weighParcels } from '../goods/reviseParcels.ts';
import type { OrderChanges, OrderEdits } from '../orders/orderRows.ts';
import { changeOrder } from '../orders/orderRows.ts';
import { keepPastTimes } from '../orders/pastTimes.ts';
import { changing } from '../runs/change.ts';

/** With the columns that say when and where an order is to be done. */
export type OrderAmendments = OrderEdits &
  Pick<
    OrderChanges,
    | 'job_at'
    | 'booked_job_at'
    | 'day'
    | 'deadline_at'
    | 'deadline_typed'
    | 'service_id'
    | 'ready_at'
    | 'service_area_id'
    | 'distance'
    | 'distance_estimated'
    | 'located'
  >;

export interface VisitAmendment {
  job: Job;
  fields: Partial<VisitInput>;
}

/** Changes where, when or for whom a visit is, and times its run again. */
export function amendVisit(work: Work, { job, fields }: VisitAmendment): Promise<void> {
  return changing(work, async (change) => {
    const service_seconds = fields.service_seconds ?? undefined;
    if (Object.keys(fields).length > 0)
      await change.db
        .updateTable('jobs')
        .set({ ...fields, service_seconds })
        .where('id', '=', job.id)
        .execute();
    change.unsettled.orderIds.add(job.order_id);
  });
}

/** Writes a correction of a locked order. */
export function amendOrder(
  work: Work,
  order: OrderRow,
  { visits, columns }: { visits: VisitAmendment[]; columns: OrderAmendments },
): Promise<OrderRow> {
  return changing(work, async (change) => {
    if (columns.job_at && columns.job_at !== order.job_at) await keepPastTimes(change, order);
    for (const visit of visits) await amendVisit(change, visit);
    const amended = await changeOrder(change, order.id, columns);
    if (amended.weight !== order.weight) await weighParcels(change, amended);
    return amended;
  });
}
