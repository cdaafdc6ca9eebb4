import { weightOf } from '../../../../domain/orders/input.ts';
import { hasEnded } from '../../../../domain/orders/lifecycle.ts';
import type { Parcel } from '../../../../domain/orders/parts.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { editOrder } from '../orders/orderRows.ts';

/** Takes the parcels off the order, which must keep at least one and must not have been collected. */
export async function takeParcels(work: Work, order: OrderRow, ids: number[]): Promise<Parcel[]> {
  if (ids.length === 0) return [];
  if (hasEnded(order.status)) throw conflict('order_ended');
  const all = await work.db
    .selectFrom('parcels')
    .selectAll()
    .where('order_id', '=', order.id)
    .orderBy('id')
    .execute();
  const taken = all.filter((parcel) => ids.includes(parcel.id) && parcel.holder === 'site');
  if (taken.length < new Set(ids).size || taken.length === all.length)
    throw invalid({ parcel_ids: 'parcels_to_split' });
  await work.db.deleteFrom('parcels').where('id', 'in', ids).execute();
  await editOrder(work, order.id, { weight: order.weight && Math.max(0, order.weight - weightOf(taken)) });
  return taken;
}
