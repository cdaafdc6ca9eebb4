import type { StatedReason } from '../../../../domain/orders/events.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import type { PhoneReport } from '../events/events.ts';
import { logEvent } from '../events/events.ts';
import type { Holder } from '../goods/custody.ts';
import { barcodeList } from '../goods/custody.ts';
import { jobsOf } from '../goods/jobs.ts';
import { noteLeftAtDepot } from '../goods/leftAtDepot.ts';
import { sendGoodsBack } from '../goods/sendGoodsBack.ts';
import { changeOrder } from '../orders/orderRows.ts';
import { changing } from '../runs/change.ts';

/** The order is delivered, and stays live until the rest of its parcels are back at their site. */
export function keepBack(
  work: Work,
  order: OrderRow,
  holder: Holder,
  parcelIds: readonly number[],
  { occurred_at, details }: PhoneReport & { details: StatedReason },
): Promise<OrderRow> {
  return changing(work, async (change) => {
    const kept = await change.db
      .updateTable('parcels')
      .set(holder)
      .where(isAnyOf('id', parcelIds))
      .returning('barcode')
      .execute();
    const text = barcodeList(kept);
    await logEvent(change, order.id, {
      event_type: 'partly_delivered',
      occurred_at,
      details: { ...details, text },
    });
    await sendGoodsBack(change, [order]);
    if (holder.holder === 'site') await noteLeftAtDepot(change, order.id, await jobsOf(change, order.id));
    return changeOrder(change, order.id, { live: holder.holder === 'driver' });
  });
}
