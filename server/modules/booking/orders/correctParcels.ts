import { z } from 'zod';
import { id, volume } from '../../../../domain/entities/fields.ts';
import { MOST_PARCELS } from '../../../../domain/orders/input.ts';
import { hasEnded } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { parcelsOf } from '../../lifecycle/goods/custody.ts';
import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import { measureParcels } from '../../lifecycle/goods/reviseParcels.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { refuseLateCorrection } from './applyCorrection.ts';

export const parcelsCorrection = z.object({
  parcels: z.array(z.object({ id: id(), volume: volume().nullable() })).max(MOST_PARCELS),
});

export async function correctParcels(
  work: Work,
  orderId: number,
  { parcels }: z.output<typeof parcelsCorrection>,
): Promise<OrderRow> {
  const order = await lockOrder(work, orderId);
  if (hasEnded(order.status)) throw conflict('order_ended');
  refuseLateCorrection(work, mainJob(await jobsOf(work, orderId), 'pickup'));
  const own = new Set((await parcelsOf(work, orderId)).map((parcel) => parcel.id));
  if (parcels.some((parcel) => !own.has(parcel.id))) throw invalid({ parcels: 'no_such_record' });
  return measureParcels(work, order, parcels);
}
