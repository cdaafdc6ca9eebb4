import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { logEvent } from '../events/events.ts';
import { handParcelsTo, siteHolder } from '../goods/custody.ts';
import { changing } from '../runs/change.ts';

/** The goods on board are given up, and the pickup packs the order again. */
export function replaceGoods(work: Work, order: OrderRow): Promise<void> {
  return changing(work, async (change) => {
    await handParcelsTo(change, order.id, siteHolder(order.place_id));
    await logEvent(change, order.id, { event_type: 'goods_replaced' });
  });
}
