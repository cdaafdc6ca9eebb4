import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { logEvent } from '../events/events.ts';
import { carrierOf, handParcelsTo, siteHolder } from '../goods/custody.ts';
import { noteHandover } from '../money/handovers.ts';
import { changing } from '../runs/change.ts';

/** The goods on board are given up, and the pickup packs the order again. */
export function replaceGoods(work: Work, order: OrderRow): Promise<void> {
  return changing(work, async (change) => {
    const carrier = await carrierOf(change, order.id);
    if (carrier) await noteHandover(change, order, carrier, { isFresh: true });
    await handParcelsTo(change, order.id, siteHolder(order.place_id));
    await logEvent(change, order.id, { event_type: 'goods_replaced' });
  });
}
